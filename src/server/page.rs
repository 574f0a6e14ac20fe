//! The limits on a page of any list.

use serde::Serialize;
use serde_json::value::RawValue;

/// A page stops once it is this long, though it always has one item. It is half of what the replay
/// routes take, which leaves room for a reader to write a page out again.
pub const PAGE_BYTES: usize = 4 << 20;
/// The replaying that one request may cause, in cells stepped, unless it is for a single game.
/// `POST /replays/batch` has the same budget, so it takes any page of the feed.
pub const PAGE_WORK: u64 = 1 << 25;

/// An item of a page that is JSON already, so that its length is known.
pub type Written = Box<RawValue>;

pub fn written(item: &impl Serialize) -> Written {
    serde_json::value::to_raw_value(item).expect("our types have only string keys")
}
