//! Has the processor fetch the next character's memory while this one is worked on.
//!
//! Scripts run in the same order in each tick, so each character leaves a trail of what it read, and
//! in the next tick the one before it fetches that.

use fyrox::scene::graph::Graph;
use knockabout_support::prefetch::{self, LINE};
use std::{cell::RefCell, ops::Range};

/// About a fifth of the lines that a reacting person reads.
const SOME: usize = 48;
/// A trail ends after this many characters too, since a paused game's clock stands still.
const LONGEST: usize = 4096;

/// What the characters of one tick read, in their order.
#[derive(Default)]
pub struct Trail {
    spans: Vec<Range<usize>>,
    /// Where each character's spans end.
    ends: Vec<usize>,
}

impl Trail {
    pub fn add<T: ?Sized>(&mut self, value: &T) {
        self.spans.push(prefetch::span(value));
    }
}

#[derive(Default)]
struct Lookahead {
    /// The scene's address, and its time.
    tick: (usize, f32),
    last: Trail,
    present: Trail,
    /// The next character's spans in `last` that are yet to be fetched.
    due: Range<usize>,
}

thread_local! {
    static LOOKAHEAD: RefCell<Lookahead> = RefCell::default();
}

/// Call first in each character's tick.
pub fn begin(graph: &Graph, now: f32) {
    LOOKAHEAD.with_borrow_mut(|ahead| {
        let tick = (std::ptr::from_ref(graph).addr(), now);
        if std::mem::replace(&mut ahead.tick, tick) != tick || ahead.present.ends.len() == LONGEST {
            std::mem::swap(&mut ahead.last, &mut ahead.present);
            ahead.present.spans.clear();
            ahead.present.ends.clear();
        }
        ahead.due = match ahead.last.ends.get(ahead.present.ends.len()..) {
            Some(&[start, end, ..]) => start..end,
            _ => 0..0,
        };
    });
}

/// Call between the steps of a reaction. All at once, the processor would have to wait after all.
pub fn fetch_some() {
    fetch(SOME);
}

fn fetch(mut lines: usize) {
    LOOKAHEAD.with_borrow_mut(|ahead| {
        while lines > 0 && !ahead.due.is_empty() {
            let span = &mut ahead.last.spans[ahead.due.start];
            while lines > 0 && span.start < span.end {
                prefetch::line(span.start);
                (span.start, lines) = (span.start + LINE, lines - 1);
            }
            ahead.due.start += usize::from(span.start >= span.end);
        }
    });
}

/// Call last. `read` adds what this character will read again in the next tick.
pub fn end(read: impl FnOnce(&mut Trail)) {
    fetch(usize::MAX);
    LOOKAHEAD.with_borrow_mut(|ahead| {
        read(&mut ahead.present);
        ahead.present.ends.push(ahead.present.spans.len());
    });
}
