//! A restore or a failover takes the database back while the nodes keep what they have in memory.

use std::process::Command;

use serde_json::json;

use crate::cluster::program;
use crate::helpers::{run, two_nodes};
use crate::player::Player;
use crate::support::Database;

/// SQL that takes the database back to this moment, sequences and all.
fn snapshot(database: &Database) -> String {
    let dump = run(Command::new(program("pg_dump")).args(["--clean", "--inserts", &database.url]));
    // Those lines are for psql, which takes none among the statements of one command.
    dump.lines().filter(|line| !line.starts_with('\\')).collect::<Vec<_>>().join("\n")
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_node_that_is_ahead_of_the_database_goes_back_with_it() {
    let (servers, [node, _]) = two_nodes();
    let mut player = Player::join(&node).await;
    player.play(&node, 2).await;
    let (restore, mut rewound) = (snapshot(&servers[0].database()), player.clone());
    player.play(&node, 3).await;

    servers[0].database().execute(&restore);
    assert_eq!(player.send(&node).await.refused(409, "stale_turn")["turn"], 2);
    rewound.audit(&node).await;

    node.post(&player.path("/finish"), &json!({})).await.ok();
    servers[0].database().execute(&restore);
    assert_eq!(node.get(&player.path("")).await.ok()["status"], "playing");
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_game_that_reaches_its_old_turn_by_other_moves_is_not_taken_for_the_old_one() {
    let (servers, [stale, other]) = two_nodes();
    let mut player = Player::with(&stale, &json!({}), &"a board with a choice ".repeat(2)).await;
    let (restore, mut rewound) = (snapshot(&servers[0].database()), player.clone());
    player.play(&stale, 2).await;

    servers[0].database().execute(&restore);
    rewound.try_swap(&other, rewound.game.hints()[1]).await.unwrap().ok();
    rewound.play(&other, 1).await;
    rewound.audit(&stale).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_swap_for_a_game_that_was_lost_never_lands_on_the_game_that_took_its_row() {
    let (servers, [node, _]) = two_nodes();
    // As in a tournament, where every game starts alike.
    let (level, seed) = (json!({}), "one seed for everybody who plays today");
    let restore = snapshot(&servers[0].database());
    let mut lost = Player::with(&node, &level, seed).await;

    servers[0].database().execute(&restore);
    let mut newcomer = Player::with(&node, &level, seed).await;
    lost.send(&node).await.refused(404, "game_not_found");
    newcomer.audit(&node).await;
}
