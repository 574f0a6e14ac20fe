//! Players who fly with passes, and land on a service that is not at its best.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use futures_util::future::join_all;
use match3::{Booster, Game, Level, Move, Status};
use reqwest::Method;
use serde_json::{Value, json};

use crate::helpers::{PATIENCE, any, backend, eventually};
use crate::support::{API_KEY, Answer, Client, Database, PACKS, Server, pass_seed};

const PLAYERS: u64 = 100;
const GAMES: u32 = 30;
const HAMMERS: u64 = 3;

fn level(move_limit: u32) -> Value {
    json!({"rows": 5, "cols": 5, "move_limit": move_limit, "goals": [{"kind": "score", "count": 250}]})
}

/// Two nodes on PostgreSQL, and one on SQLite.
fn nodes() -> Vec<Server> {
    let database = Arc::new(Database::new());
    let count = if database.file().is_some() { 1 } else { 2 };
    (0..count).map(|_| Server::on(Arc::clone(&database), PACKS)).collect()
}

struct Service {
    nodes: RefCell<Vec<Client>>,
    answers: Cell<u32>,
}

impl Service {
    /// Sends until there is an answer, and now and then once more.
    async fn send(&self, credential: &str, method: Method, path: &str, body: &Value) -> Answer {
        let began = Instant::now();
        loop {
            assert!(began.elapsed() < PATIENCE);
            let request = any(&self.nodes.borrow()).using(credential).request(method.clone(), path);
            match Answer::try_to(request.json(body)).await {
                Ok(answer) if answer.status != 503 && fastrand::u8(..10) > 0 => {
                    self.answers.set(self.answers.get() + 1);
                    return answer;
                }
                _ => {}
            }
        }
    }

    /// Sends one device's games, and does what each refusal says.
    async fn land(&self, pass: &Value, journal: Vec<Value>) {
        for mut game in journal {
            loop {
                let token = pass["token"].as_str().unwrap();
                let answer = self.send(token, Method::POST, "/games", &game).await;
                match answer.json["code"].as_str() {
                    None | Some("wrong_number" | "game_over") => break,
                    Some("level_not_found") => game = json!({"number": game["number"]}),
                    Some("over_allowance") => {
                        let index = answer.json["index"].as_u64().unwrap() as usize;
                        game["moves"].as_array_mut().unwrap().truncate(index);
                    }
                    Some(_) => panic!("{}", answer.text),
                }
            }
        }
    }
}

/// The games of a device that thinks the whole allowance is its own, and leaves some games unfinished.
fn fly(
    pass: &Value,
    levels: &[(&Value, Level)],
    games: u32,
    dice: &mut fastrand::Rng,
) -> Vec<Value> {
    let mut hammers = HAMMERS;
    let play = |number| {
        let (kept, level) = dice.choice(levels).unwrap();
        let mut game =
            Game::new(level, &pass_seed(pass["secret"].as_str().unwrap(), number)).unwrap();
        let mut moves = Vec::new();
        while game.status() == Status::Playing && dice.u8(..12) > 0 {
            let played = if hammers > 0 && dice.u8(..8) == 0 {
                hammers -= 1;
                Move::grant(&format!("hammer-{hammers}"), 0, &[(Booster::Hammer, 1)], &[]).unwrap()
            } else {
                dice.choice(game.hints()).unwrap().into()
            };
            game.advance(played.clone()).unwrap();
            moves.push(played.to_json().parse::<Value>().unwrap());
            moves.last_mut().unwrap()["digest"] = game.digest().into();
        }
        json!({"number": number, "level": kept["name"], "level_hash": kept["level_hash"], "moves": moves})
    };
    (1..=games).map(play).collect()
}

async fn all(client: &Client, route: &str) -> Vec<Value> {
    let (mut results, mut page) = (Vec::new(), json!({"next_cursor": "", "has_more": true}));
    while page["has_more"] == true {
        let cursor = page["next_cursor"].as_str().unwrap();
        page = client.get(&format!("{route}?limit=1000&cursor={cursor}")).await.ok();
        results.append(page["results"].as_array_mut().unwrap());
    }
    results
}

#[tokio::test]
async fn every_game_of_a_hundred_flights_lands_once_in_order_and_within_its_allowance() {
    let mut servers = nodes();
    let client = backend(&servers[0]);
    for name in ["gate", "doomed"] {
        client.put(&format!("/levels/{name}"), &level(3)).await.ok();
    }
    let create = async |player: u64| {
        let allowance = json!({"boosters": {"hammer": HAMMERS}});
        let pass = json!({"reference": player.to_string(), "games": GAMES, "allowance": allowance});
        client.post("/passes", &pass).await.ok()
    };
    let passes = join_all((0..PLAYERS).map(create)).await;
    let kept = client.get("/levels?full=true").await.ok()["levels"].take();
    let read = |kept: &Value| Level::from_json(kept["level"].to_string()).unwrap();
    let levels = Vec::from_iter(kept.as_array().unwrap().iter().map(|kept| (kept, read(kept))));

    let nodes = RefCell::new(servers.iter().map(backend).collect());
    let service = Service { nodes, answers: Cell::new(0) };
    let player = async |(player, pass): (u64, &Value)| {
        let mut dice = fastrand::Rng::with_seed(player);
        // One player in five has played on a second device too.
        let journals = [GAMES, if player % 5 == 0 { GAMES } else { 0 }];
        join_all(journals.map(|games| service.land(pass, fly(pass, &levels, games, &mut dice))))
            .await;
    };
    let mishaps = async {
        for round in 1..=5 {
            eventually("more is answered", async || service.answers.get() > 500 * round).await;
            match round {
                2 => drop(service.send(API_KEY, Method::PUT, "/levels/gate", &level(1)).await.ok()),
                4 => {
                    drop(service.send(API_KEY, Method::DELETE, "/levels/doomed", &json!({})).await)
                }
                _ => {}
            }
            let doomed = servers.remove(0);
            servers.push(doomed.crash_and_restart(PACKS));
            service.nodes.replace(servers.iter().map(backend).collect());
        }
    };
    tokio::join!(join_all((0..).zip(&passes).map(player)), mishaps);

    let client = backend(&servers[0]);
    let (games, feed) = (all(&client, "/export/results").await, all(&client, "/results").await);
    for pass in &passes {
        let of_pass = |all: &[Value], field: &str| -> Vec<u64> {
            let own = all.iter().filter(|game| game["pass"] == pass["id"]);
            own.map(|game| game.pointer(field).and_then(Value::as_u64).unwrap_or(0)).collect()
        };
        let numbers = Vec::from_iter(1..=u64::from(GAMES));
        assert_eq!(of_pass(&games, "/number"), numbers);
        let ended = of_pass(&feed, "/number");
        assert!(numbers.starts_with(&ended) && ended.len() + 1 >= numbers.len(), "{ended:?}");
        let granted: u64 = of_pass(&games, "/granted/boosters/hammer").iter().sum();
        let state = client.get(&format!("/passes/{}", pass["id"].as_str().unwrap())).await.ok();
        assert!(granted <= HAMMERS);
        assert_eq!(state["spent"]["boosters"]["hammer"].as_u64().unwrap_or(0), granted);
    }
    assert!(games.iter().any(|game| game.get("level_name").is_none()), "no number was given up");

    let mut recount = BTreeMap::<&str, u64>::new();
    for game in games.iter().filter(|game| game["level_name"] == "gate") {
        let (status, moved) = (game["status"].as_str().unwrap(), game["moves_played"] != 0);
        *recount
            .entry(if moved || status == "playing" { status } else { "unplayed" })
            .or_default() += 1;
        *recount.entry("played").or_default() += u64::from(moved);
        *recount.entry("started").or_default() += 1;
    }
    let stats = client.get("/levels/gate/stats").await.ok()["versions"][1].take();
    assert!(recount.len() >= 5, "{recount:?}");
    for (counter, games) in recount {
        assert_eq!(stats[counter], games, "{counter}");
    }
}

#[tokio::test]
async fn racing_uploads_of_one_number_land_one_and_spend_once() {
    let servers = nodes();
    let client = backend(&servers[0]);
    client.put("/levels/gate", &level(3)).await.ok();
    let request = json!({"reference": "ada", "games": GAMES, "allowance": {"moves": 1000}});
    let pass = client.post("/passes", &request).await.ok();
    let mut spent = 0;
    for number in 1..=GAMES {
        let upload = async |(moves, server): (u64, &Server)| {
            let grant = json!({"kind": "grant", "grant_id": "more", "moves": moves});
            let game = json!({"number": number, "level": "gate", "moves": [grant]});
            (moves, server.using(pass["token"].as_str().unwrap()).post("/games", &game).await)
        };
        let answers = join_all((1..=4).zip(servers.iter().cycle()).map(upload)).await;
        let (landed, refused): (Vec<_>, _) =
            answers.into_iter().partition(|(_, one)| one.status == 201);
        assert_eq!(landed.len(), 1);
        spent += landed[0].0;
        for (_, answer) in refused {
            assert_eq!(answer.refused(409, "wrong_number")["next"], number + 1);
        }
    }
    let state = client.get(&format!("/passes/{}", pass["id"].as_str().unwrap())).await.ok();
    assert_eq!(
        (&state["spent"]["moves"], servers[0].database().rows("games")),
        (&json!(spent), GAMES.into())
    );
}
