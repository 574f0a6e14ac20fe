//! What the tests that run the real binary share: a database of their own, a server, and a client.

// Each test binary uses a part of this.
#![allow(dead_code, unused_imports)]

mod client;
mod database;
mod engines;
pub mod records;
mod server;

pub use client::{Answer, Client};
pub use database::Database;
pub use engines::Engine;
pub use server::{Server, match3};

/// A level with every field of rules 2.
pub const EVERY_FIELD: &str = include_str!("every_field.json");

pub const API_KEY: &str = "test-api-key-0123456789";
pub const AUDIT_KEY: &str = "test-audit-key-0123456789";
pub const DESIGNER_KEY: &str = "test-designer-key-0123456789";
/// The settings of a server with keys.
pub const KEYS: &[(&str, &str)] = &[
    ("MATCH3_API_KEYS", API_KEY),
    ("MATCH3_AUDIT_KEYS", AUDIT_KEY),
    ("MATCH3_DESIGNER_KEYS", DESIGNER_KEY),
];
/// The same, and it packs games as soon as it may.
pub const PACKS: &[(&str, &str)] = &[KEYS[0], KEYS[1], ("MATCH3_PACK_AFTER", "1s")];

/// The seed of a pass's game, worked out as a device would.
pub fn pass_seed(secret: &str, number: u32) -> String {
    use hmac::{Hmac, KeyInit, Mac};
    let signer = Hmac::<sha2::Sha256>::new_from_slice(secret.as_bytes()).unwrap();
    const_hex::encode(signer.chain_update(number.to_string()).finalize().into_bytes())
}
