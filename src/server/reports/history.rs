//! A game's past, which is played again from storage.

use std::sync::Arc;

use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::game::Game;
use crate::server::admission::Permit;
use crate::server::games::checkpoints::Purpose;
use crate::server::games::clock::Viewer;
use crate::server::games::live::{Live, TurnView};
use crate::server::games::replay::{Span, Step, Stored};
use crate::server::games::report::Disclosure;
use crate::server::games::{Answer, GameError, Games, PAGE_BYTES, Result, Written, written};
use crate::server::store::Head;
use crate::wire::board::BoardJson;
use crate::wire::record::RecordJson;

#[serde_with::skip_serializing_none]
#[derive(Default, Serialize, ToSchema)]
pub struct TurnPage {
    /// The board as it was dealt, if `after` is 0.
    first_board: Option<BoardJson>,
    #[schema(value_type = Vec<TurnView>)]
    turns: Vec<Written>,
    has_more: bool,
    /// Only `true`, once the game has ended and no more turns follow.
    ended: Option<bool>,
    #[serde(skip)]
    version: i64,
}

impl TurnPage {
    /// What was seen, if there is nothing to tell yet.
    pub fn awaits(&self) -> Option<i64> {
        (self.turns.is_empty() && self.ended.is_none()).then_some(self.version)
    }
}

impl Games {
    /// The turns after `after`, each as it was first answered.
    pub async fn turns(
        self: &Arc<Self>,
        permit: &Permit,
        id: Uuid,
        after: u32,
        limit: u32,
    ) -> Result<TurnPage> {
        let head = self.head_in_time(permit, id).await?;
        let mut page = TurnPage { version: head.version.0, ..TurnPage::default() };
        if after == 0 {
            page.first_board = self.first_board(permit, head).await?;
        }
        if after < head.turn {
            page.turns = self.page_of_turns(permit, head, after, limit).await?;
        }
        page.has_more = after as usize + page.turns.len() < head.turn as usize;
        page.ended = (head.ending.is_some() && !page.has_more).then_some(true);
        Ok(page)
    }

    async fn first_board(&self, permit: &Permit, head: Head) -> Result<Option<BoardJson>> {
        let step = move |_: &Stored, live: &mut Live| match (head.clock, head.ending) {
            (None, None) if live.is_unstarted() => Err(GameError::NotStarted),
            (None, Some(_)) if live.is_unstarted() => Ok(Some(None)),
            _ => Ok(Some(Some(live.game.board().0))),
        };
        self.replay(permit, &self.readings, Span { head, start: None, until: 0 }, step).await
    }

    async fn page_of_turns(
        &self,
        permit: &Permit,
        head: Head,
        after: u32,
        limit: u32,
    ) -> Result<Vec<Written>> {
        let (span, mut next_turn) = self.turns_after(permit, head, after, limit)?;
        let (until, mut page, mut bytes) = (span.until, Vec::new(), 0);
        let step = move |stored: &Stored, live: &mut Live| {
            let Some(turn) = next_turn(stored, live)? else { return Ok(None) };
            let turn = written(&turn);
            bytes += turn.get().len();
            if bytes <= PAGE_BYTES || page.is_empty() {
                page.push(turn);
            }
            Ok((bytes > PAGE_BYTES || live.game.turn() == until).then(|| std::mem::take(&mut page)))
        };
        self.replay(permit, &self.readings, span, step).await
    }

    pub async fn record(
        self: &Arc<Self>,
        permit: &Permit,
        id: Uuid,
        viewer: Viewer,
        disclosure: Disclosure,
    ) -> Result<RecordJson> {
        permit.share().check_room_for_long_answer()?;
        let head = self.head_in_time(permit, id).await?;
        self.read_whole(permit, head, move |game| {
            game.live.check_started(viewer).map(|()| game.record(disclosure))
        })
        .await
    }

    pub(crate) async fn repeat_turn(
        &self,
        permit: &Permit,
        id: Uuid,
        from_turn: u32,
    ) -> Result<Answer<TurnView>> {
        let (span, next_turn) = self.turns_after(permit, self.head(id).await?, from_turn, 1)?;
        let view = self.replay(permit, &self.loads, span, next_turn).await?;
        Ok(Answer { view, repeated: true })
    }

    /// The shortest way to these turns, and a step that gives each of them and nothing for those
    /// before. It leaves the caller a checkpoint, which serves a repeat of the last turn or the next page.
    fn turns_after(
        &self,
        permit: &Permit,
        head: Head,
        after: u32,
        limit: u32,
    ) -> Result<(Span, impl Step<TurnView> + use<>)> {
        permit.share().check_room_for_long_answer()?;
        let (id, reader) = (head.id, Purpose::Reader(permit.share().client()));
        let checkpoints = Arc::clone(&self.checkpoints);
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
            checkpoints.keep(id, reader, live);
            let turn = stored.redo_next(live, Game::play_recorded)?.ok_or(GameError::NotFound)?;
            Ok(Some(TurnView { turn, game: live.view(id) }))
        };
        Ok((span, step))
    }

    /// After ending the game, if its time is up.
    async fn head_in_time(self: &Arc<Self>, permit: &Permit, id: Uuid) -> Result<Head> {
        let head = self.head(id).await?;
        if head.ending.is_some() || head.clock.is_none_or(|clock| self.store.now() < clock.ends_at)
        {
            return Ok(head);
        }
        self.end_if_overdue(permit, id).await?;
        self.head(id).await
    }

    pub(crate) async fn head(&self, id: Uuid) -> Result<Head> {
        self.store.head(id).await?.ok_or(GameError::NotFound)
    }
}
