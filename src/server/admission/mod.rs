//! Each caller's share of a node. `docs/overload.md` has the rules.
//!
//! Whatever callers compete for is reached through a [`Share`]: memory and places in a queue as a
//! [`Charge`], and time in a lane with a [`Permit`].

mod budget;
pub mod lane;
mod permit;

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, Mutex, Weak};

use tokio::sync::Semaphore;
use uuid::Uuid;

pub use budget::{Charge, Resource};
pub use permit::Permit;

use self::budget::PerResource;
use self::lane::{Lane, cores, lock};

/// Who is asking.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Client {
    Token(Uuid),
    Address(IpAddr),
    Backend,
    Auditor,
    /// The node itself.
    Sweeper,
}

impl Client {
    /// One subscriber has a whole IPv6 /64.
    pub fn at(address: IpAddr) -> Self {
        Self::Address(match address {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        })
    }
}

/// What they are asking about. A backend that relays its players' moves has a share for each game.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Topic {
    Game(Uuid),
    /// Changes that are cheap, and gain from sharing a commit: creates and sweeps.
    Upkeep,
    Lists,
    /// Replays and analyses.
    Checks,
}

impl Topic {
    /// How many of one share's requests are worked on at once.
    fn at_once(self, cores: usize) -> usize {
        match self {
            Self::Game(_) => 1,
            Self::Upkeep => 512,
            Self::Lists | Self::Checks => cores.max(2),
        }
    }

    /// A share may grow until it holds one in this many of what is still free.
    fn part(self) -> usize {
        if matches!(self, Self::Game(_)) { 32 } else { 1 }
    }
}

type Owner = (Client, Topic);

/// Why a request cannot be taken on now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Busy {
    Node,
    /// The caller has had its share of this.
    Caller(Resource),
}

/// All that there is to share.
pub struct Shares {
    /// Only those that hold something.
    by_owner: Mutex<HashMap<Owner, Weak<Share>>>,
    cores: usize,
    limits: PerResource<usize>,
    taken: PerResource<AtomicUsize>,
    games_lane: Lane<Owner>,
    /// A check cannot be cut into slices, so it has threads of its own and never holds up a swap.
    checks_lane: Lane<Owner>,
}

pub struct Share {
    node: Arc<Shares>,
    owner: Owner,
    held: PerResource<AtomicUsize>,
    turns: Semaphore,
}

impl Shares {
    pub fn new(max_requests: usize) -> Arc<Self> {
        let cores = cores();
        Arc::new(Self {
            by_owner: Mutex::default(),
            cores,
            limits: Resource::ALL.map(|resource| resource.limit(max_requests)),
            taken: Default::default(),
            games_lane: Lane::new(2 * cores),
            checks_lane: Lane::new(cores.div_ceil(2)),
        })
    }

    pub fn of(self: &Arc<Self>, client: Client, topic: Topic) -> Arc<Share> {
        let mut by_owner = lock(&self.by_owner);
        let known = by_owner.entry((client, topic)).or_default();
        known.upgrade().unwrap_or_else(|| {
            let share = Arc::new(Share {
                node: Arc::clone(self),
                owner: (client, topic),
                held: Default::default(),
                turns: Semaphore::new(topic.at_once(self.cores)),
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

    fn topic(&self) -> Topic {
        self.owner.1
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        let mut by_owner = lock(&self.node.by_owner);
        // A new request may have put a new share in its place already.
        if by_owner.get(&self.owner).is_some_and(|known| known.strong_count() == 0) {
            by_owner.remove(&self.owner);
        }
    }
}
