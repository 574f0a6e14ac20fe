//! What is read of games besides their present: lists, the feed, turns, records and results.
//!
//! All of it is replayed from storage, which leaves the cache to those who play.

pub mod cursor;
pub mod history;
pub mod lists;
pub mod orders;
pub mod record;
pub mod result;
