//! Telling those who wait that a game has changed, or that one has ended.
//!
//! This node's own changes are told at once. For other nodes', one task looks on behalf of all who wait.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio::sync::watch;
use uuid::Uuid;

use super::{Games, Result};
use crate::server::admission::lane::lock;
use crate::server::metrics::METRICS;

const LOOK_EVERY: Duration = Duration::from_millis(100);
/// Looking takes at most one part in this many of a connection's time.
const PART_OF_THE_TIME: u32 = 20;
const GAMES_A_LOOK: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Subject {
    Feed,
    Game(Uuid),
}

/// What storage was seen to hold: a game's version, or the end of the feed. Nothing is any change.
type Seen = Option<i64>;

#[derive(Default)]
pub struct Notifier(Mutex<HashMap<Subject, watch::Sender<Seen>>>);

/// Hears of every change from when it is made, so make it before reading.
pub struct Watch<'a> {
    notifier: &'a Notifier,
    subject: Subject,
    /// Taken only when it is dropped.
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

    pub(crate) fn tell(&self, subject: Subject, seen: Seen) {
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

impl Games {
    /// Runs until it is dropped, or returns at once if there can be no other node.
    pub(crate) async fn follow_other_nodes(self: &Arc<Self>) {
        let listen = async {
            loop {
                self.store.feed_has_grown().await;
                self.notifier.tell(Subject::Feed, None);
            }
        };
        let look = async {
            loop {
                let began = Instant::now();
                // An outage is in the log already, and those who wait can do nothing about it.
                let took = self.look_for_news().await.map_or(Duration::ZERO, |()| began.elapsed());
                tokio::time::sleep((took * PART_OF_THE_TIME).clamp(LOOK_EVERY, 20 * LOOK_EVERY))
                    .await;
            }
        };
        if self.store.is_shared() {
            tokio::join!(listen, look);
        }
    }

    async fn look_for_news(&self) -> Result<()> {
        let (subjects, mut games) =
            (Vec::from_iter(lock(&self.notifier.0).keys().copied()), Vec::new());
        for subject in subjects {
            match subject {
                Subject::Feed => self.notifier.tell(subject, Some(self.store.end_of_feed().await?)),
                Subject::Game(id) => games.push(id),
            }
        }
        for ids in games.chunks(GAMES_A_LOOK) {
            let versions: HashMap<_, _> = self.store.versions_of(ids).await?.into_iter().collect();
            for id in ids {
                self.notifier.tell(Subject::Game(*id), versions.get(id).map(|version| version.0));
            }
        }
        Ok(())
    }
}
