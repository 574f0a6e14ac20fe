//! The turns that a game has had.

use std::sync::Arc;

use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::server::admission::Permit;
use crate::server::error::{GameError, Result};
use crate::server::games::{Games, Live, Purpose, Span, Stored, TurnView};
use crate::server::page::{PAGE_BYTES, Written, written};
use crate::server::store::Head;
use crate::wire::board::BoardJson;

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
    /// The game's version, if the page has nothing to tell yet.
    pub fn awaits(&self) -> Option<i64> {
        (self.turns.is_empty() && self.ended.is_none()).then_some(self.version)
    }
}

/// The turns after `after`, each as it was first answered.
pub async fn turns(
    games: &Arc<Games>,
    permit: &Permit,
    id: Uuid,
    after: u32,
    limit: u32,
) -> Result<TurnPage> {
    let head = games.head_in_time(permit, id).await?;
    let mut page = TurnPage { version: head.version.0, ..TurnPage::default() };
    if after == 0 {
        page.first_board = first_board(games, permit, head).await?;
    }
    if after < head.turn {
        page.turns = page_of_turns(games, permit, head, after, limit).await?;
    }
    page.has_more = after as usize + page.turns.len() < head.turn as usize;
    page.ended = (head.ending.is_some() && !page.has_more).then_some(true);
    Ok(page)
}

async fn first_board(games: &Games, permit: &Permit, head: Head) -> Result<Option<BoardJson>> {
    let step = move |_: &Stored, live: &mut Live| match (head.clock, head.ending) {
        (None, None) if live.is_unstarted() => Err(GameError::NotStarted),
        (None, Some(_)) if live.is_unstarted() => Ok(Some(None)),
        _ => Ok(Some(Some(live.game.board().0))),
    };
    games.replay(permit, Purpose::Report, Span { head, start: None, until: 0 }, step).await
}

async fn page_of_turns(
    games: &Games,
    permit: &Permit,
    head: Head,
    after: u32,
    limit: u32,
) -> Result<Vec<Written>> {
    let (span, mut next_turn) = games.turns_after(permit, head, after, limit);
    let (until, own, mut page, mut bytes) = (span.until, permit.clone(), Vec::new(), 0);
    let step = move |stored: &Stored, live: &mut Live| {
        let Some(turn) = next_turn(stored, live)? else { return Ok(None) };
        let turn = written(&turn);
        bytes += turn.get().len();
        // A page stops short where memory does, but it always has its first turn.
        if page.is_empty() {
            own.hold(bytes)?;
        } else if bytes > PAGE_BYTES || own.hold(bytes).is_err() {
            return Ok(Some(std::mem::take(&mut page)));
        }
        page.push(turn);
        Ok((bytes > PAGE_BYTES || live.game.turn() == until).then(|| std::mem::take(&mut page)))
    };
    games.replay(permit, Purpose::Report, span, step).await
}
