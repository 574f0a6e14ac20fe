//! Budgets of memory and of places in a queue.
//!
//! A share is measured against what is still free, not against the whole. So it shrinks as a node
//! fills, and however many callers are greedy, room is left for one that holds nothing.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use prometheus_client::metrics::gauge::Gauge;

use super::{Busy, Share};
use crate::server::metrics::METRICS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resource {
    /// Requests for games, in progress or waiting.
    Play,
    /// Requests for the past. They have a queue of their own, so that they never keep play out.
    History,
    /// Bytes of small bodies, while they arrive.
    Bodies,
    /// Bytes of replays and analyses that arrive, wait or run.
    Checks,
    /// Bytes of long answers that have not been sent yet.
    Unsent,
}

pub(super) type PerResource<T> = [T; Resource::ALL.len()];

impl Resource {
    pub(super) const ALL: [Self; 5] =
        [Self::Play, Self::History, Self::Bodies, Self::Checks, Self::Unsent];

    pub(super) fn limit(self, max_requests: usize) -> usize {
        match self {
            Self::Play | Self::History => max_requests,
            Self::Bodies => 64 << 20,
            Self::Checks => 128 << 20,
            Self::Unsent => 256 << 20,
        }
    }

    fn gauge(self) -> Option<&'static Gauge> {
        match self {
            Self::Checks => Some(&METRICS.replay_bytes),
            Self::Unsent => Some(&METRICS.unsent_bytes),
            Self::Play | Self::History | Self::Bodies => None,
        }
    }
}

impl Share {
    /// Of nothing yet.
    pub fn charge(self: &Arc<Self>, resource: Resource) -> Charge {
        Charge { share: Arc::clone(self), resource, amount: 0 }
    }

    fn free(&self, resource: Resource) -> usize {
        let taken = self.node.taken[resource as usize].load(Relaxed);
        self.node.limits[resource as usize].saturating_sub(taken)
    }

    /// Fails if this caller holds its share already.
    pub(super) fn check_share(&self, resource: Resource) -> Result<(), Busy> {
        let held = self.held[resource as usize].load(Relaxed);
        if held * self.topic().part() > self.free(resource) {
            return Err(Busy::Caller(resource));
        }
        Ok(())
    }

    /// For work whose answer may be long. How long is known only when it is too late to refuse.
    pub fn check_room_for_long_answer(&self) -> Result<(), Busy> {
        if self.free(Resource::Unsent) == 0 { Err(Busy::Node) } else { Ok(()) }
    }
}

/// Some of a resource, which a share holds until this is dropped.
pub struct Charge {
    pub(super) share: Arc<Share>,
    resource: Resource,
    amount: usize,
}

impl Charge {
    /// Grows to at least `amount`, or fails at once.
    pub fn widen(&mut self, amount: usize) -> Result<(), Busy> {
        if amount <= self.amount {
            return Ok(());
        }
        self.share.check_share(self.resource)?;
        let taken = self.set(amount);
        if taken > self.share.node.limits[self.resource as usize] {
            Err(Busy::Node)
        } else {
            Ok(())
        }
    }

    /// For what exists already, whatever the limit. Returns what all callers now hold.
    pub fn set(&mut self, amount: usize) -> usize {
        let change = amount.wrapping_sub(std::mem::replace(&mut self.amount, amount));
        self.share.held[self.resource as usize].fetch_add(change, Relaxed);
        let before = self.share.node.taken[self.resource as usize].fetch_add(change, Relaxed);
        if let Some(gauge) = self.resource.gauge() {
            gauge.inc_by(change as isize as i64);
        }
        before.wrapping_add(change)
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.set(0);
    }
}

#[test]
fn greedy_callers_get_ever_less_and_leave_room_for_one_more() {
    use super::{Client, Shares, Topic};

    let node = Shares::new(4096);
    let take_all = |number: u128| {
        let game = uuid::Uuid::from_u128(number);
        let mut charge = node.of(Client::Token(game), Topic::Game(game)).charge(Resource::Play);
        let refusal = (1..).find_map(|amount| charge.widen(amount).err());
        assert_eq!(refusal, Some(Busy::Caller(Resource::Play)));
        charge
    };
    let greedy = Vec::from_iter((0..100).map(take_all));
    assert!(greedy[0].amount <= 4096 / 32 && greedy[99].amount < greedy[0].amount / 10);
    assert!(node.of(Client::Backend, Topic::Upkeep).charge(Resource::Play).widen(1).is_ok());
    drop(greedy);
    assert_eq!(node.taken[Resource::Play as usize].load(Relaxed), 0);
    assert!(crate::server::admission::lane::lock(&node.by_owner).is_empty());
}
