//! Many more games than the cache holds.

use futures_util::future::join_all;
use serde_json::json;
use uuid::Uuid;

use crate::helpers::{backend, metric};
use crate::player::{Player, audit_all};
use crate::support::{Client, KEYS, Server};

const CACHE_BYTES: u64 = 1 << 20;
const AT_ONCE: usize = 16;

/// The heap and the stacks. The program's own pages come and go as the system pleases.
fn resident_bytes(server: &Server) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.pid())).unwrap();
    let size = status.lines().find_map(|line| line.strip_prefix("RssAnon:")).unwrap();
    size.trim_end_matches("kB").trim().parse::<u64>().unwrap() << 10
}

/// Games with long lists of refills, so that about a hundred fill the cache.
async fn heavy_players(client: &Client) -> Vec<Player> {
    let level = json!({"refills": "RGBYP".repeat(1000)});
    let join = async || Player::with(client, &level, &Uuid::new_v4().to_string()).await;
    join_all((0..AT_ONCE).map(|_| join())).await
}

async fn assert_within_its_size(client: &Client) {
    // Room is made before a game comes in, so the games in flight can be over.
    let bytes = metric(client, "cache_bytes").await;
    assert!(bytes <= CACHE_BYTES + CACHE_BYTES / 4, "the cache holds {bytes} bytes");
}

async fn read_all(client: &Client, players: &[Player]) {
    for players in players.chunks(AT_ONCE) {
        let read = players.iter().map(|player| async move {
            assert_eq!(client.get(&player.path("")).await.ok()["digest"], player.game.digest());
        });
        join_all(read).await;
    }
    assert_within_its_size(client).await;
}

#[tokio::test]
async fn sixty_times_more_games_than_the_cache_holds_leave_memory_flat_and_all_play() {
    let size = CACHE_BYTES.to_string();
    // Each of SQLite's readers has a cache of its own, which would take long to fill.
    let small = [("MATCH3_CACHE_SIZE", &*size), ("MATCH3_DATABASE_CONNECTIONS", "1")];
    let settings = [KEYS, &small, &[("MATCH3_LOG", "warn")]].concat();
    let server = Server::with(&settings);
    let client = backend(&server);
    let mut players = heavy_players(&client).await;
    let held = CACHE_BYTES * AT_ONCE as u64 / metric(&client, "cache_bytes").await;
    while players.len() < 60 * held as usize {
        players.extend(heavy_players(&client).await);
    }
    assert_within_its_size(&client).await;
    assert!(metric(&client, "live_games").await < 2 * held);

    for players in players.chunks_mut(AT_ONCE) {
        join_all(players.iter_mut().map(|player| player.play(&client, 1))).await;
    }
    assert_within_its_size(&client).await;
    assert!(metric(&client, "loads_total").await >= 50 * held);

    // Measured on reads, in a new process: the cache of SQLite's writer grows to 16 MiB.
    let server = server.crash_and_restart(&settings);
    let client = backend(&server);
    let (first, rest) = players.split_at(10 * held as usize);
    read_all(&client, first).await;
    let warm = resident_bytes(&server);
    read_all(&client, rest).await;
    let grown = resident_bytes(&server).saturating_sub(warm);
    // Keeping the rest would take fifty caches. The allocator's own heaps come and go by a few.
    assert!(grown < 15 * CACHE_BYTES, "it grew by {grown} bytes from {warm}");
    audit_all(&mut players[..AT_ONCE], &client).await;
}

#[tokio::test]
async fn a_cache_too_small_for_the_games_in_play_still_plays_them_all() {
    let server = Server::with(&[KEYS, &[("MATCH3_CACHE_SIZE", "1KiB")]].concat());
    let client = backend(&server);
    let mut players = Player::many(&client, AT_ONCE).await;
    for _ in 0..10 {
        players.push(Player::join(&client).await);
        audit_all(&mut players, &client).await;
    }
    assert!(metric(&client, "loads_total").await > 0);
}
