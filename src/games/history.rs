//! A game's past, which is never kept in memory but played again from storage.

use uuid::Uuid;

use super::live::{Live, TurnView};
use super::{Answer, GameError, Games, PAGE_BYTES, Result};
use crate::audit::game::Game;
use crate::lane::Lane;
use crate::store::{Head, Origin, SeedSource, StoredMove};
use crate::wire::json;
use crate::wire::level::LevelJson;
use crate::wire::moves::RecordedMove;
use crate::wire::record::{MoveMeta, Record, RecordMeta};

/// Which seeds the reader of a record may see.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Disclosure {
    /// Of an ended game, if the server chose it: a caller's may be shared by a whole tournament.
    EndedServerSeed,
    Ended,
    Always,
}

/// What storage holds of a game, up to some turn.
pub(super) struct Stored {
    head: Head,
    origin: Origin,
    moves: Vec<StoredMove>,
}

impl Games {
    /// The turns after `after`, each as it was first answered, and whether more follow.
    pub async fn turns(&self, id: Uuid, after: u32, limit: u32) -> Result<(Vec<TurnView>, bool)> {
        let _admitted = self.admit_to_history()?;
        let head = self.head(id).await?;
        if after >= head.turn {
            return Ok((Vec::new(), false));
        }
        let turns = self
            .replay(&self.history_lane, head, head.turn.min(after + limit), move |stored| {
                stored.turns_after(after)
            })
            .await?;
        let has_more = after as usize + turns.len() < head.turn as usize;
        Ok((turns, has_more))
    }

    pub async fn record(&self, id: Uuid, disclosure: Disclosure) -> Result<Record> {
        let _admitted = self.admit_to_history()?;
        let head = self.head(id).await?;
        self.replay(&self.history_lane, head, head.turn, move |stored| {
            Ok(stored.record(&stored.present()?, disclosure))
        })
        .await
    }

    pub(super) async fn repeat_turn(&self, id: Uuid, from_turn: u32) -> Result<Answer<TurnView>> {
        let head = self.head(id).await?;
        let mut turns = self
            .replay(&self.load_lane, head, from_turn + 1, move |stored| {
                stored.turns_after(from_turn)
            })
            .await?;
        turns.pop().map(|view| Answer { view, repeated: true }).ok_or(GameError::NotFound)
    }

    pub(super) async fn head(&self, id: Uuid) -> Result<Head> {
        self.store.head(id).await?.ok_or(GameError::NotFound)
    }

    /// Reads the game's first `turns` moves, and runs `job` on them off the async threads.
    pub(super) async fn replay<T: Send + 'static>(
        &self,
        lane: &Lane,
        head: Head,
        turns: u32,
        job: impl FnOnce(&Stored) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        // Entered first, so that those who wait hold no moves in memory.
        let place = lane.enter().await;
        let origin = self.store.origin(head.key).await?.ok_or(GameError::NotFound)?;
        let moves = self.store.moves(head.key, 0..turns).await?;
        let result = if moves.len() == turns as usize {
            place.run(move || job(&Stored { head, origin, moves })).await
        } else {
            // A delete between the reads takes the moves away, and is no damage.
            self.head(head.id).await?;
            Err(GameError::Damaged(format!(
                "only {} of its first {turns} moves are stored",
                moves.len()
            )))
        };
        if let Err(GameError::Damaged(cause)) = &result {
            tracing::error!(game = %head.id, cause, "a stored game is damaged");
        }
        result
    }
}

impl Stored {
    pub fn deal(&self) -> Result<Live> {
        Live::deal(self.head.key, &self.origin)
    }

    /// The game as it stands. It needs all of its moves.
    pub fn present(&self) -> Result<Live> {
        self.deal()?.catch_up(&self.moves, self.head)
    }

    fn turns_after(&self, after: u32) -> Result<Vec<TurnView>> {
        let (skipped, wanted) = self.moves.split_at(after as usize);
        let mut live = self.deal()?;
        live.redo_all(skipped)?;
        let (mut turns, mut bytes) = (Vec::new(), 0);
        for stored in wanted {
            let turn = live.redo(stored, Game::play_recorded)?;
            let view = TurnView { turn, game: live.view(self.origin.id) };
            bytes += view.most_bytes();
            if bytes > PAGE_BYTES && !turns.is_empty() {
                break;
            }
            turns.push(view);
        }
        Ok(turns)
    }

    /// `live` is the result of [`Stored::present`], which has checked every move.
    pub fn record(&self, live: &Live, disclosure: Disclosure) -> Record {
        let shows_seed = match disclosure {
            Disclosure::EndedServerSeed => live.is_over() && live.seed_source == SeedSource::Server,
            Disclosure::Ended => live.is_over(),
            Disclosure::Always => true,
        };
        let recorded = |stored: &StoredMove| {
            let mut recorded: RecordedMove = json::parse(stored.json.as_bytes()).ok()?;
            recorded.score = Some(stored.score);
            recorded.digest = Some(stored.digest.into());
            recorded.meta = Some(MoveMeta { played_at: stored.played_at.to_string() });
            Some(recorded)
        };
        let game = &live.game;
        Record {
            level: game.level.canonical(),
            seed: shows_seed.then(|| self.origin.seed.clone()),
            commitment: Some(game.commitment.into()),
            moves: self.moves.iter().filter_map(recorded).collect(),
            score: Some(game.score() as i64),
            status: Some(game.status().name().into()),
            digest: Some(game.digest.into()),
            meta: Some(RecordMeta {
                seed_source: Some(self.origin.seed_source.name()),
                reference: self.origin.reference.clone(),
                created_at: Some(self.origin.created_at.to_string()),
                ended_at: self.head.ending.map(|ending| ending.at.to_string()),
                end_reason: self.head.ending.map(|ending| ending.reason.name()),
                damaged: None,
            }),
            ..bare_record(self.origin.id, Some(self.origin.rules))
        }
    }
}

fn bare_record(id: Uuid, rules: Option<i64>) -> Record {
    let (id, level, moves) = (Some(id.to_string()), LevelJson::default(), Vec::new());
    Record {
        id,
        rules,
        level,
        moves,
        seed: None,
        commitment: None,
        score: None,
        status: None,
        digest: None,
        meta: None,
    }
}

/// Keeps a damaged game's place in the feed. With no seed it is unverifiable, and so accuses nobody.
pub(super) fn damaged_record(id: Uuid) -> Record {
    Record {
        meta: Some(RecordMeta { damaged: Some(true), ..RecordMeta::default() }),
        ..bare_record(id, None)
    }
}
