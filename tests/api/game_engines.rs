//! Random games of every version of the rules come out the same, whichever game engine writes the requests.

use std::collections::BTreeSet;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::common::*;
use crate::support::{API_KEY, Answer, Engine, KEYS, Server};

const LEVELS: u64 = 90;
const MOVES_TRIED: usize = 10;

/// Some of the fields of a level that has many. It may lack one that another needs.
fn any_level(rng: &mut Rng) -> Value {
    let classic = json!({"rows": 6, "cols": 7, "colors": 4, "move_limit": 9, "refills": "RGB"});
    let (first_rules, mut level) =
        rng.choice([(1, classic), (1, every_mechanic()), (2, every_field())]).unwrap();
    level.as_object_mut().unwrap().retain(|name, _| name == "shape" || rng.u8(..5) > 0);
    with(level, json!({"seed": rng.u32(..), "rules": if rng.bool() { first_rules } else { 3 }}))
}

/// A route, the schema of its body, and a body that the game is likely to take.
fn any_move(rng: &mut Rng, game: &Value, hints: &Value) -> (&'static str, &'static str, Value) {
    let hint = |rng: &mut Rng, kind| rng.choice(hints[kind].as_array()?).cloned();
    let any_swap = hint(rng, "swaps").unwrap_or(swap((0, 0), (0, 1)));
    // The first cell is often chosen, since it looks like a position that was never set.
    let at = if rng.bool() { pos(0, 0) } else { pos(rng.i64(0..6), rng.i64(0..6)) };
    let booster = rng.choice(["hammer", "row", "column"]).unwrap();
    let (route, schema, body) = match rng.u8(..8) {
        0 => ("tap", "TapRequest", hint(rng, "taps").unwrap_or(json!({"at": at}))),
        1 => ("boost", "BoostRequest", json!({"booster": booster, "at": at})),
        2 => ("boost", "BoostRequest", json!({"booster": "shuffle"})),
        3 => ("boost", "BoostRequest", with(any_swap, json!({"booster": "free_swap"}))),
        4 => {
            let gifts = [
                json!({"moves": 2}),
                json!({"boosters": {booster: 1}}),
                json!({"specials": ["bomb", "rainbow"]}),
            ];
            let id = json!({"grant_id": rng.u64(..).to_string()});
            return ("grants", "GrantRequest", with(id, rng.choice(gifts).unwrap()));
        }
        _ => ("swap", "SwapRequest", any_swap),
    };
    (route, schema, with(body, json!({"expected_turn": game["turn"]})))
}

/// An answer, less what tells one game from its twin.
fn outcome(answer: Answer) -> (u16, Value) {
    let Answer { status, mut json, .. } = answer;
    let game = if json.get("game").is_some() { &mut json["game"] } else { &mut json };
    *game = without(game.take(), &["id", "created_at", "ended_at", "reference"]);
    (status, json)
}

#[tokio::test]
async fn a_whole_number_in_a_query_may_be_written_as_godot_writes_it() {
    let server = Server::with(KEYS);
    let backend = server.using(API_KEY);
    let (record, turns) = backend.play_through(&json!({"reference": "1.0"}), 3).await;
    let game = format!("/games/{}", text(&record["id"]));
    let page = backend.read(&game, "turns?after=1.0&limit=1.0&wait=0.0").await;
    assert_eq!(page["turns"], json!([turns[1]]));
    let problem = backend.get(&format!("{game}/turns?after=1.5")).await;
    assert_eq!(problem.refused(422, "invalid_request")["field"], "after");
    // Text that looks like such a number stays text.
    let found = backend.get("/games?reference=1.0&limit=5.0").await.ok();
    assert_eq!(pluck(&found["games"], "id"), [record["id"].clone()]);
}

#[tokio::test]
async fn requests_and_records_in_each_engines_style_give_the_same_digests() {
    let server = Server::start();
    let mut played = BTreeSet::new();
    for seed in 0..LEVELS {
        let rng = &mut Rng::with_seed(seed);
        let level = any_level(rng);
        let created = server.post("/games", &level).await;
        let Some(game) = created.header("location").map(String::from) else {
            created.refused(422, "invalid_request");
            continue;
        };
        let created = outcome(created);
        let mut twins = Vec::new();
        for engine in Engine::ALL {
            let twin = server.post("/games", &engine.write("NewGame", &level)).await;
            twins.extend(twin.header("location").map(|path| (engine, path.to_owned())));
            assert_eq!(outcome(twin), created, "{engine:?}: {level}");
        }
        let send_to_all = async |route, schema, body: Value| {
            let clean = outcome(server.act(&game, route, body.clone()).await);
            for (engine, twin) in &twins {
                let answer = server.act(twin, route, engine.write(schema, &body)).await;
                assert_eq!(outcome(answer), clean, "{engine:?}, seed {seed}: {body}");
            }
            clean
        };

        let mut state = created.1;
        for _ in 0..MOVES_TRIED {
            let (route, schema, body) = any_move(rng, &state, &server.read(&game, "hints").await);
            if let (200, mut turn) = send_to_all(route, schema, body).await {
                state = turn["game"].take();
                let kind = turn["move"].get("booster").unwrap_or(&turn["move"]["kind"]);
                played.insert(format!("{}:{}", state["rules"], text(kind)));
            }
        }
        let finish = json!({"expected_turn": state["turn"]});
        assert_eq!(send_to_all("finish", "FinishRequest", finish).await.0, 200);

        let record = server.read(&game, "record").await;
        let batch = json!({"expected_turn": 0, "moves": record["moves"]});
        for engine in Engine::ALL {
            let (offline, _) = server.create(&with(level.clone(), json!({"offline": true}))).await;
            let sent = server.act(&offline, "moves", engine.write("MovesRequest", &batch)).await;
            assert_eq!(sent.ok()["game"]["digest"], state["digest"], "{engine:?}, seed {seed}");
        }
        let question = with(state["board"].take(), json!({"level": record["level"]}));
        for (path, schema, body) in [
            ("/replays", "Record", record.clone()),
            ("/replays/batch", "Batch", json!({"records": [record]})),
            ("/analyze", "AnalyzeRequest", question),
        ] {
            let clean = server.post(path, &body).await.ok();
            if path == "/replays" {
                assert_eq!([&clean["result"], &clean["digest"]], ["valid", text(&state["digest"])]);
            }
            for engine in Engine::ALL {
                let answer = server.post(path, &engine.write(schema, &body)).await;
                assert_eq!(answer.json, clean, "{engine:?}, seed {seed}: {path}");
            }
        }
    }
    assert_eq!(
        Vec::from_iter(played).join(" "),
        "1:grant 1:hammer 1:shuffle 1:swap \
         2:column 2:free_swap 2:grant 2:hammer 2:row 2:shuffle 2:swap 2:tap \
         3:column 3:free_swap 3:grant 3:hammer 3:row 3:shuffle 3:swap 3:tap"
    );
}
