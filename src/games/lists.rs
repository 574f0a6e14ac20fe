//! Pages of games and of records. They read storage, and leave the cache to those who play.

use futures_util::{StreamExt, stream};
use uuid::Uuid;

use super::history::{Stored, damaged_record};
use super::{Disclosure, GameError, GameView, Games, PAGE_BYTES, Result};
use crate::store::{Listed, Time};
use crate::wire::Error;
use crate::wire::json;
use crate::wire::record::Record;

/// The replaying that one request may cause, in cells stepped, unless it is for a single game.
/// `POST /replays/batch` has the same budget, so it takes any page of the feed.
pub const PAGE_WORK: u64 = 1 << 25;
/// How many games of a page are read at once.
const READ_AHEAD: usize = 4;

#[derive(Clone, Copy)]
pub struct Place {
    pub position: i64,
    /// In the feed: when the game there ended. A restored database gives its positions out again.
    pub ended_at: Option<Time>,
}

impl Place {
    pub fn at(position: i64) -> Self {
        Self { position, ended_at: None }
    }
}

pub struct Page<T> {
    pub items: Vec<T>,
    /// Where the next page starts.
    pub next: Place,
    pub has_more: bool,
    /// About the length of the items' JSON.
    pub bytes: usize,
}

struct Entry<T> {
    item: T,
    work: u64,
    bytes: usize,
}

impl Games {
    /// Ended games after `place`, in the order in which they ended.
    pub async fn feed(&self, place: Place, limit: u32) -> Result<Page<Record>> {
        let _admitted = self.admit_to_history()?;
        self.check_in_feed(place).await?;
        let listed = self.store.ended_after(place.position, limit + 1).await?;
        let entry = |_, stored: &Stored| {
            let live = stored.present()?;
            let item = stored.record(&live, Disclosure::Ended);
            Ok(Entry { work: live.game.state.work(), bytes: json::write(&item).len(), item })
        };
        let mut page =
            self.page(listed, place, limit, entry, |id| Some(damaged_record(id))).await?;
        if page.next.position != place.position {
            page.next.ended_at = self.store.ended_at(page.next.position).await?;
        }
        Ok(page)
    }

    /// Going on from a place in another history would pass games by, in silence.
    async fn check_in_feed(&self, place: Place) -> Result<()> {
        let belongs = match self.store.ended_at(place.position).await? {
            Some(stored) => place.ended_at.is_none_or(|time| time == stored),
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
        reference: Option<String>,
        place: Place,
        limit: u32,
    ) -> Result<Page<GameView>> {
        let _admitted = self.admit_to_history()?;
        let listed = self.store.created_before(place.position, limit + 1, reference).await?;
        let entry = |id, stored: &Stored| {
            let live = stored.present()?;
            let item = live.view(id);
            Ok(Entry { work: live.game.state.work(), bytes: item.most_bytes(), item })
        };
        self.page(listed, place, limit, entry, |_| None).await
    }

    async fn page<T: Send + 'static>(
        &self,
        mut listed: Vec<Listed>,
        place: Place,
        limit: u32,
        entry: fn(Uuid, &Stored) -> Result<Entry<T>>,
        if_damaged: fn(Uuid) -> Option<T>,
    ) -> Result<Page<T>> {
        let mut page = Page {
            items: Vec::new(),
            next: place,
            has_more: listed.len() > limit as usize,
            bytes: 0,
        };
        listed.truncate(limit as usize);
        let read = |Listed { position, id }| async move {
            let entry = async {
                let head = self.head(id).await?;
                self.replay(&self.history_lane, head, head.turn, move |stored| entry(id, stored))
                    .await
            };
            (position, id, entry.await)
        };
        let mut entries = stream::iter(listed).map(read).buffered(READ_AHEAD);
        let mut work = 0;
        while let Some((position, id, entry)) = entries.next().await {
            let entry = match entry {
                Ok(entry) => Some(entry),
                Err(GameError::NotFound) => None,
                Err(GameError::Damaged(_)) => {
                    if_damaged(id).map(|item| Entry { item, work: 0, bytes: 0 })
                }
                // The page stops short of it, so that the cursor cannot pass it by.
                Err(GameError::FromNewerRelease) if !page.items.is_empty() => {
                    page.has_more = true;
                    break;
                }
                Err(error) => return Err(error),
            };
            if let Some(entry) = entry {
                (work, page.bytes) = (work + entry.work, page.bytes + entry.bytes);
                if (work > PAGE_WORK || page.bytes > PAGE_BYTES) && !page.items.is_empty() {
                    page.has_more = true;
                    break;
                }
                page.items.push(entry.item);
            }
            page.next = Place::at(position);
        }
        Ok(page)
    }
}
