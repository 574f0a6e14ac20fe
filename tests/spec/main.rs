//! `openapi.yaml` and its examples are what the binary serves, in a form that generators take.
//!
//! `MATCH3_BLESS=1 cargo test --test spec` rewrites both. The examples are compiled into the
//! binary, so when they change it takes a second run for the document to hold them.

#![cfg(feature = "server")]

#[path = "../support/mod.rs"]
mod support;

mod document;
mod errors;
mod examples;
mod files;
mod operations;
