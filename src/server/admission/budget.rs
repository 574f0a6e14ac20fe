//! Budgets of memory and of places in a queue.
//!
//! A share is measured against what is still free, not against the whole. So it shrinks as a node
//! fills, and however many callers are greedy, room is left for one that asks for less.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::{Busy, Share};
use crate::server::metrics::METRICS;

/// A socket takes an answer of up to this length at once, so such an answer is never charged or refused.
pub const MAX_UNCOUNTED_BYTES: usize = 16 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Resource {
    /// Requests for games, in progress or queued.
    Play,
    /// Requests for the past. They have a queue of their own, so that they never keep play out.
    History,
    /// The connections of requests that wait for news.
    Waits,
    /// Bytes of small bodies, while they arrive.
    Bodies,
    /// Bytes of replays and analyses that arrive, wait or run.
    Checks,
    /// Bytes of long answers, from when they are made until they have been sent.
    Unsent,
}

pub(super) type PerResource<T> = [T; Resource::ALL.len()];

impl Resource {
    pub(super) const ALL: [Self; 6] =
        [Self::Play, Self::History, Self::Waits, Self::Bodies, Self::Checks, Self::Unsent];

    pub(super) fn limit(self, max_requests: usize) -> usize {
        match self {
            Self::Play | Self::History | Self::Waits => max_requests,
            Self::Bodies => 64 << 20,
            Self::Checks => 128 << 20,
            Self::Unsent => 256 << 20,
        }
    }

    /// One game's caller may hold one part in this many of what is free. Any other share may hold as
    /// much as is free.
    fn part_for_a_game(self) -> usize {
        // A game has one player, and may have a crowd of spectators.
        if matches!(self, Self::History | Self::Waits) { 6 } else { 32 }
    }
}

impl Share {
    /// Starts a charge, at 0.
    pub fn charge(self: &Arc<Self>, resource: Resource) -> Charge {
        Charge { share: Arc::clone(self), resource, amount: 0 }
    }

    fn free(&self, resource: Resource) -> usize {
        let taken = self.node.taken[resource as usize].load(Relaxed);
        self.node.limits[resource as usize].load(Relaxed).saturating_sub(taken)
    }

    /// Fails if this share is full already.
    pub(super) fn check(&self, resource: Resource) -> Result<(), Busy> {
        let part = if self.is_of_a_game() { resource.part_for_a_game() } else { 1 };
        if self.held[resource as usize].load(Relaxed) * part > self.free(resource) {
            return Err(Busy::Caller(resource));
        }
        Ok(())
    }
}

/// Some of a resource, which a share holds until this is dropped.
pub struct Charge {
    pub(super) share: Arc<Share>,
    pub(super) resource: Resource,
    amount: usize,
}

impl Charge {
    /// Grows to at least `amount`, or fails at once. It takes no more than it leaves, so a node that
    /// is filling up refuses the largest requests first.
    pub fn widen(&mut self, amount: usize) -> Result<(), Busy> {
        if amount <= self.amount {
            return Ok(());
        }
        self.share.with_whole().try_for_each(|share| share.check(self.resource))?;
        if amount - self.amount > self.share.free(self.resource).div_ceil(2) {
            return Err(Busy::Node);
        }
        self.set(amount);
        Ok(())
    }

    /// Charges for what exists already and cannot be refused, whatever the limit.
    pub fn set(&mut self, amount: usize) {
        let change = amount.wrapping_sub(std::mem::replace(&mut self.amount, amount));
        if change == 0 {
            return;
        }
        let accounts = self.share.with_whole().map(|share| &share.held);
        for account in accounts.chain([&self.share.node.taken]) {
            account[self.resource as usize].fetch_add(change, Relaxed);
        }
        match self.resource {
            Resource::Checks => METRICS.replay_bytes.inc_by(change as isize as i64),
            Resource::Unsent => METRICS.unsent_bytes.inc_by(change as isize as i64),
            _ => 0,
        };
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
    assert!(super::lock(&node.by_owner).is_empty());
}
