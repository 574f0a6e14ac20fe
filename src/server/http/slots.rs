//! Connection slots: a cap on connections, under which those that only wait for their clients give way.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio_util::sync::CancellationToken;

use crate::server::admission::lane::lock;

/// Spare slots, in which connections past the cap stay until they have sent a request.
pub const SPARE_SLOTS: usize = 128;
/// How long a client has to read an answer and ask again before its connection can lose its slot.
const GRACE: Duration = Duration::from_secs(1);

/// When a connection may be closed to make room for another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum GivesWay {
    From(Instant),
    Never,
}

/// The number tells apart connections with the same time.
type Key = (GivesWay, u64);

struct Pool {
    capacity: usize,
    /// The idlest comes first. Cancelling its token closes a connection.
    taken: Mutex<BTreeMap<Key, CancellationToken>>,
}

impl Pool {
    /// Takes a free slot, or else closes the idlest connection, if that has been idle for `least_idle`.
    fn take(&self, key: Key, closed: &CancellationToken, least_idle: Duration) -> bool {
        let mut taken = lock(&self.taken);
        if taken.len() >= self.capacity {
            let is_idle = |key: &Key| matches!(key.0, GivesWay::From(at) if at + least_idle <= Instant::now());
            let Some(idlest) = taken.first_entry().filter(|entry| is_idle(entry.key())) else {
                return false;
            };
            idlest.remove().cancel();
        }
        taken.insert(key, closed.clone());
        true
    }
}

pub struct Slots {
    regular: Pool,
    spare: Pool,
    next_number: AtomicU64,
}

impl Slots {
    pub fn new(capacity: usize) -> Arc<Self> {
        let [regular, spare] =
            [capacity, SPARE_SLOTS].map(|capacity| Pool { capacity, taken: Mutex::default() });
        Arc::new(Self { regular, spare, next_number: AtomicU64::new(0) })
    }

    /// A slot for a new connection. Having sent nothing yet, it displaces a regular connection only
    /// if that has been idle for `least_idle`.
    pub fn take(self: &Arc<Self>, least_idle: Duration) -> Option<Arc<Slot>> {
        let number = self.next_number.fetch_add(1, Ordering::Relaxed);
        let (key, displaced) = ((GivesWay::From(Instant::now()), number), CancellationToken::new());
        let is_regular = self.regular.take(key, &displaced, least_idle);
        let place = Mutex::new(Place { is_regular, key });
        (is_regular || self.spare.take(key, &displaced, Duration::ZERO))
            .then(|| Arc::new(Slot { slots: Arc::clone(self), place, displaced }))
    }

    fn pool(&self, place: &Place) -> &Pool {
        if place.is_regular { &self.regular } else { &self.spare }
    }
}

/// One connection's slot, which is free again once this is dropped.
pub struct Slot {
    slots: Arc<Slots>,
    place: Mutex<Place>,
    /// Cancelled when another connection has taken the slot.
    pub displaced: CancellationToken,
}

struct Place {
    is_regular: bool,
    key: Key,
}

impl Slot {
    /// The server is at work for this connection, which therefore keeps its slot.
    pub fn set_busy(&self) {
        self.set(GivesWay::Never);
    }

    /// The connection waits for its client, or for news. In a spare slot it gives way at once.
    pub fn set_idle(&self) {
        let grace = if self.is_regular() { GRACE } else { Duration::ZERO };
        self.set(GivesWay::From(Instant::now() + grace));
    }

    fn set(&self, gives_way: GivesWay) {
        let mut place = lock(&self.place);
        let mut taken = lock(&self.slots.pool(&place).taken);
        let token = taken.remove(&place.key);
        place.key.0 = gives_way;
        taken.extend(token.map(|token| (place.key, token)));
    }

    pub fn is_regular(&self) -> bool {
        lock(&self.place).is_regular
    }

    /// Moves from a spare slot to a regular one, unless every regular connection is at work.
    pub fn make_regular(&self) -> bool {
        let mut place = lock(&self.place);
        if !place.is_regular && self.slots.regular.take(place.key, &self.displaced, Duration::ZERO)
        {
            lock(&self.slots.spare.taken).remove(&place.key);
            place.is_regular = true;
        }
        place.is_regular
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        let place = lock(&self.place);
        lock(&self.slots.pool(&place).taken).remove(&place.key);
    }
}
