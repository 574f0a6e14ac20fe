//! A cap on connections, under which those that wait for their clients give way.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use super::connection::Connection;
use crate::server::admission::lane::lock;

pub struct Room {
    capacity: usize,
    /// By address in memory.
    members: Mutex<HashMap<usize, Arc<Connection>>>,
}

fn key(connection: &Arc<Connection>) -> usize {
    Arc::as_ptr(connection).addr()
}

impl Room {
    pub fn new(capacity: usize) -> Self {
        Self { capacity, members: Mutex::default() }
    }

    /// Only if there is a free place.
    pub fn enter(&self, connection: &Arc<Connection>) -> bool {
        let mut members = lock(&self.members);
        members.len() < self.capacity
            && members.insert(key(connection), Arc::clone(connection)).is_none()
    }

    /// If need be, closes the connection that has been waiting longest for its client.
    pub fn push_in(&self, connection: &Arc<Connection>) -> bool {
        let mut members = lock(&self.members);
        if members.len() >= self.capacity {
            let waiting = members.iter().filter_map(|(&key, it)| Some((it.gives_way_at()?, key)));
            let idlest = waiting.min().filter(|&(at, _)| at <= Instant::now());
            let Some(idlest) = idlest.and_then(|(_, key)| members.remove(&key)) else {
                return false;
            };
            idlest.displaced.cancel();
        }
        members.insert(key(connection), Arc::clone(connection));
        true
    }

    pub fn leave(&self, connection: &Arc<Connection>) {
        lock(&self.members).remove(&key(connection));
    }
}
