//! Deleting the rows that packing has left behind on SQLite.

use std::time::{Duration, Instant};

use tokio::sync::Notify;

use super::sweep::report;
use crate::server::error::Result;
use crate::server::metrics::METRICS;
use crate::server::store::{Leftover, PAGES_A_COMMIT, Store};

const MOVES_A_PASS: u32 = 1 << 17;
const SHORTEST_PAUSE: Duration = Duration::from_millis(100);
/// Also the pause after an error.
const LONGEST_PAUSE: Duration = Duration::from_secs(5);

pub async fn run(store: &Store, rows_left: &Notify) {
    while !store.is_shared() {
        let pause = pass(store, rows_left).await;
        tokio::time::sleep(pause.as_ref().map_or(LONGEST_PAUSE, |&pause| pause)).await;
        report("leftovers", pause.map(drop));
    }
}

/// Returns how long to pause. The longer the pause, the more moves go with each page that is written.
async fn pass(store: &Store, rows_left: &Notify) -> Result<Duration> {
    let began = Instant::now();
    let moves = store.leftovers(MOVES_A_PASS).await?;
    if moves.is_empty() {
        rows_left.notified().await;
        return Ok(SHORTEST_PAUSE);
    }
    let is_behind = moves.len() >= MOVES_A_PASS as usize;
    let pages = if is_behind { 8 * PAGES_A_COMMIT } else { PAGES_A_COMMIT };
    let mut rest = &moves[..];
    while !rest.is_empty() {
        let count = rest.chunk_by(Leftover::shares_a_page).take(pages).map(<[_]>::len).sum();
        let (some, others) = rest.split_at(count);
        store.delete_leftovers(some).await?;
        METRICS.packed_games.inc_by(some.iter().filter(|one| one.is_last).count() as u64);
        rest = others;
    }
    let pause = (4 * began.elapsed()).clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
    Ok(if is_behind { Duration::ZERO } else { pause })
}
