//! `POST /simulations` and `POST /variations`

use std::io::Write;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::common::*;
use crate::support::{Server, match3};

fn reds() -> Value {
    json!({"rows": 6, "cols": 6, "colors": 4, "move_limit": 5, "goals": [{"kind": "color", "color": "R", "count": 40}]})
}

/// As much work as a level can ask for.
fn endless() -> Value {
    json!({"rows": 32, "cols": 32, "colors": 4, "move_limit": 10_000, "goals": [{"kind": "score", "count": 1_000_000_000}]})
}

fn command(arguments: &str) -> Value {
    let mut command = match3();
    command.args(arguments.split(' ')).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(reds().to_string().as_bytes()).unwrap();
    serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap()
}

#[tokio::test]
async fn it_answers_as_the_command_line_does() {
    let server = Server::start();
    for (request, arguments) in [
        (json!({}), "simulate - --json --games 1000"),
        (
            json!({"games": 9, "bot": "planner", "seed": "x"}),
            "simulate - --json --games 9 --bot planner --seed x",
        ),
        (
            json!({"games": 50, "skill": 0.0, "explain": true}),
            "simulate - --json --games 50 --skill 0 --explain",
        ),
        (
            json!({"games": 400, "skill": 0.3, "win_rate": 0.5}),
            "tune - --json --games 400 --skill 0.3 --win-rate 0.5",
        ),
    ] {
        let answer =
            server.post("/simulations", &with(request, json!({"level": reds()}))).await.ok();
        assert_eq!((&answer["over_budget"], &answer["advice"]), (&json!(false), &json!([])));
        let only_printed =
            ["level", "changes", "seconds", "advice", "skill_gap", "win_rate_by_skill"];
        assert_eq!(
            without(answer, &["over_budget", "advice"]),
            without(command(arguments), &only_printed)
        );
    }
}

#[tokio::test]
async fn it_gives_lints_advice() {
    let level = json!({"colors": 4, "move_limit": 1, "goals": [{"kind": "special", "special": "bomb", "count": 1}], "stars": [1], "rules": 2});
    let answer =
        Server::start().post("/simulations", &json!({"level": level, "games": 1})).await.ok();
    assert_eq!(pluck(&answer["advice"], "field"), ["goals[0]"]);
}

#[tokio::test]
async fn bad_input_names_its_field() {
    let server = Server::start();
    for (request, field) in [
        (json!({"games": 100_001}), "games"),
        (json!({"games": -1}), "games"),
        (json!({"bot": "clever"}), "bot"),
        (json!({"skill": 1.01}), "skill"),
        (json!({"skill": 0.2, "bot": "greedy"}), "skill"),
        (json!({"win_rate": 40}), "win_rate"),
        (json!({"seconds_per_move": -2}), "seconds_per_move"),
        (json!({"seed": "s".repeat(129)}), "seed"),
        (json!({"gmaes": 5}), "gmaes"),
        (json!({"level": {"colors": 99}}), "level.colors"),
        (json!({"level": {}, "win_rate": 0.4}), "level.goals"),
    ] {
        let answer = server.post("/simulations", &with(json!({"level": reds()}), request)).await;
        assert_eq!(answer.refused(422, "invalid_request")["field"], field);
    }
}

#[tokio::test]
async fn a_callers_simulations_do_not_hold_up_its_replays() {
    let server = Server::start();
    let request = json!({"level": reds(), "bot": "planner", "games": 100_000});
    let (request, count) = (
        raw_post("/simulations", &request.to_string()),
        std::thread::available_parallelism().unwrap().get().clamp(2, 128),
    );
    let mut simulations = Vec::new();
    for _ in 0..count {
        simulations.push(server.send_raw(&request).await);
    }
    let charged = (count << 18) as f64;
    eventually("all run", async || (server.metric("replay_bytes").await? == charged).then_some(()))
        .await;
    for path in ["/replays", "/replays?screen=true"] {
        server.post(path, &json!({"level": {}, "seed": "s"})).await.ok();
    }
    assert_eq!(server.metric("replay_bytes").await, Some(charged), "a simulation ended first");
}

#[tokio::test]
async fn a_game_that_costs_too_much_is_refused_and_play_goes_on_meanwhile() {
    let server = Server::start();
    let (game, _) = server.create(&treadmill(json!({}))).await;
    let request = json!({"level": endless(), "bot": "planner"});
    let heavy = server.post("/simulations", &request);
    let laps = async {
        for turn in 0..5 {
            server.act(&game, "swap", lap(turn)).await.ok();
        }
    };
    tokio::pin!(heavy);
    tokio::select! {
        biased;
        _ = &mut heavy => panic!("the swaps waited for the simulation"),
        () = laps => {}
    }
    let problem = heavy.await.refused(422, "invalid_request");
    assert!(text(&problem["detail"]).contains("run match3 simulate"), "{problem}");
}

fn pond() -> Value {
    json!({
        "rows": 6, "cols": 6, "colors": 4, "move_limit": 9, "meta": {"win_rate": 0.7}, "goals": [{"kind": "jelly"}],
        "jelly": ["000000", "000000", "011110", "011110", "001100", "000000"],
    })
}

#[tokio::test]
async fn variations_keep_a_levels_pieces_and_target_and_can_be_played() {
    let (server, request) = (Server::start(), json!({"level": pond(), "count": 2}));
    let answer = server.post("/variations", &request).await.ok();
    assert_eq!(
        (&answer["over_budget"], answer["levels"].as_array().unwrap().len()),
        (&json!(false), 2)
    );
    for level in pluck(&answer["levels"], "level") {
        assert_eq!(
            (&level["goals"][0]["kind"], &level["meta"]["win_rate"]),
            (&json!("jelly"), &json!(0.7))
        );
        assert!(
            level["jelly"] != pond()["jelly"] || level["shape"].to_string().contains('.'),
            "{level}"
        );
        assert!((4..=14).contains(&level["move_limit"].as_u64().unwrap()), "{level}");
        let again = json!({"level": level, "games": 2000, "seed": "another"});
        let again = server.post("/simulations", &again).await.ok();
        assert!((again["win_rate"].as_f64().unwrap() - 0.7).abs() <= 0.05, "{again}");
        assert_eq!(again["advice"], json!([]));
        server.create(&level).await;
    }
    let first = server.post("/variations", &with(request, json!({"count": 1}))).await.ok();
    assert_eq!(first["levels"][0], answer["levels"][0]);
}

#[tokio::test]
async fn a_bad_request_for_variations_names_its_field() {
    let server = Server::start();
    for (request, field) in [
        (json!({"count": 13}), "count"),
        (json!({"min_moves": 9, "max_moves": 8}), "max_moves"),
        (json!({"min_moves": 301}), "min_moves"),
        (json!({"win_rate": 1}), "win_rate"),
        (json!({"bot": "clever"}), "bot"),
        (json!({"level": {}}), "level.goals"),
        (json!({"level": with(pond(), json!({"meta": {"win_rate": 70}}))}), "level.meta.win_rate"),
    ] {
        let answer = server.post("/variations", &with(json!({"level": pond()}), request)).await;
        assert_eq!(answer.refused(422, "invalid_request")["field"], field);
    }
}
