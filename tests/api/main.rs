//! The HTTP contract, tested on the real binary through real sockets.

#[path = "../support/mod.rs"]
mod support;

mod common;

mod access;
mod bad_input;
mod feed;
mod json_shape;
mod levels;
mod operations;
mod playing;
mod rate_limits;
mod retries;
mod secrets;
