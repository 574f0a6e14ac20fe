//! Looking for other nodes' changes, in one task on behalf of all the requests that wait.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use crate::server::error::Result;
use crate::server::games::{Games, Subject};

const LOOK_EVERY: Duration = Duration::from_millis(100);
/// Looking takes at most one part in this many of a connection's time.
const PART_OF_THE_TIME: u32 = 20;
const GAMES_A_LOOK: usize = 1000;

/// Returns at once if there can be no other node.
pub async fn run(games: &Games) {
    let listen = async {
        loop {
            games.store.feed_has_grown().await;
            games.notifier.tell(Subject::Feed, None);
        }
    };
    let poll = async {
        loop {
            let began = Instant::now();
            // An outage is in the log already, and those who wait can do nothing about it.
            let took = look(games).await.map_or(Duration::ZERO, |()| began.elapsed());
            tokio::time::sleep((took * PART_OF_THE_TIME).clamp(LOOK_EVERY, 20 * LOOK_EVERY)).await;
        }
    };
    if games.store.is_shared() {
        tokio::join!(listen, poll);
    }
}

async fn look(Games { store, notifier, .. }: &Games) -> Result<()> {
    let mut watched = Vec::new();
    for subject in notifier.subjects() {
        match subject {
            Subject::Feed => notifier.tell(subject, Some(store.end_of_feed().await?)),
            Subject::Game(id) => watched.push(id),
        }
    }
    for ids in watched.chunks(GAMES_A_LOOK) {
        let versions: HashMap<_, _> = store.versions_of(ids).await?.into_iter().collect();
        for id in ids {
            notifier.tell(Subject::Game(*id), versions.get(id).map(|version| version.0));
        }
    }
    Ok(())
}
