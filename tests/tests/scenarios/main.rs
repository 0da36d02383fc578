//! Behaviour in the real engine with no window, measured in physical units on what is drawn.

mod game {
    mod effects;
    mod ending;
    mod feel;
    mod fixture;
    mod harness;
    mod insights;
    mod kit;
    mod legs;
    mod program;
    mod puzzles;
    mod rooms;
    mod store;
    mod yard;
}

mod hits {
    mod falls;
    mod flinch;
    mod gate;
    mod impacts;
    mod joints;
    mod lifetime;
    mod overrides;
    mod posers;
    pub mod rigs;
    mod shared;
    mod wizard;
}

mod props {
    mod blasts;
    mod by_code;
    mod crowds;
    mod glove;
    mod holding;
    mod impacts;
    mod jointed;
    mod modes;
    mod pearls;
    mod placing;
    mod required;
    mod resets;
    mod riding;
    mod set_up;
    mod streaming;
    mod with_characters;
}

mod anywhere;
mod check;
mod design;
mod fallen;
mod film;
mod formats;
mod golden;
mod in_play;
mod inspector;
mod living;
mod models;
mod release_0_1;
mod shots;
mod soak;
mod targets;
mod tool;
