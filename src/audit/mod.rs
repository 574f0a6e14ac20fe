//! What makes a game provable: its chain of digests, and the verifier.

mod digest;
pub mod game;
pub mod verdict;
pub mod verify;
