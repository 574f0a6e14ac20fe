//! Pages of games, records and results.

use futures_util::{StreamExt, stream};
use uuid::Uuid;

use super::cursor::{Cursor, ListPosition};
use super::record::{self, Disclosure};
use super::result::GameResult;
use crate::engine::Status;
use crate::server::admission::Permit;
use crate::server::error::{GameError, Result};
use crate::server::games::{Games, Replayed, is_trial};
use crate::server::page::{PAGE_BYTES, PAGE_WORK, Written, written};
use crate::server::store::{Direction, Filter, Listed, Store, Time};
use crate::wire::Error;

/// How many games of a page are read at once.
const READ_AHEAD: usize = 4;

pub struct Page {
    pub items: Vec<Written>,
    /// Where the next page starts.
    pub next: ListPosition,
    pub has_more: bool,
}

/// How a page shows each game.
#[derive(Clone, Copy)]
pub enum Form {
    Record,
    Result,
    /// The game as of this time, unless it has moved on from this status since it was found.
    Game(Time, Option<Status>),
}

impl Form {
    fn write(self, game: &Replayed<'_>) -> Option<Written> {
        match self {
            Self::Record => Some(written(&record::of(game, Disclosure::Ended))),
            Self::Result => Some(written(&GameResult::of(game))),
            Self::Game(now, status) => status
                .is_none_or(|status| status == game.live.game.status())
                .then(|| written(&game.live.view(game.stored.head.id).seen_at(now))),
        }
    }

    fn write_damaged(self, id: Uuid) -> Option<Written> {
        match self {
            Self::Record => Some(written(&record::damaged(id))),
            Self::Result => Some(written(&GameResult::damaged(id))),
            Self::Game(..) => None,
        }
    }
}

/// The ended games after `place`, in the order in which they ended.
pub async fn feed(
    games: &Games,
    permit: &Permit,
    form: Form,
    place: ListPosition,
    limit: u32,
) -> Result<Page> {
    check_in_feed(&games.store, place).await?;
    let (listed, has_more) = games.store.ended_after(place.position, limit).await?;
    let mut page = page(games, permit, form, listed, place, limit).await?;
    page.has_more |= has_more;
    // Where a restore has refused cursors, the lack of a time tells a new one from those.
    if page.next.position != place.position
        && games.store.place_in_feed(page.next.position).await?.last_kept.is_some()
    {
        page.next.time = None;
    }
    Ok(page)
}

/// Refuses a place in another history, since going on from it would pass games by in silence.
async fn check_in_feed(store: &Store, place: ListPosition) -> Result<()> {
    let found = store.place_in_feed(place.position).await?;
    let belongs = match (found.ended_at.zip(place.time), found.last_kept) {
        (Some((stored, sent)), _) if stored != sent => false,
        (_, Some(kept)) if place.position > kept || place.time.is_some() => {
            let resume = ListPosition::at(place.position.min(kept));
            return Err(GameError::LostCursor(Cursor::Feed.write(resume)));
        }
        // The game there may have been deleted.
        _ => found.ended_at.is_some() || place.position <= store.last_position().await?,
    };
    let detail = "is from another database, or from later than its backup; go back to an earlier cursor, or leave it out";
    belongs.then_some(()).ok_or_else(|| Error::request("cursor", detail).into())
}

/// The games before `place`, newest first. A damaged game has no present to show, and is left out.
pub async fn search(
    games: &Games,
    permit: &Permit,
    filter: Filter,
    place: ListPosition,
    limit: u32,
) -> Result<Page> {
    let (store, form) = (&games.store, Form::Game(games.store.now(), filter.status));
    if let Filter { reference, level: None, status: None, since: None, until: None } = filter {
        let listed = store.created_before(place.position, limit + 1, reference).await?;
        let page = page(games, permit, form, listed, place, limit).await?;
        // This list is in the order of keys alone.
        return Ok(Page { next: ListPosition::at(page.next.position), ..page });
    }
    let time = place.time.or((place.position == i64::MAX).then_some(Time(i64::MAX)));
    let time = time.ok_or_else(|| {
        Error::request("cursor", "is from a list with other filters; leave it out")
    })?;
    let listed =
        store.search(&filter, Direction::NewestFirst, (time, place.position), limit + 1).await?;
    page(games, permit, form, listed, place, limit).await
}

/// The games after `place`, ended or not, in the order in which they were dealt.
pub async fn export(
    games: &Games,
    permit: &Permit,
    form: Form,
    filter: Filter,
    place: ListPosition,
    limit: u32,
) -> Result<Page> {
    let after = (place.time.unwrap_or(Time(i64::MIN)), place.position);
    let listed = games.store.search(&filter, Direction::OldestFirst, after, limit + 1).await?;
    page(games, permit, form, listed, place, limit).await
}

async fn page(
    games: &Games,
    permit: &Permit,
    form: Form,
    mut listed: Vec<Listed>,
    place: ListPosition,
    limit: u32,
) -> Result<Page> {
    let mut page = Page { items: Vec::new(), next: place, has_more: listed.len() > limit as usize };
    listed.truncate(limit as usize);
    let write = move |game: Replayed<'_>| Ok((form.write(&game), game.live.game.state.work()));
    let read = |game: Listed| async move {
        if is_trial(game.id) {
            return (game, Err(GameError::NotFound));
        }
        (game, async { games.read_whole(permit, games.head(game.id).await?, write).await }.await)
    };
    let mut replayed = stream::iter(listed).map(read).buffered(READ_AHEAD);
    let (mut total_work, mut bytes, mut has_moved) = (0, 0, false);
    while let Some((game, outcome)) = replayed.next().await {
        let (item, work) = match outcome {
            Err(GameError::NotFound) => (None, 0),
            Err(GameError::Damaged(_)) => (form.write_damaged(game.id), 0),
            outcome => outcome?,
        };
        total_work += work;
        bytes += item.as_ref().map_or(0, |item| item.get().len());
        if (total_work > PAGE_WORK || bytes > PAGE_BYTES) && has_moved {
            page.has_more = true;
            break;
        }
        has_moved |= work > 0 || item.is_some();
        page.items.extend(item);
        page.next = ListPosition { position: game.position, time: Some(game.time) };
    }
    Ok(page)
}
