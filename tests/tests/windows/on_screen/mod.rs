//! Each test starts a program of its own, and leaves its log and last screenshot in
//! `target/debug/test-projects`.

mod editor;
mod outline;
mod pad;
mod person;
mod playing;
