//! Scripts run in the same order in each tick, so each prop's can fetch the memory of a later one.

use super::Whalium;
use knockabout_support::prefetch;
use std::cell::RefCell;

/// A script's turn is much shorter than a trip to memory.
const AHEAD: usize = 6;
/// A trail ends here too, since a paused game's clock stands still.
const LONGEST: usize = 1 << 16;

#[derive(Default)]
struct Trail {
    now: f32,
    /// The scripts' addresses: this tick's up to `next`, and the last tick's after it.
    scripts: Vec<usize>,
    next: usize,
}

thread_local! {
    static TRAIL: RefCell<Trail> = RefCell::default();
}

/// Call first in each script's tick.
pub fn visit(script: &Whalium, now: f32) {
    TRAIL.with_borrow_mut(|trail| {
        if std::mem::replace(&mut trail.now, now) != now || trail.next == LONGEST {
            trail.next = 0;
        }
        if let Some(&later) = trail.scripts.get(trail.next + AHEAD) {
            prefetch::lines(later..later + std::mem::offset_of!(Whalium, memory));
        }
        let address = std::ptr::from_ref(script).addr();
        match trail.scripts.get_mut(trail.next) {
            Some(slot) => *slot = address,
            None => trail.scripts.push(address),
        }
        trail.next += 1;
    });
}
