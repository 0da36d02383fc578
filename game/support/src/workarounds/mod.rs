//! The ways round the faults of Fyrox 1.0.1. Each says what it prevents.

pub mod ballast;
pub mod hot_reload;
pub mod rotation_guard;
pub mod scripts;
