//! The real game and the real editor on a virtual screen.
#![cfg(target_os = "linux")]

mod on_screen;
