//! Has the processor fetch memory before it is needed. A large crowd does not fit in the cache, and
//! spends more time waiting for memory than computing. A stale address costs only time.

use std::ops::Range;

/// The bytes that a processor fetches at once.
pub const LINE: usize = 64;
/// The cache to fetch into. The first level is busy with the present work.
const SECOND_LEVEL: i32 = 1;

/// The addresses of a value, from the start of its first line.
#[inline]
pub fn span<T: ?Sized>(value: &T) -> Range<usize> {
    let start = std::ptr::from_ref(value).addr();
    start & !(LINE - 1)..start + size_of_val(value)
}

/// Fetches the line at an address.
#[inline]
pub fn line(address: usize) {
    branches::prefetch_read_data::<u8, SECOND_LEVEL>(std::ptr::without_provenance(address));
}

/// Fetches every line of a [`span`].
#[inline]
pub fn lines(span: Range<usize>) {
    span.step_by(LINE).for_each(line);
}
