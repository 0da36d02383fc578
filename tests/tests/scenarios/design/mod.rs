//! What the design promises: layers, rules that stand once, and no secret protocols.
