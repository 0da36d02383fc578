//! Bodies that look alive: hips, staggers, caught falls, get-ups with no clips, wounds and pins.

mod controllers;
mod falls;
mod get_up;
mod ground;
mod hips;
mod notice;
mod pins;
mod saves;
mod stagger;
mod subjects;
mod take;
