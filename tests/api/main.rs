//! The HTTP contract, tested on the real binary through real sockets.

#![cfg(feature = "server")]

#[path = "../support/mod.rs"]
mod support;

mod common;

mod access;
mod analyze;
mod bad_input;
mod catalogue;
mod clocks;
mod connections;
mod creating;
mod endings;
mod feed;
mod finding;
mod game_engines;
mod heavy;
mod json_shape;
mod json_spellings;
mod levels;
mod long_games;
mod monitoring;
mod offline;
mod operations;
mod orders;
mod packing;
mod passes;
mod playing;
mod rate_limits;
mod replays;
mod retries;
mod rules_2;
mod rules_3;
mod screening;
mod secrets;
mod shares;
mod simulations;
mod waiting;
