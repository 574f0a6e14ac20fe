//! Pages of games and of records. They read storage, and leave the cache to those who play.

use futures_util::{StreamExt, stream};
use uuid::Uuid;

use super::history::damaged_record;
use super::live::Live;
use super::replay::{Span, Stored};
use super::{Disclosure, GameError, Games, PAGE_BYTES, Result, Written, written};
use crate::share::Ticket;
use crate::store::{Listed, Time};
use crate::wire::Error;

/// The replaying that one request may cause, in cells stepped, unless it is for a single game.
/// `POST /replays/batch` has the same budget, so it takes any page of the feed.
pub const PAGE_WORK: u64 = 1 << 25;
/// How many games of a page are read at once.
const READ_AHEAD: usize = 4;

#[derive(Clone, Copy)]
pub struct ListPosition {
    pub position: i64,
    /// In the feed: when the game there ended. A restored database gives its positions out again.
    pub ended_at: Option<Time>,
}

impl ListPosition {
    pub fn at(position: i64) -> Self {
        Self { position, ended_at: None }
    }
}

pub struct Page {
    pub items: Vec<Written>,
    /// Where the next page starts.
    pub next: ListPosition,
    pub has_more: bool,
}

struct Entry {
    item: Written,
    work: u64,
}

impl Games {
    /// Ended games after `place`, in the order in which they ended.
    pub async fn feed(&self, ticket: &Ticket, place: ListPosition, limit: u32) -> Result<Page> {
        self.check_in_feed(place).await?;
        let listed = self.store.ended_after(place.position, limit + 1).await?;
        let item = |stored: &Stored, live: &Live| written(&stored.record(live, Disclosure::Ended));
        let if_damaged = |id| Some(written(&damaged_record(id)));
        let mut page = self.page(ticket, listed, place, limit, item, if_damaged).await?;
        if page.next.position != place.position {
            page.next.ended_at = self.store.ended_at(page.next.position).await?;
        }
        Ok(page)
    }

    /// Going on from a place in another history would pass games by, in silence.
    async fn check_in_feed(&self, place: ListPosition) -> Result<()> {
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
        ticket: &Ticket,
        reference: Option<String>,
        place: ListPosition,
        limit: u32,
    ) -> Result<Page> {
        let listed = self.store.created_before(place.position, limit + 1, reference).await?;
        let now = self.store.now();
        let item =
            move |stored: &Stored, live: &Live| written(&live.view(stored.head.id).seen_at(now));
        self.page(ticket, listed, place, limit, item, |_| None).await
    }

    async fn page(
        &self,
        ticket: &Ticket,
        mut listed: Vec<Listed>,
        place: ListPosition,
        limit: u32,
        item: impl Fn(&Stored, &Live) -> Written + Copy + Send + Sync + 'static,
        if_damaged: fn(Uuid) -> Option<Written>,
    ) -> Result<Page> {
        ticket.share().check_room_for_long_answer()?;
        let mut page =
            Page { items: Vec::new(), next: place, has_more: listed.len() > limit as usize };
        listed.truncate(limit as usize);
        let read = |Listed { position, id }| async move {
            let entry = async {
                let span = Span::whole(self.head(id).await?);
                self.replay(ticket, &self.readings, span, move |stored, live| {
                    let entry = |live: Live| Entry {
                        item: item(stored, &live),
                        work: live.game.state.work(),
                    };
                    Ok(stored.towards_present(live)?.map(entry))
                })
                .await
            };
            (position, id, entry.await)
        };
        let mut entries = stream::iter(listed).map(read).buffered(READ_AHEAD);
        let (mut work, mut bytes) = (0, 0);
        while let Some((position, id, entry)) = entries.next().await {
            let entry = match entry {
                Ok(entry) => Some(entry),
                Err(GameError::NotFound) => None,
                Err(GameError::Damaged(_)) => if_damaged(id).map(|item| Entry { item, work: 0 }),
                // The page stops short of it, so that the cursor cannot pass it by.
                Err(GameError::FromNewerRelease) if !page.items.is_empty() => {
                    page.has_more = true;
                    break;
                }
                Err(error) => return Err(error),
            };
            if let Some(entry) = entry {
                (work, bytes) = (work + entry.work, bytes + entry.item.get().len());
                if (work > PAGE_WORK || bytes > PAGE_BYTES) && !page.items.is_empty() {
                    page.has_more = true;
                    break;
                }
                page.items.push(entry.item);
            }
            page.next = ListPosition::at(position);
        }
        Ok(page)
    }
}
