//! One node's transaction stays open at its COMMIT, as with a slow flush or a cut cable. Other nodes carry on.

use std::sync::Arc;

use reqwest::{Method, RequestBuilder};
use serde_json::{Value, json};
use tokio::task::JoinHandle;

use crate::cluster::copy_with_pg_dump;
use crate::helpers::{backend, eventually, metric, node_at, run};
use crate::player::Player;
use crate::support::{Answer, Client, Database, KEYS, PACKS, Server, match3};

/// While `held` has a row, a commit of the node named `slow` waits with all its locks.
const HOLD: &str = "
    CREATE TABLE held ();
    CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN
        WHILE current_setting(''application_name'') = ''slow'' AND EXISTS (TABLE held) LOOP PERFORM pg_sleep(0.01); END LOOP;
        RETURN NULL;
    END';
    CREATE CONSTRAINT TRIGGER hold AFTER INSERT OR UPDATE OR DELETE ON heads INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION hold();
    CREATE CONSTRAINT TRIGGER hold AFTER INSERT OR DELETE ON level_versions INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION hold();";
const SLOW: &str =
    "pg_stat_activity WHERE datname = current_database() AND application_name = 'slow'";

struct Nodes {
    database: Arc<Database>,
    slow: Client,
    healthy: Client,
    _servers: [Server; 2],
}

impl Nodes {
    async fn start() -> Self {
        let database = Arc::new(Database::postgres());
        let healthy = Server::on(Arc::clone(&database), KEYS);
        let slow = node_at(&format!("{}?application_name=slow", database.url));
        database.execute(HOLD);
        backend(&healthy).put("/levels/gate", &json!({"move_limit": 9})).await.ok();
        Self {
            database,
            slow: backend(&slow),
            healthy: backend(&healthy),
            _servers: [slow, healthy],
        }
    }

    /// A game on the popular level.
    async fn game(&self) -> String {
        self.healthy.create(&json!({"level": "gate"})).await.0
    }

    /// Sends a request to the slow node, and returns once its transaction is held.
    async fn hold(&self, method: Method, path: &str, body: &Value) -> JoinHandle<Answer> {
        self.hold_request(self.slow.request(method, path).json(body)).await
    }

    async fn hold_request(&self, request: RequestBuilder) -> JoinHandle<Answer> {
        self.database.execute("INSERT INTO held DEFAULT VALUES");
        let answer = tokio::spawn(Answer::to(request));
        let waiting = format!("{SLOW} AND wait_event = 'PgSleep'");
        eventually("a commit is held", async || self.database.rows(&waiting) == 1).await;
        answer
    }

    /// The commit then lands, though its node may have given up on it.
    async fn release(&self, answer: JoinHandle<Answer>) {
        self.database.execute("DELETE FROM held");
        answer.await.unwrap();
        let open = format!("{SLOW} AND backend_xid IS NOT NULL");
        eventually("the commit has ended", async || self.database.rows(&open) == 0).await;
    }

    /// Every kind of change, on the popular level.
    async fn healthy_node_carries_on(&self) {
        let (node, game) = (&self.healthy, self.game().await);
        node.play_hint(&game, 0).await;
        node.post(&format!("{game}/grants"), &json!({"order_id": game, "moves": 1})).await.ok();
        node.post(&format!("{game}/finish"), &json!({})).await.ok();
        node.delete(&self.game().await).await.ok();
        let pass = node.post("/passes", &json!({"reference": "ada", "games": 1})).await.ok();
        let flown = json!({"number": 1, "level": "gate", "moves": []});
        node.using(pass["token"].as_str().unwrap()).post("/games", &flown).await.ok();
        node.delete("/games?reference=ada").await.ok();
    }
}

fn paths(page: &Value) -> Vec<String> {
    let path = |result: &Value| format!("/games/{}", result["id"].as_str().unwrap());
    page["results"].as_array().unwrap().iter().map(path).collect()
}

/// The rest of the feed, and the cursor after each of its games.
async fn one_by_one(node: &Client, from: &str) -> (Vec<String>, Vec<String>) {
    let (mut games, mut cursors) = (Vec::new(), Vec::<String>::new());
    loop {
        let cursor = cursors.last().map_or(from, String::as_str);
        let page = node.get(&format!("/results?limit=1&cursor={cursor}")).await.ok();
        let Some(game) = paths(&page).pop() else { return (games, cursors) };
        assert!(!games.contains(&game));
        games.push(game);
        cursors.push(page["next_cursor"].as_str().unwrap().into());
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn whatever_one_node_holds_open_the_other_plays_ends_pays_creates_and_deletes() {
    let nodes = Nodes::start().await;
    let (ended, deleted) = (nodes.game().await, nodes.game().await);
    let changes = [
        (Method::POST, "/games".into(), json!({"level": "gate"})),
        (Method::POST, format!("{ended}/grants"), json!({"order_id": "held", "moves": 1})),
        (Method::POST, format!("{ended}/finish"), json!({})),
        (Method::DELETE, deleted, json!({})),
        (Method::PUT, "/levels/gate".into(), json!({"move_limit": 8})),
    ];
    for (method, path, body) in changes {
        let held = nodes.hold(method, &path, &body).await;
        nodes.healthy_node_carries_on().await;
        nodes.release(held).await;
    }
    let stats = nodes.healthy.get("/levels/gate/stats").await.ok()["versions"][1].take();
    assert_eq!(["playing", "finished", "unplayed"].map(|name| &stats[name]), [1, 5, 1]);
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn a_retry_of_a_held_change_waits_alone_and_lands_once() {
    let nodes = Nodes::start().await;
    let (mut player, paid) = (Player::join(&nodes.healthy).await, nodes.game().await);
    for (path, body) in [
        (player.path("/swap"), player.request(player.next_swap())),
        (format!("{paid}/grants"), json!({"order_id": "held", "moves": 1})),
        ("/games".into(), json!({"move_limit": 77})),
    ] {
        let request = |node: &Client| {
            node.request(Method::POST, &path)
                .header("Idempotency-Key", "0123456789abcdef")
                .json(&body)
        };
        let held = nodes.hold_request(request(&nodes.slow)).await;
        let retry = tokio::spawn(Answer::to(request(&nodes.healthy)));
        nodes.healthy_node_carries_on().await;
        nodes.release(held).await;
        let mut retry = retry.await.unwrap();
        // On a very slow machine, it has run out of time.
        if retry.status == 503 {
            retry = Answer::to(request(&nodes.healthy)).await;
        }
        assert_eq!(retry.header("idempotent-replayed"), Some("true"), "{path}: {}", retry.text);
    }
    player.in_doubt = true;
    player.audit(&nodes.healthy).await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn the_feed_stops_before_a_held_ending_and_goes_on_once_it_lands_or_fails() {
    let nodes = Nodes::start().await;
    let mut cursor = String::new();
    let mut read = async || {
        let page = nodes.healthy.get(&format!("/results?cursor={cursor}")).await.ok();
        cursor = page["next_cursor"].as_str().unwrap().into();
        (paths(&page), page["has_more"] == true)
    };
    for lands in [true, false] {
        let [first, second, third] = [nodes.game().await, nodes.game().await, nodes.game().await];
        let finish = |game: &str| format!("{game}/finish");
        nodes.healthy.post(&finish(&first), &json!({})).await.ok();
        let held = nodes.hold(Method::POST, &finish(&second), &json!({})).await;
        nodes.healthy.post(&finish(&third), &json!({})).await.ok();
        assert_eq!(read().await, (vec![first], true));
        if !lands {
            nodes.database.execute(&format!("SELECT pg_terminate_backend(pid, 60000) FROM {SLOW}"));
        }
        nodes.release(held).await;
        let rest = lands.then_some(second).into_iter().chain([third]).collect();
        assert_eq!(read().await, (rest, false));
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn a_cursor_past_an_ending_that_a_backup_missed_is_refused_once_and_skips_nothing() {
    for before in [0, 1] {
        let (nodes, backup, mut games) = (Nodes::start().await, Database::postgres(), Vec::new());
        for _ in 0..before + 3 {
            games.push(nodes.game().await);
        }
        let (missed, mut held) = (&games[before], None);
        for game in &games {
            let finish = format!("{game}/finish");
            if game == missed {
                held = Some(nodes.hold(Method::POST, &finish, &json!({})).await);
            } else {
                nodes.healthy.post(&finish, &json!({})).await.ok();
            }
        }
        copy_with_pg_dump(&nodes.database, &backup);
        nodes.release(held.unwrap()).await;
        let (seen, cursors) = one_by_one(&nodes.healthy, "").await;
        assert_eq!(seen, games);

        // The second time changes nothing.
        for _ in 0..2 {
            run(match3().env("DATABASE_URL", &backup.url).arg("recover"));
        }
        let server = node_at(&backup.url);
        let restored = backend(&server);
        for (place, cursor) in cursors.iter().enumerate() {
            let answer = restored.get(&format!("/results?cursor={cursor}")).await;
            let resume = match place < before {
                true => json!(cursor),
                false => answer.refused(422, "invalid_request")["next_cursor"].clone(),
            };
            let unseen = games[place + 1..].iter().filter(|&game| game != missed);
            let expected = Vec::from_iter(unseen.chain([missed]).cloned());
            assert_eq!(one_by_one(&restored, resume.as_str().unwrap()).await.0, expected);
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn a_level_goes_with_its_last_two_games_and_stays_for_a_held_create() {
    let nodes = Nodes::start().await;
    let delete = |game: &str| tokio::spawn(Answer::to(nodes.healthy.request(Method::DELETE, game)));
    for is_created in [false, true] {
        let last = nodes.game().await;
        let held = if is_created {
            nodes.hold(Method::POST, "/games", &json!({"level": "gate"})).await
        } else {
            nodes.hold(Method::DELETE, &nodes.game().await, &json!({})).await
        };
        let deleting = delete(&last);
        let (other, _) = nodes.healthy.create(&json!({})).await;
        nodes.healthy.delete(&other).await.ok();
        nodes.release(held).await;
        deleting.await.unwrap().ok();
        let left = i64::from(is_created);
        assert_eq!(
            ["games", "levels JOIN listings USING (level_key)", "levels"]
                .map(|rows| nodes.database.rows(rows)),
            [left; 3]
        );
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn the_counters_of_a_level_that_is_deleted_under_a_held_ending_go_with_the_next_level() {
    let nodes = Nodes::start().await;
    nodes.healthy.put("/levels/next", &json!({})).await.ok();
    let finish = format!("{}/finish", nodes.game().await);
    let held = nodes.hold(Method::POST, &finish, &json!({})).await;
    nodes.healthy.delete("/levels/gate").await.ok();
    nodes.release(held).await;
    nodes.healthy.delete("/levels/next").await.ok();
    assert_eq!(["counters", "watermarks"].map(|table| nodes.database.rows(table)), [0, 1]);
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn while_one_node_packs_the_others_show_the_backlog_and_replay_nothing() {
    let nodes = Nodes::start().await;
    nodes.database.execute(
        "CREATE CONSTRAINT TRIGGER hold AFTER INSERT ON packed INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION hold();
         INSERT INTO held DEFAULT VALUES",
    );
    let url = format!("{}?application_name=slow", nodes.database.url);
    let packers = [(); 3].map(|()| Server::from_command(match3(), &url, PACKS));
    let total = async |name| {
        let mut sum = 0;
        for packer in &packers {
            sum += metric(&backend(packer), name).await;
        }
        sum
    };
    let game = nodes.game().await;
    nodes.healthy.play_hint(&game, 0).await;
    nodes.healthy.post(&format!("{game}/finish"), &json!({})).await.ok();
    eventually("they are behind", async || total("packing_backlog_seconds").await >= 2).await;
    assert_eq!(total("replayed_turns_total").await, 1);
    nodes.database.execute("DELETE FROM held");
    eventually("they have caught up", async || total("packing_backlog_seconds").await == 0).await;
    assert_eq!(nodes.database.rows("packed"), 1);
}
