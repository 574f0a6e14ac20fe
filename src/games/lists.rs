//! Pages of games and of records. They read storage, and leave the cache to those who play.

use futures_util::{StreamExt, stream};
use uuid::Uuid;

use super::history::{Stored, damaged_record};
use super::{Disclosure, GameError, GameView, Games, Result};
use crate::record::json;
use crate::record::written::Record;
use crate::store::Listed;

/// The replaying that one request may cause, in cells stepped, unless it is for a single game.
/// `POST /replays/batch` has the same budget, so it takes any page of the feed.
pub const PAGE_WORK: u64 = 1 << 25;
/// Half of what the replay routes take, which leaves room for a reader to write a page out again.
const PAGE_BYTES: usize = 4 << 20;
/// How many games of a page are read at once.
const READ_AHEAD: usize = 4;

pub struct Page<T> {
    pub items: Vec<T>,
    /// Where the next page starts.
    pub position: i64,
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
    /// Ended games after `position`, in the order in which they ended.
    pub async fn feed(&self, position: i64, limit: u32) -> Result<Page<Record>> {
        let _admitted = self.admit_to_history()?;
        let listed = self.store.ended_after(position, limit + 1).await?;
        let entry = |_, stored: &Stored| {
            let live = stored.present()?;
            let item = stored.record(&live, Disclosure::Ended);
            Ok(Entry { work: live.game.state.work(), bytes: json::write(&item).len(), item })
        };
        self.page(listed, position, limit, entry, |id| Some(damaged_record(id))).await
    }

    /// Games before `position`, newest first. A damaged game has no present to show, and is left out.
    pub async fn list(
        &self,
        reference: Option<String>,
        position: i64,
        limit: u32,
    ) -> Result<Page<GameView>> {
        let _admitted = self.admit_to_history()?;
        let listed = self.store.created_before(position, limit + 1, reference).await?;
        let entry = |id, stored: &Stored| {
            let live = stored.present()?;
            let item = live.view(id);
            Ok(Entry { work: live.game.state.work(), bytes: item.most_bytes(), item })
        };
        self.page(listed, position, limit, entry, |_| None).await
    }

    async fn page<T: Send + 'static>(
        &self,
        mut listed: Vec<Listed>,
        position: i64,
        limit: u32,
        entry: fn(Uuid, &Stored) -> Result<Entry<T>>,
        if_damaged: fn(Uuid) -> Option<T>,
    ) -> Result<Page<T>> {
        let mut page =
            Page { items: Vec::new(), position, has_more: listed.len() > limit as usize, bytes: 0 };
        listed.truncate(limit as usize);
        let read = |Listed { position, id }| async move {
            let entry = async {
                let head = self.head(id).await?;
                self.replay(&self.history_lane, id, head, head.turn, move |stored| {
                    entry(id, stored)
                })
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
            page.position = position;
        }
        Ok(page)
    }
}
