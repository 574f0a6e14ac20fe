//! What the real binary keeps when things go wrong: crashes, full disks, other nodes, a lost database.
//!
//! The tests that need PostgreSQL, a mount or the last release run with
//! `MATCH3_TEST_RELEASED=$(tests/released.sh) tests/postgres.sh cargo test --test faults -- --include-ignored`.

#![cfg(feature = "server")]
#![cfg(unix)]

#[path = "../support/mod.rs"]
mod support;

mod cluster;
mod helpers;
mod load;
mod player;
mod proxy;

mod addresses;
mod backup;
mod clocks;
mod crashes;
mod damage;
mod formats;
#[cfg(target_os = "linux")]
mod full_disk;
#[cfg(target_os = "linux")]
mod memory;
mod migrations;
mod nodes;
mod outages;
mod packing;
mod pooler;
mod races;
mod released;
mod rewinds;
mod standbys;
mod statistics;
mod tls;
mod upgrades;
