//! The map of live games, bounded in bytes.
//!
//! A game has at most one slot, and a slot that anyone holds is never evicted. So whoever has locked
//! a slot is the only one on this node at work on that game.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize};
use std::time::Duration;

use tokio::sync::{Mutex, MutexGuard, RwLock};
use tokio::time::timeout;
use uuid::Uuid;

use super::live::Live;
use crate::server::admission::Busy;
use crate::server::error::Result;
use crate::server::metrics::METRICS;

/// How many slots one insertion may look at to make room, which bounds its time under the lock.
const MAX_EVICTION_STEPS: usize = 64;
/// The longest wait for a slot. While storage stalls, the retries for one game would otherwise queue without end.
const MAX_WAIT: Duration = Duration::from_secs(10);
/// A slot, its reference counts, and its share of the map and the queue when they are half full.
const SLOT_BYTES: usize =
    size_of::<Slot>() + 16 + 2 * (size_of::<(Uuid, Arc<Slot>)>() + size_of::<Uuid>());

#[derive(Default)]
pub struct Slot {
    /// Empty until the game is loaded, and whenever what is stored is in doubt.
    live: Mutex<Option<Live>>,
    /// What `live` holds on the heap.
    extra_bytes: AtomicU32,
    used_lately: AtomicBool,
}

#[derive(Default)]
struct Slots {
    by_id: HashMap<Uuid, Arc<Slot>>,
    /// Every key of `by_id`, in the order in which eviction looks at them.
    queue: VecDeque<Uuid>,
}

pub struct Cache {
    /// Nothing awaits while it holds this.
    slots: RwLock<Slots>,
    bytes: AtomicUsize,
    max_bytes: usize,
}

impl Cache {
    pub fn new(max_bytes: usize) -> Self {
        Self { slots: RwLock::default(), bytes: AtomicUsize::new(0), max_bytes }
    }

    pub async fn slot(&self, id: Uuid) -> Option<Arc<Slot>> {
        let slot = Arc::clone(self.slots.read().await.by_id.get(&id)?);
        slot.used_lately.store(true, Relaxed);
        Some(slot)
    }

    pub async fn slot_or_new(&self, id: Uuid) -> Arc<Slot> {
        let mut slots = self.slots.write().await;
        if let Some(slot) = slots.by_id.get(&id) {
            return Arc::clone(slot);
        }
        self.account(SLOT_BYTES, 0);
        self.make_room(&mut slots);
        let slot = Arc::new(Slot::default());
        slots.by_id.insert(id, Arc::clone(&slot));
        slots.queue.push_back(id);
        slot
    }

    pub async fn hold<'a>(&'a self, slot: &'a Slot) -> Result<Held<'a>> {
        let live = timeout(MAX_WAIT, slot.live.lock()).await.map_err(|_| Busy::Node)?;
        Ok(Held { cache: self, slot, live })
    }

    /// Evicts the oldest slots. One that was used lately gets a second chance, while there are steps to spare.
    fn make_room(&self, slots: &mut Slots) {
        for step in 0..MAX_EVICTION_STEPS {
            if self.bytes.load(Relaxed) <= self.max_bytes {
                return;
            }
            let Some(id) = slots.queue.pop_front() else { return };
            let Some(slot) = slots.by_id.get_mut(&id) else { continue };
            let spared = slot.used_lately.swap(false, Relaxed) && step < MAX_EVICTION_STEPS / 2;
            match Arc::get_mut(slot) {
                Some(idle) if !spared => {
                    METRICS.live_games.dec_by(idle.live.get_mut().is_some().into());
                    self.account(0, SLOT_BYTES + *idle.extra_bytes.get_mut() as usize);
                    slots.by_id.remove(&id);
                }
                _ => slots.queue.push_back(id),
            }
        }
    }

    fn account(&self, added: usize, freed: usize) {
        let change = added.wrapping_sub(freed);
        self.bytes.fetch_add(change, Relaxed);
        METRICS.cache_bytes.inc_by(change as isize as i64);
    }
}

/// A locked slot.
pub struct Held<'a> {
    cache: &'a Cache,
    slot: &'a Slot,
    live: MutexGuard<'a, Option<Live>>,
}

impl Held<'_> {
    pub fn get(&self) -> Option<&Live> {
        self.live.as_ref()
    }

    pub fn set(&mut self, mut live: Option<Live>) {
        if let Some(live) = &mut live {
            live.game.shrink();
        }
        let bytes = live.as_ref().map_or(0, Live::heap_bytes);
        let before = self.slot.extra_bytes.swap(bytes as u32, Relaxed) as usize;
        // A turn changes neither figure, and need not touch what all threads share.
        if bytes != before {
            self.cache.account(bytes, before);
            METRICS.live_games.inc_by(i64::from(live.is_some()) - i64::from(self.live.is_some()));
        }
        *self.live = live;
    }
}
