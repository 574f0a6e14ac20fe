//! What is read of games that are not being played: lists, the feed, turns and records.

pub mod history;
pub mod lists;
pub mod record;
