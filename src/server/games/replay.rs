//! Playing stored moves again, a slice at a time.

use std::sync::Arc;

use tokio::sync::Semaphore;

use super::live::Live;
use super::{GameError, Games, Result};
use crate::engine::Action;
use crate::game::Game;
use crate::server::admission::Permit;
use crate::server::metrics::METRICS;
use crate::server::store::{GameRow, Head, StoredMove};
use crate::wire::hash::Hash;

/// Which part of a game to replay.
pub(crate) struct Span {
    pub head: Head,
    /// An earlier state to go on from, in place of the deal.
    pub start: Option<Live>,
    pub until: u32,
}

impl Span {
    pub fn whole(head: Head) -> Self {
        Self { head, start: None, until: head.turn }
    }
}

/// What storage holds of a [`Span`].
pub(crate) struct Stored {
    pub head: Head,
    pub origin: GameRow,
    /// The turn that the first of `moves` was played from.
    first: u32,
    pub moves: Vec<StoredMove>,
}

impl Stored {
    /// Plays the move that comes next for `live`, unless the span has no more.
    pub fn redo_next<T, E>(
        &self,
        live: &mut Live,
        play: impl FnOnce(&mut Game, &Action) -> std::result::Result<T, E>,
    ) -> Result<Option<T>> {
        let Some(next) = self.moves.get((live.game.turn() - self.first) as usize) else {
            return Ok(None);
        };
        METRICS.replayed_turns.inc();
        live.redo(next, &self.head, play).map(Some)
    }

    /// The same, with no account of its steps. Returns whether there was one.
    pub fn skip_next(&self, live: &mut Live) -> Result<bool> {
        Ok(self.redo_next(live, |game, action| game.play_observed(action, None))?.is_some())
    }

    /// One move towards the game as it stands, which it returns once it is there.
    pub fn towards_present(&self, live: &mut Live) -> Result<Option<Live>> {
        if self.skip_next(live)? {
            return Ok(None);
        }
        live.clone().catch_up(&[], self.head).map(Some)
    }
}

/// A game that has been played again from its deal, with every move checked.
pub(crate) struct Replayed<'a> {
    pub stored: &'a Stored,
    pub live: Live,
    /// The score and the digest after each move.
    pub totals: &'a [(u64, Hash)],
}

/// Is called until it has a result, and plays at most one move each time.
pub(crate) trait Step<T>:
    FnMut(&Stored, &mut Live) -> Result<Option<T>> + Clone + Send + 'static
{
}

impl<T, F> Step<T> for F where
    F: FnMut(&Stored, &mut Live) -> Result<Option<T>> + Clone + Send + 'static
{
}

impl Games {
    /// Reads a whole game from storage, and leaves the cache to those who play.
    pub(crate) async fn read_whole<T: Send + 'static>(
        &self,
        permit: &Permit,
        head: Head,
        read: impl Fn(Replayed<'_>) -> Result<T> + Clone + Send + 'static,
    ) -> Result<T> {
        let mut totals = Vec::new();
        let step = move |stored: &Stored, live: &mut Live| match stored.towards_present(live)? {
            Some(live) => read(Replayed { stored, live, totals: &totals }).map(Some),
            None => {
                totals.push((live.game.score(), live.game.digest));
                Ok(None)
            }
        };
        self.replay(permit, &self.readings, Span::whole(head), step).await
    }

    /// Runs `step` off the async threads. `open` bounds the replays that hold their moves in memory.
    pub(crate) async fn replay<T: Send + 'static>(
        &self,
        permit: &Permit,
        open: &Semaphore,
        mut span: Span,
        step: impl Step<T>,
    ) -> Result<T> {
        let _open = open.acquire().await;
        let (head, until) = (span.head, span.until);
        if span.start.as_ref().is_some_and(|live| live.key == head.key && live.game.turn() <= until)
        {
            match self.try_replay(permit, span, step.clone()).await {
                // If the database has been rewound, the start is from another history.
                Err(GameError::Damaged(_)) => {}
                result => return result,
            }
        }
        span = Span { head, start: None, until };
        let result = self.try_replay(permit, span, step).await;
        if let Err(GameError::Damaged(cause)) = &result {
            tracing::error!(game = %head.id, cause, "a stored game is damaged");
        }
        result
    }

    async fn try_replay<T: Send + 'static>(
        &self,
        permit: &Permit,
        Span { head, mut start, until }: Span,
        mut step: impl Step<T>,
    ) -> Result<T> {
        let first = start.as_ref().map_or(0, |live| live.game.turn());
        let origin = self.store.origin(head.key).await?.ok_or(GameError::NotFound)?;
        let moves = self.store.moves(head.key, first..until).await?;
        if moves.len() != (until - first) as usize {
            // A delete between the reads takes the moves away, and is no damage.
            self.head(head.id).await?;
            let cause = format!("only {} of its first {until} moves are stored", moves.len());
            return Err(GameError::Damaged(cause));
        }
        let stored = Stored { head, origin, first, moves };
        let levels = Arc::clone(&self.levels);
        let mut next = move || match &mut start {
            Some(live) => step(&stored, live),
            None => {
                start = Some(Live::deal(head.key, &stored.origin, &levels)?);
                Ok(None)
            }
        };
        permit.run_in_slices(move || next().transpose()).await
    }
}
