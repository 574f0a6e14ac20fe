//! Putting lists in order.

/// A stable sort by a number.
///
/// Each call of the library's `sort_by_key` is another copy of it, and a dozen were a tenth of the WebAssembly
/// module. With cached keys of one type, all calls share one.
#[inline]
pub fn sort_by_rank<T>(items: &mut [T], rank: impl FnMut(&T) -> u64) {
    items.sort_by_cached_key(rank);
}
