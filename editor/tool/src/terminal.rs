//! What the tool writes for a person to read. A reader that has gone away is no error.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::{
    fmt::Display,
    io::{self, Write},
    time::Duration,
};

/// Writes a line to stdout.
pub fn say(line: impl Display) {
    drop(writeln!(io::stdout(), "{line}"));
}

/// Writes a line to stderr.
pub fn tell(line: impl Display) {
    drop(writeln!(io::stderr(), "{line}"));
}

pub fn note(line: impl Display) {
    tell(format_args!("note: {line}"));
}

/// A bar on stderr, if that is a terminal, until it is dropped. With no `steps` it only shows the time.
pub fn progress(what: &'static str, steps: Option<u64>) -> ProgressBar {
    let (bar, template) = match steps {
        Some(steps) => (
            ProgressBar::new(steps),
            "{msg} {bar:30} {percent}%, {eta} left",
        ),
        None => (ProgressBar::new_spinner(), "{msg} {spinner} {elapsed}"),
    };
    let style = ProgressStyle::with_template(template).expect("both templates are valid");
    let bar = bar
        .with_style(style)
        .with_message(what)
        .with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(Duration::from_millis(100));
    bar
}
