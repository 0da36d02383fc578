//! In any executor: with no file system, through hot reloads, on fast displays, and with no code.

mod fast_displays;
mod late_files;
mod no_code;
mod reloads;
mod server;
