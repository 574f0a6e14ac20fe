//! Earlier states of long games, so that a retry or the next page need not replay from the deal.
//!
//! A checkpoint is only a short cut: the digest of the next stored move shows whether it is still true.

use std::collections::HashMap;
use std::sync::Mutex;

use uuid::Uuid;

use super::live::Live;
use crate::server::admission::Client;
use crate::server::admission::lane::lock;

/// In cells stepped: about 50 turns of a classic game. Up to here a replay costs less than a commit.
const MIN_WORK: u64 = 1 << 13;
/// What a turn counts for besides its steps, since a grant has none.
const WORK_A_TURN: u64 = 64;
/// The latest turn's, and one each for a player, the backend and an auditor.
const MAX_A_GAME: usize = 4;
/// A checkpoint, and its share of the map when that is half full.
const CHECKPOINT_BYTES: usize = size_of::<Checkpoint>() + 2 * size_of::<(Uuid, Vec<Checkpoint>)>();

/// Each has one checkpoint in a game, so that nobody can move another's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Just before the latest turn.
    Retry,
    Reader(Client),
}

type Checkpoint = (Purpose, Live);

pub struct Checkpoints {
    generations: Mutex<Generations>,
    max_bytes: usize,
}

/// Once the young hold half of the bytes allowed, they become the old, and the old are dropped.
#[derive(Default)]
struct Generations {
    young: HashMap<Uuid, Vec<Checkpoint>>,
    young_bytes: usize,
    old: HashMap<Uuid, Vec<Checkpoint>>,
}

fn bytes(checkpoints: &[Checkpoint]) -> usize {
    checkpoints.iter().map(|(_, live)| CHECKPOINT_BYTES + live.heap_bytes()).sum()
}

impl Checkpoints {
    pub fn new(max_bytes: usize) -> Self {
        Self { generations: Mutex::default(), max_bytes }
    }

    /// Does nothing for a game that is quick to replay.
    pub fn keep(&self, id: Uuid, purpose: Purpose, live: &Live) {
        if live.game.state.work() + WORK_A_TURN * u64::from(live.game.turn()) < MIN_WORK {
            return;
        }
        let mut live = live.clone();
        live.game.state.pack();
        let mut all = lock(&self.generations);
        let mut kept = all.take(id);
        kept.retain(|(other, _)| *other != purpose);
        kept.truncate(MAX_A_GAME - 1);
        kept.reserve_exact(1);
        kept.insert(0, (purpose, live));
        all.young_bytes += bytes(&kept);
        all.young.insert(id, kept);
        if all.young_bytes > self.max_bytes / 2 {
            let old = std::mem::take(&mut all.young);
            let dropped = std::mem::replace(&mut *all, Generations { old, ..Default::default() });
            // Freeing them takes a while, and nobody need wait for that.
            drop(all);
            drop(dropped);
        }
    }

    /// The latest state that is not past `turn`.
    pub fn nearest(&self, id: Uuid, turn: u32) -> Option<Live> {
        let all = lock(&self.generations);
        let states = all.young.get(&id).or_else(|| all.old.get(&id))?.iter().map(|(_, live)| live);
        states.filter(|live| live.game.turn() <= turn).max_by_key(|live| live.game.turn()).cloned()
    }

    pub fn forget(&self, id: Uuid) {
        lock(&self.generations).take(id);
    }
}

impl Generations {
    fn take(&mut self, id: Uuid) -> Vec<Checkpoint> {
        let young = self.young.remove(&id).inspect(|kept| self.young_bytes -= bytes(kept));
        young.or_else(|| self.old.remove(&id)).unwrap_or_default()
    }
}
