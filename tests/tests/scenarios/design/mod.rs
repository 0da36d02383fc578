//! What the design promises: layers, rules that stand once, and no secret protocols.

mod files;
mod grips;
mod layers;
mod masses;
mod rules;
