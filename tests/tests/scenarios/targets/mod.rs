//! Finding what a shot, a swing, a blast or a moving body meets.

mod blasts;
mod casts;
mod movers;
