//! The arithmetic of a reaction and a fall. It takes the animated pose and the shapes nearby, and
//! gives a pose. There is no scene here, so its tests need no engine.

pub mod blows;
pub mod drives;
pub mod flinch;
pub mod gate;
pub mod get_up;
pub mod impulses;
pub mod posing;
pub mod reflex;
pub mod resolve;
pub mod rise;
pub mod solver;
pub mod spring;
pub mod stance;
#[cfg(test)]
mod tests;
pub mod topple;
pub mod travel;
