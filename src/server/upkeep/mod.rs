//! The work that no request asks for. Every node may do it, since each change is conditional.

mod deadlines;
mod leftovers;
mod lifetimes;
mod other_nodes;
mod packing;
mod recovery;
mod sweep;

use std::sync::Arc;

use tokio::sync::Notify;

pub use lifetimes::Lifetimes;
pub use recovery::{Recovered, recover};

use super::games::Games;

/// Runs until it is dropped.
pub async fn run(games: Arc<Games>, lifetimes: Lifetimes) {
    let rows_left = Notify::new();
    tokio::join!(
        deadlines::run(&games),
        lifetimes::run(&games, lifetimes),
        packing::run(&games, lifetimes.pack_after, &rows_left),
        leftovers::run(&games.store, &rows_left),
        other_nodes::run(&games),
    );
}
