//! Pages of games, records and results. They read storage, and leave the cache to those who play.

use futures_util::{StreamExt, stream};
use uuid::Uuid;

use crate::server::admission::Permit;
use crate::server::games::replay::Replayed;
use crate::server::games::report::{damaged_record, damaged_result};
use crate::server::games::{Disclosure, GameError, Games, PAGE_BYTES, Result, Written, written};
use crate::server::store::{Filter, Listed, Time};
use crate::wire::Error;

/// The replaying that one request may cause, in cells stepped, unless it is for a single game.
/// `POST /replays/batch` has the same budget, so it takes any page of the feed.
pub const PAGE_WORK: u64 = 1 << 25;
/// How many games of a page are read at once.
const READ_AHEAD: usize = 4;

#[derive(Clone, Copy)]
pub struct ListPosition {
    pub position: i64,
    /// In the feed, when the game there ended: a restored database gives its positions out again.
    /// In a search, when it was created.
    pub time: Option<Time>,
}

impl ListPosition {
    pub fn at(position: i64) -> Self {
        Self { position, time: None }
    }
}

pub struct Page {
    pub items: Vec<Written>,
    /// Where the next page starts.
    pub next: ListPosition,
    pub has_more: bool,
    /// A search may have missed games that an earlier release stored.
    pub is_partial: bool,
}

#[derive(Clone, Copy)]
pub enum FeedOf {
    Records,
    Results,
}

struct Entry {
    item: Option<Written>,
    work: u64,
}

impl Games {
    /// Ended games after `place`, in the order in which they ended.
    pub async fn feed(
        &self,
        permit: &Permit,
        of: FeedOf,
        place: ListPosition,
        limit: u32,
    ) -> Result<Page> {
        self.check_in_feed(place).await?;
        let listed = with_times(self.store.ended_after(place.position, limit + 1).await?);
        let item = move |game: &Replayed<'_>| match of {
            FeedOf::Records => Some(written(&game.record(Disclosure::Ended))),
            FeedOf::Results => Some(written(&game.result())),
        };
        let if_damaged = |id| match of {
            FeedOf::Records => Some(written(&damaged_record(id))),
            FeedOf::Results => Some(written(&damaged_result(id))),
        };
        self.page(permit, listed, place, limit, item, if_damaged).await
    }

    /// Going on from a place in another history would pass games by, in silence.
    async fn check_in_feed(&self, place: ListPosition) -> Result<()> {
        let belongs = match self.store.ended_at(place.position).await? {
            Some(stored) => place.time.is_none_or(|time| time == stored),
            // The game may have been deleted.
            None => place.position <= self.store.last_position().await?,
        };
        let detail = "is from another database, or from later than the backup that this one was \
                      restored from; go back to an earlier cursor, or leave it out";
        belongs.then_some(()).ok_or_else(|| GameError::Invalid(Error::request("cursor", detail)))
    }

    /// Games before `place`, newest first. A damaged game has no present to show, and is left out.
    pub async fn list(
        &self,
        permit: &Permit,
        filter: Filter,
        place: ListPosition,
        limit: u32,
    ) -> Result<Page> {
        let (status, mut is_partial) = (filter.status, false);
        let listed = match filter {
            Filter { reference, level: None, status: None, since: None, until: None } => {
                let listed =
                    self.store.created_before(place.position, limit + 1, reference).await?;
                listed
                    .into_iter()
                    .map(|Listed { position, id }| (ListPosition::at(position), id))
                    .collect()
            }
            _ => {
                let start = (place.position == i64::MAX).then_some(Time(i64::MAX));
                let time = place.time.or(start).ok_or_else(|| {
                    GameError::Invalid(Error::request(
                        "cursor",
                        "is from a list with other filters; leave it out",
                    ))
                })?;
                // Only a node of this format stores a game of the catalogue.
                if filter.level.is_none() {
                    let marks = self.store.watermarks().await?;
                    is_partial = marks.upgrading || marks.unlisted > 0;
                }
                with_times(self.store.search(&filter, (time, place.position), limit + 1).await?)
            }
        };
        let now = self.store.now();
        // A game may have moved on since it was found.
        let item = move |Replayed { stored, live, .. }: &Replayed<'_>| {
            let is_wanted = status.is_none_or(|status| status == live.game.status());
            is_wanted.then(|| written(&live.view(stored.head.id).seen_at(now)))
        };
        Ok(Page { is_partial, ..self.page(permit, listed, place, limit, item, |_| None).await? })
    }

    async fn page(
        &self,
        permit: &Permit,
        mut listed: Vec<(ListPosition, Uuid)>,
        place: ListPosition,
        limit: u32,
        item: impl Fn(&Replayed<'_>) -> Option<Written> + Copy + Send + Sync + 'static,
        if_damaged: impl Fn(Uuid) -> Option<Written>,
    ) -> Result<Page> {
        permit.share().check_room_for_long_answer()?;
        let has_more = listed.len() > limit as usize;
        let mut page = Page { items: Vec::new(), next: place, has_more, is_partial: false };
        listed.truncate(limit as usize);
        let read = |(place, id)| async move {
            let entry = move |game: Replayed<'_>| {
                Ok(Entry { item: item(&game), work: game.live.game.state.work() })
            };
            (place, id, async { self.read_whole(permit, self.head(id).await?, entry).await }.await)
        };
        let mut entries = stream::iter(listed).map(read).buffered(READ_AHEAD);
        let (mut work, mut bytes, mut has_moved) = (0, 0, false);
        while let Some((place, id, entry)) = entries.next().await {
            let entry = match entry {
                Ok(entry) => entry,
                Err(GameError::NotFound) => Entry { item: None, work: 0 },
                Err(GameError::Damaged(_)) => Entry { item: if_damaged(id), work: 0 },
                // The page stops short of it, so that the cursor cannot pass it by.
                Err(GameError::FromNewerRelease) if !page.items.is_empty() => {
                    page.has_more = true;
                    break;
                }
                Err(error) => return Err(error),
            };
            work += entry.work;
            bytes += entry.item.as_ref().map_or(0, |item| item.get().len());
            if (work > PAGE_WORK || bytes > PAGE_BYTES) && has_moved {
                page.has_more = true;
                break;
            }
            has_moved |= entry.work > 0 || entry.item.is_some();
            page.items.extend(entry.item);
            page.next = place;
        }
        Ok(page)
    }
}

fn with_times(listed: Vec<(Time, Listed)>) -> Vec<(ListPosition, Uuid)> {
    let place = |(time, Listed { position, id })| (ListPosition { position, time: Some(time) }, id);
    listed.into_iter().map(place).collect()
}
