//! Earlier states of long games, so that a retry or the next page need not replay from the deal.
//!
//! A checkpoint is only a short cut: the digest of the next stored move shows whether it is still true.

use std::sync::Arc;

use quick_cache::Weighter;
use quick_cache::sync::Cache;
use uuid::Uuid;

use super::live::Live;
use crate::server::admission::Client;

/// A game gets checkpoints past this many cells stepped, about 50 classic turns or 25 with slides and pieces.
/// Up to there, a replay costs about as much as a commit.
const MIN_WORK: u64 = 1 << 19;
/// What a turn counts for besides its steps: its stored move is read, parsed and hashed.
const WORK_A_TURN: u64 = 10_000;
/// One before the latest turn, and one each for a player, the backend and an auditor.
const MAX_A_GAME: usize = 4;
const USUAL_BYTES_A_GAME: usize = 16 << 10;

/// Each reader has one checkpoint in a game, so that nobody can move another's. The one with no reader
/// is from just before the latest turn, for retries.
type Checkpoint = (Option<Client>, Live);

pub struct Checkpoints(Cache<Uuid, Arc<[Checkpoint]>, Bytes>);

#[derive(Clone)]
struct Bytes;

impl Weighter<Uuid, Arc<[Checkpoint]>> for Bytes {
    fn weight(&self, _: &Uuid, kept: &Arc<[Checkpoint]>) -> u64 {
        kept.iter().map(|(_, live)| (size_of::<Checkpoint>() + live.heap_bytes()) as u64).sum()
    }
}

impl Checkpoints {
    pub fn new(max_bytes: usize) -> Self {
        Self(Cache::with_weighter(max_bytes / USUAL_BYTES_A_GAME + 1, max_bytes as u64, Bytes))
    }

    /// Does nothing for a game that is quick to replay. Of two calls at once, one may be lost.
    pub fn keep(&self, id: Uuid, reader: Option<Client>, live: &Live) {
        if live.game.state.work() + WORK_A_TURN * u64::from(live.game.turn()) < MIN_WORK {
            return;
        }
        let mut live = live.clone();
        live.game.shrink();
        let kept = self.0.get(&id).unwrap_or_default();
        let others = kept.iter().filter(|(other, _)| *other != reader).take(MAX_A_GAME - 1);
        self.0.insert(id, [(reader, live)].into_iter().chain(others.cloned()).collect());
    }

    /// The latest state that is not past `turn`.
    pub fn nearest(&self, id: Uuid, turn: u32) -> Option<Live> {
        let kept = self.0.get(&id)?;
        let states = kept.iter().map(|(_, live)| live).filter(|live| live.game.turn() <= turn);
        states.max_by_key(|live| live.game.turn()).cloned()
    }

    pub fn forget(&self, id: Uuid) {
        self.0.remove(&id);
    }
}
