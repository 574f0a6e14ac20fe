//! A hidden figure's place changes no answer until a cell of it is bare.

use fastrand::Rng;
use match3::{Bot, GreedyBot, Level, Snapshot, View};
use serde_json::{Value, json};

use crate::support::coverage::Coverage;
use crate::support::engine::{Engine, list, parse, to_move};
use crate::support::levels::{Case, playable};
use crate::support::lockstep::Lockstep;
use crate::support::mixed;
use crate::support::player::{legal_move, wild_move};

/// A mixed level of rules 3, with figures under thick jelly wherever it has no other floor.
fn with_secrets(rng: &mut Rng) -> Value {
    let mut level = mixed::mixed(rng, 3, 5..=7);
    let thicken = |row: &Value| row.as_str().unwrap().replace(['1', '2'], "4");
    level["jelly"] = list(&level["jelly"]).iter().map(thicken).collect();
    let figure =
        json!({"name": "figure", "slot": "buried", "at": [{"count": 1, "cols": 2}, {"count": 1}]});
    level["pieces"].as_array_mut().unwrap().push(figure);
    level["goals"] = json!([{"kind": "piece", "name": "figure"}]);
    level
}

fn reveals(turn: &Result<Value, &str>) -> bool {
    turn.iter().flat_map(|turn| list(&turn["steps"])).any(|step| step.get("revealed").is_some())
}

/// The twin has the same seed, and its secrets in other places.
#[test]
fn games_turns_refusals_and_digests_are_those_of_a_game_with_its_secrets_elsewhere() {
    let (mut coverage, mut turns, mut reveals_seen) = (Coverage::default(), 0, 0);
    for mut case in playable("secrets", with_secrets).take(40) {
        let mut pair = Lockstep::deal(&case, &mut coverage).unwrap();
        if !pair.twin.move_secrets("elsewhere") {
            continue;
        }
        while pair.engine.0.turn() < 10 && !pair.engine.has_ended() {
            let choose = if case.rng.bool() { legal_move } else { wild_move };
            let played = choose(&mut case.rng, &pair.engine);
            if reveals(&pair.engine.clone().play(&played))
                || reveals(&pair.twin.clone().play(&played))
            {
                reveals_seen += 1;
                break;
            }
            turns += u32::from(pair.play(&played).is_ok());
            pair.compare_hints();
        }
    }
    assert!(turns >= 100 && reveals_seen >= 5, "{turns} turns, and {reveals_seen} reveals");
    coverage.assert_has("sought: over_a_secret");
}

/// All that a player or a bot can ask of a game: the hints in their order, the preview of each move,
/// a bot's choice, and how a fork goes on.
fn answers(view: View) -> Value {
    let previews = view.moves().into_iter().map(|it| parse(&view.preview(it).unwrap().to_json()));
    let mut fork = view.fork("a guess");
    let mut imagined = Vec::new();
    while imagined.len() < 2 && !fork.view().moves().is_empty() {
        let chosen = GreedyBot::new("bot").choose(fork.view()).unwrap();
        imagined.push(parse(&fork.play(chosen).unwrap().to_json()));
    }
    json!({
        "hints": parse(&view.hints_json()),
        "previews": previews.collect::<Value>(),
        "imagined": imagined,
    })
}

/// A snapshot is made from the game's JSON, so it cannot know.
#[test]
fn hints_and_previews_are_those_of_a_snapshot() {
    let mut compared = 0;
    for mut case in playable("views of secrets", with_secrets).take(20) {
        let (level, mut engine) = (Level::from_json(case.level.to_string()).unwrap(), case.deal());
        while engine.0.turn() < 4 && !engine.has_ended() {
            let snapshot = Snapshot::from_json(&level, engine.0.to_json()).unwrap();
            let [known, unknown] = [engine.0.view(), snapshot.view()].map(answers);
            for subject in ["hints", "previews"] {
                assert_eq!(known[subject], unknown[subject], "turn {} of {case}", engine.0.turn());
            }
            engine.0.advance(to_move(&legal_move(&mut case.rng, &engine))).unwrap();
            compared += 1;
        }
    }
    assert!(compared >= 40);
}

/// Games with one deal start alike, and each seed buries the figures in places of its own.
#[test]
fn a_bot_sees_and_imagines_the_same_whatever_seed_buried_the_figures() {
    let mut compared = 0;
    for case in playable("dealt secrets", with_secrets).take(20) {
        let dealt = |seed: u32| {
            Case { deal: Some("shared".into()), ..Case::new(case.level.clone(), &seed.to_string()) }
                .deal()
        };
        // A game's lean goes by its commitment, which is public.
        let lean = |game: &Engine| {
            u8::from_str_radix(&game.to_json()["commitment"].as_str().unwrap()[..2], 16).unwrap()
                % 2
        };
        let one = dealt(0);
        let other = (1..).map(dealt).find(|other| lean(other) == lean(&one)).unwrap();
        for field in ["board", "goals"] {
            assert_eq!(one.to_json()[field], other.to_json()[field], "{case}");
        }
        let seen = answers(one.0.view());
        assert_eq!(seen, answers(other.0.view()), "{case}");
        compared += list(&seen["imagined"]).len();
    }
    assert!(compared >= 20);
}
