//! Telling those who wait that a game has changed, or that one has ended.

use std::collections::HashMap;
use std::sync::Mutex;

use tokio::sync::watch;
use uuid::Uuid;

use crate::server::admission::lane::lock;
use crate::server::metrics::METRICS;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Subject {
    Feed,
    Game(Uuid),
}

/// What storage was seen to hold: a game's version, or the end of the feed. `None` stands for any change.
type Seen = Option<i64>;

#[derive(Default)]
pub struct Notifier(Mutex<HashMap<Subject, watch::Sender<Seen>>>);

/// A watch hears only of changes that come after it is made, so make it before reading.
pub struct Watch<'a> {
    notifier: &'a Notifier,
    subject: Subject,
    /// `None` only while the watch is being dropped.
    seen: Option<watch::Receiver<Seen>>,
}

impl Notifier {
    pub fn watch(&self, subject: Subject) -> Watch<'_> {
        METRICS.waiting.inc();
        Watch {
            notifier: self,
            subject,
            seen: Some(lock(&self.0).entry(subject).or_default().subscribe()),
        }
    }

    /// All that is being watched.
    pub fn subjects(&self) -> Vec<Subject> {
        lock(&self.0).keys().copied().collect()
    }

    pub fn tell(&self, subject: Subject, seen: Seen) {
        if let Some(watchers) = lock(&self.0).get(&subject) {
            watchers
                .send_if_modified(|known| std::mem::replace(known, seen) != seen || seen.is_none());
        }
    }
}

impl Watch<'_> {
    /// Returns once storage may hold something other than `known`.
    pub async fn change_from(&mut self, known: i64) {
        while let Some(seen) = &mut self.seen
            && seen.changed().await.is_ok()
            && *seen.borrow_and_update() == Some(known)
        {}
    }
}

impl Drop for Watch<'_> {
    fn drop(&mut self) {
        METRICS.waiting.dec();
        let mut watched = lock(&self.notifier.0);
        self.seen = None;
        if watched.get(&self.subject).is_some_and(watch::Sender::is_closed) {
            watched.remove(&self.subject);
        }
    }
}
