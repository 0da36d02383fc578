//! Has the processor fetch the next character's memory while this one is worked on.
//!
//! A large crowd does not fit in the cache, and a reaction then spends more time waiting for memory
//! than computing. Scripts run in the same order in each tick, so each character leaves a trail of what
//! it read, and in the next tick the one before it fetches that. A stale address costs only time.

use fyrox::scene::graph::Graph;
use std::{cell::RefCell, ops::Range};

/// The bytes that a processor fetches at once.
const LINE: usize = 64;
/// About a fifth of the lines that a reacting person reads.
const SOME: usize = 48;

/// The cache to fetch into. The first level is busy with the present character.
const SECOND_LEVEL: i32 = 1;

/// What the characters of one tick read, in their order.
#[derive(Default)]
pub struct Trail {
    spans: Vec<Range<usize>>,
    /// Where each character's spans end.
    ends: Vec<usize>,
}

impl Trail {
    pub fn add<T: ?Sized>(&mut self, value: &T) {
        let start = std::ptr::from_ref(value).addr();
        self.spans
            .push(start & !(LINE - 1)..start + size_of_val(value));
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
        if std::mem::replace(&mut ahead.tick, tick) != tick {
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
                branches::prefetch_read_data::<u8, SECOND_LEVEL>(std::ptr::without_provenance(
                    span.start,
                ));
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
