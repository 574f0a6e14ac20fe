//! What the real binary keeps when things go wrong: crashes, full disks, other nodes, a lost database.
//!
//! The tests that need PostgreSQL or a mount run with
//! `tests/postgres.sh cargo test --test faults -- --include-ignored`.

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
mod flights;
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
mod privacy;
mod races;
mod restores;
mod rewinds;
mod stalls;
mod standbys;
mod statistics;
mod tls;
mod upgrades;
