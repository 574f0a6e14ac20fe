//! Each caller's share of a node. `docs/overload.md` has the rules.
//!
//! Whatever callers compete for is reached through a [`Share`]: memory and places in a queue as a
//! [`Charge`], and time in a lane with a [`Permit`]. A share belongs to the caller, however many games
//! it asks about. Each topic has a part of that share, so that one cannot starve the caller's others.

mod budget;
pub mod lane;
mod permit;

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, Weak};

use tokio::sync::Semaphore;
use uuid::Uuid;

pub use budget::{Charge, MAX_UNCOUNTED_BYTES, Resource};
pub use permit::Permit;

use self::budget::PerResource;
use self::lane::{Lane, cores, lock};

/// Who is asking.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Client {
    /// The token of this game or pass.
    Token(Uuid),
    /// Whoever watches this game. They have a share apart from its player's.
    Watcher(Uuid),
    Address(IpAddr),
    Backend,
    Designer,
    Auditor,
    /// The node itself.
    Sweeper,
}

impl Client {
    /// A whole IPv6 /64 is one client, since one subscriber has all of it.
    pub fn at(address: IpAddr) -> Self {
        Self::Address(match address {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        })
    }
}

/// What a caller is asking about. Its requests wait only behind those on the same topic.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Topic {
    Game(Uuid),
    /// Changes that are cheap, and gain from sharing a commit: creates and sweeps.
    Upkeep,
    Lists,
    /// Replays and analyses.
    Checks,
    Screenings,
    Simulations,
}

/// No topic stands for the caller's whole share.
type Owner = (Client, Option<Topic>);

/// Why a request cannot be taken on now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Busy {
    Node,
    /// The caller has had its share of this.
    Caller(Resource),
}

/// All that a node has to share.
pub struct Shares {
    /// Only the shares that are in use.
    by_owner: Mutex<HashMap<Owner, Weak<Share>>>,
    cores: usize,
    limits: PerResource<AtomicUsize>,
    taken: PerResource<AtomicUsize>,
    /// A caller's play and its reading take turns apart, so that its own reads do not delay its moves.
    games_lane: Lane<(Client, Resource)>,
    /// A posted record cannot be cut into slices, so checks have their own threads and hold up no swap.
    checks_lane: Lane<(Client, Resource)>,
}

pub struct Share {
    node: Arc<Shares>,
    owner: Owner,
    /// The caller's whole share, which is charged for whatever this topic holds.
    whole: Option<Arc<Share>>,
    held: PerResource<AtomicUsize>,
    turns: Semaphore,
    /// Reads of the past take turns of their own, so that a game's spectators do not delay its player.
    history_turns: Semaphore,
}

impl Shares {
    pub fn new(max_requests: usize) -> Arc<Self> {
        let cores = cores();
        Arc::new(Self {
            by_owner: Mutex::default(),
            cores,
            limits: Resource::ALL.map(|resource| resource.limit(max_requests).into()),
            taken: Default::default(),
            games_lane: Lane::new(2 * cores),
            checks_lane: Lane::new(cores.div_ceil(2)),
        })
    }

    pub fn set_limit(&self, resource: Resource, limit: usize) {
        self.limits[resource as usize].store(limit, Relaxed);
    }

    pub fn of(self: &Arc<Self>, client: Client, topic: Topic) -> Arc<Share> {
        // A token has one topic, its game or pass, which is therefore its whole share.
        let whole = (!matches!(client, Client::Token(_) | Client::Watcher(_)))
            .then(|| self.find((client, None), &None));
        self.find((client, Some(topic)), &whole)
    }

    fn find(self: &Arc<Self>, owner: Owner, whole: &Option<Arc<Share>>) -> Arc<Share> {
        let mut by_owner = lock(&self.by_owner);
        let known = by_owner.entry(owner).or_default();
        known.upgrade().unwrap_or_else(|| {
            let at_once = match owner.1 {
                Some(Topic::Game(_)) => 1,
                Some(Topic::Upkeep) => 512,
                Some(_) => self.cores.max(2),
                // Only reads of the past take these, since they can be about any number of games.
                None => self.cores.max(16),
            };
            let share = Arc::new(Share {
                node: Arc::clone(self),
                owner,
                whole: whole.clone(),
                held: Default::default(),
                turns: Semaphore::new(at_once),
                history_turns: Semaphore::new(at_once),
            });
            *known = Arc::downgrade(&share);
            share
        })
    }
}

impl Share {
    pub fn client(&self) -> Client {
        self.owner.0
    }

    /// The same caller's share for another topic.
    pub fn about(&self, topic: Topic) -> Arc<Self> {
        self.node.of(self.client(), topic)
    }

    fn is_of_a_game(&self) -> bool {
        matches!(self.owner.1, Some(Topic::Game(_)))
    }

    fn with_whole(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(self.whole.as_deref())
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        let mut by_owner = lock(&self.node.by_owner);
        // A new request may have put a new share in this one's place already.
        if by_owner.get(&self.owner).is_some_and(|known| known.strong_count() == 0) {
            by_owner.remove(&self.owner);
        }
    }
}
