//! What makes a game provable: its chain of digests, its record, and the verifier.

mod digest;
pub mod game;
pub mod record;
pub mod snapshot;
pub mod standing;
pub mod verdict;
pub mod verify;
pub mod view;
