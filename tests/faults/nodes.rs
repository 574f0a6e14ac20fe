//! Several nodes on one PostgreSQL database behave as one server.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

use futures_util::future::join_all;
use reqwest::Method;
use serde_json::{Value, json};

use crate::helpers::{Feed, any, backend, eventually, two_nodes};
use crate::load::Load;
use crate::player::{Player, audit_all};
use crate::support::{Answer, Database, KEYS, Server};

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn no_answer_is_stale_whichever_node_gives_it() {
    let (_servers, nodes) = two_nodes();
    let play = async || {
        let mut player = Player::join(any(&nodes)).await;
        // Tokens work on both.
        let nodes = nodes.each_ref().map(|node| node.using(&player.token));
        for turn in 1..=40 {
            // The swap may reach one node, and its retry the other.
            let mut swap = player.request(player.next_swap());
            if fastrand::bool() {
                any(&nodes).post(&player.path("/swap"), &swap).await.ok();
            }
            player.play(any(&nodes), 1).await;
            let node = any(&nodes);
            match fastrand::u8(..4) {
                0 => {
                    let game = node.get(&player.path("")).await.ok();
                    assert_eq!(game["digest"], player.game.digest());
                }
                1 => {
                    let hint = node.first_hint(&player.path(""), turn).await;
                    assert_eq!(hint, player.request(player.next_swap()));
                }
                2 => {
                    swap["expected_turn"] = 999.into();
                    let refusal = node.post(&player.path("/swap"), &swap).await;
                    assert_eq!(refusal.refused(409, "stale_turn")["turn"], turn);
                }
                _ => {}
            }
        }
        player.audit(any(&nodes)).await;
    };
    join_all((0..8).map(|_| play())).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_node_never_refuses_or_allows_a_move_on_an_old_copy() {
    // With no keys a move needs no `expected_turn`, so only the game says whether it is legal.
    let database = Arc::new(Database::postgres());
    let [one, other] = [(); 2].map(|()| Server::on(Arc::clone(&database), &[]));
    let level =
        json!({"move_limit": 1, "continues": 1, "goals": [{"kind": "score", "count": 1_000_000}]});
    let (game, _) = one.create(&level).await;
    let route = |rest: &str| format!("{game}/{rest}");
    one.play_hint(&game, 0).await;
    let far = json!({"from": {"row": 0, "col": 0}, "to": {"row": 0, "col": 31}});
    let hammer = json!({"booster": "hammer", "at": {"row": 0, "col": 0}});
    other.post(&route("boost"), &hammer).await.refused(409, "out_of_moves");

    one.post(&route("grants"), &json!({"grant_id": "moves", "moves": 5})).await.ok();
    other.post(&route("boost"), &hammer).await.refused(422, "no_booster");
    one.post(&route("grants"), &json!({"grant_id": "hammer", "boosters": {"hammer": 1}}))
        .await
        .ok();
    other.post(&route("boost"), &hammer).await.ok();
    one.post(&route("boost"), &hammer).await.refused(422, "no_booster");

    let finished = one.post(&route("finish"), &json!({})).await.ok();
    other.post(&route("swap"), &far).await.refused(409, "game_over");
    assert_eq!(other.post(&route("finish"), &json!({})).await.ok(), finished);
    assert_eq!(one.delete(&game).await.status, 204);
    other.post(&route("finish"), &json!({})).await.refused(404, "game_not_found");
    other.get(&game).await.refused(404, "game_not_found");
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn the_feed_misses_no_game_while_both_nodes_end_them() {
    let (servers, nodes) = two_nodes();
    // Ends that linger between taking their place and committing invite a later one to overtake.
    servers[0].database().execute(
        "CREATE FUNCTION linger() RETURNS trigger LANGUAGE plpgsql
         AS 'BEGIN PERFORM pg_sleep(random() * 0.02); RETURN NULL; END';
         CREATE TRIGGER linger AFTER INSERT ON endings FOR EACH ROW EXECUTE FUNCTION linger();",
    );
    let (mut feed, done) = (Feed::default(), AtomicBool::new(false));
    let end_games = async || {
        let mut ids = Vec::new();
        for _ in 0..25 {
            let (path, game) = any(&nodes).create(&json!({})).await;
            any(&nodes).post(&format!("{path}/finish"), &json!({})).await.ok();
            ids.push(game["id"].as_str().unwrap().to_owned());
        }
        ids
    };
    let write = async {
        let ids = join_all((0..4).map(|_| end_games())).await;
        done.store(true, SeqCst);
        ids.concat()
    };
    let read = async {
        while !done.load(SeqCst) {
            feed.catch_up(&nodes).await;
        }
    };
    let (mut ended, ()) = tokio::join!(write, read);
    feed.catch_up(&nodes).await;

    let mut seen = feed.ids();
    seen.sort_unstable();
    ended.sort_unstable();
    assert_eq!(seen, ended);
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn when_a_node_is_killed_under_load_the_other_carries_on() {
    let ([mut doomed, survivor], _) = two_nodes();
    let mut players = Player::many(&backend(&doomed), 16).await;
    for _ in 0..3 {
        let load = Load::start(players, &[backend(&doomed), backend(&survivor)]);
        load.wait_for_swaps(100).await;
        drop(doomed);
        load.wait_for_swaps(100).await;
        players = load.stop().await;
        doomed = Server::on(survivor.database(), KEYS);
        audit_all(&mut players, &backend(&doomed)).await;
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn nodes_that_start_at_once_migrate_once_and_share_their_secret() {
    let database = Arc::new(Database::postgres());
    let starting = [(); 6].map(|()| {
        let database = Arc::clone(&database);
        std::thread::spawn(move || Server::on(database, KEYS))
    });
    let servers = starting.map(|thread| thread.join().unwrap());
    let mut player = Player::join(&backend(&servers[0])).await;
    for server in &servers {
        player.audit(&server.using(&player.token)).await;
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn nodes_that_all_sweep_expire_each_game_once() {
    let (servers, nodes) = two_nodes();
    for _ in 0..100 {
        any(&nodes).create(&json!({})).await;
    }
    let settings = [KEYS, &[("MATCH3_EXPIRE_AFTER", "1s")]].concat();
    let _sweepers = [(); 2].map(|()| Server::on(servers[0].database(), &settings));
    let mut feed = Feed::default();
    eventually("every game has expired", async || {
        feed.catch_up(&nodes).await;
        feed.records.len() >= 100
    })
    .await;
    let expired = |record: &&Value| record["meta"]["end_reason"] == "expired";
    assert_eq!(feed.records.iter().filter(expired).count(), 100);
    assert_eq!(servers[0].database().number("SELECT count(*) FROM unfinished"), 0);
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn racing_uses_of_one_order_on_two_games_and_two_nodes_pay_once() {
    let (servers, nodes) = two_nodes();
    // An order that lingers uncommitted invites another node to miss it.
    servers[0].database().execute(
        "CREATE FUNCTION linger() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(0.005); RETURN NULL; END';
         CREATE TRIGGER linger AFTER INSERT ON orders FOR EACH ROW EXECUTE FUNCTION linger();",
    );
    let race = async |order: u32| {
        let level = json!({"move_limit": 10});
        let games = [nodes[0].create(&level).await.0, nodes[1].create(&level).await.0];
        let grant = json!({"order_id": format!("order-{order}"), "moves": 5});
        let send = async |index: usize| {
            nodes[index % 2].post(&format!("{}/grants", games[index / 2]), &grant).await
        };
        let mut answers = join_all((0..4).map(send)).await;
        let order_paid = |answer: &Answer| answer.status == 200;
        let losers_first = !order_paid(&answers[0]);
        answers.rotate_left(2 * usize::from(losers_first));
        answers.drain(2..).for_each(|answer| drop(answer.refused(422, "idempotency_mismatch")));
        assert!(answers.iter().all(order_paid) && answers[0].json == answers[1].json);
        let moves =
            async |game: &String| any(&nodes).get(game).await.ok()["moves_left"].as_u64().unwrap();
        assert_eq!(moves(&games[0]).await + moves(&games[1]).await, 25);
    };
    for round in 0..5 {
        join_all((10 * round..10 * round + 10).map(race)).await;
    }
    assert_eq!(servers[0].database().rows("grants"), 50);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_wait_on_one_node_hears_of_a_turn_an_end_and_a_delete_on_another() {
    let (_servers, [one, other]) = two_nodes();
    let [(game, created), (doomed, _)] =
        [one.create(&json!({})).await, one.create(&json!({})).await];
    let hears = async |path: String, change: &dyn Fn() -> reqwest::RequestBuilder| {
        let change = async {
            eventually("it waits", async || other.metric("waiting").await == Some(1.0)).await;
            Answer::to(change()).await.ok();
        };
        let heard = tokio::time::timeout(std::time::Duration::from_secs(30), other.get(&path));
        tokio::join!(heard, change).0.unwrap()
    };
    let swap = one.first_hint(&game, 0).await;
    let turns = hears(format!("{game}/turns?wait=60"), &|| {
        one.request(Method::POST, &format!("{game}/swap")).json(&swap)
    })
    .await;
    assert_eq!(turns.ok()["turns"][0]["game"]["turn"], 1);
    let results =
        hears("/results?wait=60".into(), &|| one.request(Method::POST, &format!("{game}/finish")))
            .await;
    assert_eq!(results.ok()["results"][0]["id"], created["id"]);
    hears(format!("{doomed}/turns?wait=60"), &|| one.request(Method::DELETE, &doomed))
        .await
        .refused(404, "game_not_found");
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn a_level_is_never_lost_while_both_nodes_create_and_delete_its_only_games() {
    let (servers, nodes) = two_nodes();
    let churn = async |worker: u32| {
        for round in 0..40 {
            let level = json!({"move_limit": 1 + (worker + round) % 5});
            let name = format!("/levels/{}", round % 2);
            any(&nodes).put(&name, &level).await.ok();
            let named =
                any(&nodes).post("/games", &json!({"level": (round % 2).to_string()})).await;
            let named = (named.status != 404)
                .then(|| format!("/games/{}", named.ok()["id"].as_str().unwrap()));
            for game in named.into_iter().chain([any(&nodes).create(&level).await.0]) {
                any(&nodes).play_hint(&game, 0).await;
                any(&nodes).get(&format!("{game}/record")).await.ok();
                any(&nodes).delete(&game).await.ok();
            }
            assert!(matches!(any(&nodes).delete(&name).await.status, 204 | 404));
        }
    };
    join_all((0..6).map(churn)).await;
    assert_eq!(
        ["levels", "level_versions", "counters"].map(|table| servers[0].database().rows(table)),
        [0; 3]
    );
}
