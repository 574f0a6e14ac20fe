//! The commands, run as a user runs them.

#![cfg(feature = "server")]

#[path = "../support/mod.rs"]
mod support;

mod analyze;
mod calibrate;
mod examples;
mod export;
mod game_engines;
mod generate;
mod levels;
mod lint;
mod python_verifier;
mod run;
mod screen;
mod scripted;
mod settings;
mod simulate;
mod skills;
mod tune;
mod verify;
