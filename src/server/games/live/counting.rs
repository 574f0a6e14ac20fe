//! What a game counts for in its level's statistics. Each change takes away what it counted for, and
//! adds what it counts for now.

use super::Live;
use crate::engine::{EndReason, Status};
use crate::server::catalogue::statistics::{
    GOAL_MISSED, MOVES_LEFT, PLAYED, SCORE, STARS, UNPLAYED, WON_UNAIDED, rounded,
};
use crate::server::store::Counter;

impl Live {
    /// Whether the game has had a grant or used a booster.
    pub fn is_aided(&self) -> bool {
        self.game.turn() != self.game.state.moves()
    }

    /// The counters and buckets that the game is in.
    fn counts_for(&self) -> Vec<(&'static str, i64)> {
        let (state, level) = (&self.game.state, self.game.level.compiled());
        let mut buckets = vec![(state.status.name(), 0)];
        match (state.end_reason, self.has_moved) {
            (Some(EndReason::Void), _) => return Vec::new(),
            (Some(_), false) => return vec![(UNPLAYED, 0)],
            (None, false) => return buckets,
            (_, true) => buckets.push((PLAYED, 0)),
        }
        if state.status == Status::Playing {
            return buckets;
        }
        buckets.extend([(SCORE, rounded(state.score())), (STARS, state.stars(level) as i64)]);
        let missed = (0..).zip(state.goals(level)).filter(|(_, (_, remaining))| *remaining > 0);
        buckets.extend(missed.map(|(goal, _)| (GOAL_MISSED, goal)));
        if state.status == Status::Won {
            buckets.extend(state.moves_left.map(|moves| (MOVES_LEFT, rounded(moves.into()))));
            buckets.extend((!self.is_aided()).then_some((WON_UNAIDED, 0)));
        }
        buckets
    }

    /// What the game adds to the statistics by becoming `next`.
    pub fn counts_towards(&self, next: &Self) -> Vec<(Counter, i64)> {
        let plays_on = self.has_moved == next.has_moved
            && [self, next].iter().all(|live| live.game.status() == Status::Playing);
        let Some(named) = self.details.named.as_ref().filter(|_| !plays_on) else {
            return Vec::new();
        };
        let version_key = named.version_key;
        let counts = |live: &Self, games| {
            let count = move |(name, bucket)| (Counter { version_key, name, bucket }, games);
            live.counts_for().into_iter().map(count)
        };
        counts(self, -1).chain(counts(next, 1)).collect()
    }
}
