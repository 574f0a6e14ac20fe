//! Players who swap in the background while a test breaks something.

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::time::{Duration, Instant};

use tokio::task::JoinHandle;

use crate::helpers::{PATIENCE, eventually};
use crate::player::Player;
use crate::support::Client;

/// For each player. A game ends at turn 10,000.
const MAX_REQUESTS: u32 = 9_000;
const PAUSE: Duration = Duration::from_millis(1);
const PAUSE_AFTER_REFUSAL: Duration = Duration::from_millis(20);

pub struct Load {
    tally: Arc<Tally>,
    players: Vec<JoinHandle<Player>>,
}

#[derive(Default)]
struct Tally {
    acknowledged: AtomicU32,
    refused: AtomicU32,
    stopping: AtomicBool,
}

impl Load {
    /// Each swap goes to any of the nodes. It may get a 503 or no answer, but no other failure.
    pub fn start(players: Vec<Player>, nodes: &[Client]) -> Self {
        let tally = Arc::<Tally>::default();
        let spawn = |player| tokio::spawn(keep_playing(player, nodes.to_vec(), Arc::clone(&tally)));
        Self { players: players.into_iter().map(spawn).collect(), tally }
    }

    pub async fn wait_for_swaps(&self, more: u32) {
        self.wait_for(&self.tally.acknowledged, more).await;
    }

    pub async fn wait_for_refusals(&self, more: u32) {
        self.wait_for(&self.tally.refused, more).await;
    }

    async fn wait_for(&self, count: &AtomicU32, more: u32) {
        let wanted = count.load(SeqCst) + more;
        eventually("the players have had their answers", async || {
            assert!(!self.players.iter().all(JoinHandle::is_finished), "the players have stopped");
            count.load(SeqCst) >= wanted
        })
        .await;
    }

    pub async fn stop(self) -> Vec<Player> {
        self.tally.stopping.store(true, SeqCst);
        futures_util::future::try_join_all(self.players).await.unwrap()
    }
}

async fn keep_playing(mut player: Player, mut nodes: Vec<Client>, tally: Arc<Tally>) -> Player {
    let began = Instant::now();
    for _ in 0..MAX_REQUESTS {
        if nodes.is_empty() || tally.stopping.load(SeqCst) || began.elapsed() > PATIENCE {
            break;
        }
        let node = fastrand::usize(..nodes.len());
        match player.try_swap(&nodes[node], player.next_swap()).await {
            Ok(answer) if answer.status == 503 => {
                tally.refused.fetch_add(1, SeqCst);
                tokio::time::sleep(PAUSE_AFTER_REFUSAL).await;
            }
            Ok(answer) => {
                answer.ok();
                tally.acknowledged.fetch_add(1, SeqCst);
                tokio::time::sleep(PAUSE).await;
            }
            // Never again: the port of a dead node can pass to another test's server.
            Err(_) => drop(nodes.swap_remove(node)),
        }
    }
    player
}
