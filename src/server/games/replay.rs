//! Playing stored moves again, a slice at a time.

use std::sync::Arc;

use uuid::Uuid;

use super::Games;
use super::live::Live;
use super::view::TurnView;
use crate::engine::Action;
use crate::game::Game;
use crate::server::admission::Permit;
use crate::server::error::{GameError, Result};
use crate::server::metrics::{LoggedId, METRICS};
use crate::server::store::{GameRow, Head, StoredMove};
use crate::wire::hash::Hash;

/// Replays queue by purpose, so that reading the past never holds up play.
#[derive(Clone, Copy)]
pub enum Purpose {
    /// A load or a retry, which a player's next move waits on.
    Play,
    Report,
}

/// Which part of a game to replay.
pub struct Span {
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
pub struct Stored {
    pub head: Head,
    pub row: GameRow,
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

    /// Plays the next move without writing its steps down. Returns whether there was one.
    pub fn skip_next(&self, live: &mut Live) -> Result<bool> {
        Ok(self.redo_next(live, |game, action| game.apply(action))?.is_some())
    }

    /// Plays one move towards the game as it stands, and returns the game once it is there.
    pub fn towards_present(&self, live: &mut Live) -> Result<Option<Live>> {
        if self.skip_next(live)? {
            return Ok(None);
        }
        live.clone().catch_up(&[], self.head).map(Some)
    }
}

/// A game that has been played again from its deal, with every move checked.
pub struct Replayed<'a> {
    pub stored: &'a Stored,
    pub live: Live,
    /// The score and the digest after each move.
    pub totals: &'a [(u64, Hash)],
}

/// A step of a replay. It is called until it has a result, and plays at most one move each time.
pub trait Step<T>: FnMut(&Stored, &mut Live) -> Result<Option<T>> + Clone + Send + 'static {}

impl<T, F> Step<T> for F where
    F: FnMut(&Stored, &mut Live) -> Result<Option<T>> + Clone + Send + 'static
{
}

impl Games {
    pub async fn head(&self, id: Uuid) -> Result<Head> {
        self.store.head(id).await?.ok_or(GameError::NotFound)
    }

    /// The shortest way to the turns after `after`, and a step that gives each of them and nothing for
    /// those before. The step leaves the caller a checkpoint, for a repeat of the last turn or the next page.
    pub fn turns_after(
        &self,
        permit: &Permit,
        head: Head,
        after: u32,
        limit: u32,
    ) -> (Span, impl Step<TurnView> + use<>) {
        let (id, reader, checkpoints) =
            (head.id, permit.share().client(), Arc::clone(&self.checkpoints));
        let span = Span {
            head,
            start: checkpoints.nearest(id, after),
            until: head.turn.min(after + limit),
        };
        let step = move |stored: &Stored, live: &mut Live| {
            // The moves run out only if the database has been rewound since the request was read.
            if live.game.turn() < after {
                return stored.skip_next(live)?.then_some(None).ok_or(GameError::NotFound);
            }
            checkpoints.keep(id, Some(reader), live);
            let mut turn =
                stored.redo_next(live, Game::play_recorded)?.ok_or(GameError::NotFound)?;
            // The steps of an `extra` would show the board of a timed game before its start.
            if head.clock.is_none() && live.is_unstarted() {
                (turn.steps, turn.shuffle) = Default::default();
            }
            Ok(Some(TurnView { turn, game: live.view(id) }))
        };
        (span, step)
    }

    /// Reads a whole game from storage, and leaves the cache to those who play.
    pub async fn read_whole<T: Send + 'static>(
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
        self.replay(permit, Purpose::Report, Span::whole(head), step).await
    }

    /// Runs `step` off the async threads.
    pub async fn replay<T: Send + 'static>(
        &self,
        permit: &Permit,
        purpose: Purpose,
        mut span: Span,
        step: impl Step<T>,
    ) -> Result<T> {
        let _open = self.open_replays[purpose as usize].acquire().await;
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
            tracing::error!(game = %LoggedId(head.id), cause, "a stored game is damaged");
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
        let row = self.store.game_row(head.key).await?.ok_or(GameError::NotFound)?;
        let moves = self.store.moves(head.key, first..until).await?;
        if moves.len() != (until - first) as usize {
            // A delete between the reads takes the moves away, and is no damage.
            self.head(head.id).await?;
            let cause = format!("only {} of its first {until} moves are stored", moves.len());
            return Err(GameError::Damaged(cause));
        }
        let stored = Stored { head, row, first, moves };
        let levels = Arc::clone(&self.catalogue.compiled);
        let mut next = move || match &mut start {
            Some(live) => step(&stored, live),
            None => {
                start = Some(Live::deal(head.key, &stored.row, &levels)?);
                Ok(None)
            }
        };
        permit.run_in_slices(move || next().transpose()).await
    }
}
