//! The plugin in the real editor, used through its widgets as a designer would use it.
//!
//! `on_screen` runs the editor's own program under Xvfb, and judges by files and pixels. The rest
//! run the editor with no window, a tick at a time.

mod widgets;
mod workbench;

mod faults;
mod models;
#[cfg(target_os = "linux")]
mod on_screen;
mod preview;
mod profiles;
mod props;
mod ragdoll;
mod scene;
#[cfg(target_os = "linux")]
mod screen;
mod trying;
mod window;
