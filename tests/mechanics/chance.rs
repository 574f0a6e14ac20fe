//! What differs from game to game: pieces that chance places, secrets, and a first board from a `deal`.

use std::collections::BTreeSet;

use match3::internal::with_secrets_moved;
use match3::{Game, Judgement, Level, Record, Snapshot, verify};
use serde_json::{Value, json};

use crate::drawing::{at, list, number};
use crate::scene::positions;
use crate::table::{accepted, hammer, parse, refused};

fn pieces(game: &Game, name: &str) -> Vec<Value> {
    let all = parse(&game.to_json())["board"]["pieces"].take();
    list(&all).iter().filter(|piece| piece["name"] == name).cloned().collect()
}

#[test]
fn so_many_are_placed_afresh_apart_and_within_their_cells() {
    let within = positions(&Vec::from_iter((0..12).map(|index| (2 + index / 4, index % 4))));
    let level = accepted(
        &json!({"pieces": [{"name": "log", "slot": "body", "at": [{"count": 3, "cols": 2, "within": within}]}]}),
    );
    let layout = |seed: u32| {
        let logs = pieces(&Game::new(&level, &seed.to_string()).unwrap(), "log");
        let cells = BTreeSet::from_iter(
            logs.iter().map(at).flat_map(|(row, col)| [(row, col), (row, col + 1)]),
        );
        assert!(
            cells.len() == 6 && cells.iter().all(|(row, col)| (2..5).contains(row) && *col < 4)
        );
        cells
    };
    assert!(BTreeSet::from_iter((0..40).map(layout)).len() > 15);
}

#[test]
fn a_layout_that_leaves_no_move_gives_way_to_one_that_does() {
    let level = accepted(
        &json!({"shape": ["#####"], "pieces": [{"name": "rock", "slot": "body", "at": [{"count": 1}]}]}),
    );
    for seed in 0..20 {
        assert!(!Game::new(&level, &seed.to_string()).unwrap().hints().is_empty());
    }
}

#[test]
fn pieces_that_cannot_all_fit_are_refused() {
    let level = json!({"rows": 3, "cols": 3, "pieces": [{"name": "rug", "slot": "floor", "at": [{"count": 2, "rows": 2, "cols": 2}]}]});
    let error = refused(&level);
    assert_eq!((error.reason(), error.field()), (Some("no_room"), Some("pieces[0].at")));
}

fn dig() -> Level {
    let figure = json!({"name": "figure", "slot": "buried", "at": [{"count": 2, "rows": 2, "within": "jelly"}], "leaves": {"special": "bomb"}});
    let jelly = ["000000", "000000", "222222", "222222", "222222", "222222"];
    accepted(&json!({
        "rows": 6, "cols": 6, "jelly": jelly, "pieces": [figure], "goals": [{"kind": "piece", "name": "figure"}],
        "allow_specials": ["line", "seeker"], "boosters": {"hammer": 99}, "move_limit": 99,
    }))
}

#[test]
fn no_answer_tells_where_a_secret_is_until_a_cell_of_it_is_bare() {
    let (level, mut unrevealing_turns) = (dig(), 0);
    for seed in 0..30 {
        let mut real = Game::new(&level, &seed.to_string()).unwrap();
        let mut other = with_secrets_moved(&real, "elsewhere");
        assert_eq!((real.goals()[0].remaining(), pieces(&real, "figure")), (2, vec![]));
        loop {
            let told = |game: &Game| {
                let previews =
                    game.hints().into_iter().map(|hint| game.preview(hint).unwrap().to_json());
                let mut guess = game.fork("a bot's dice");
                let guessed = std::iter::from_fn(|| {
                    Some(guess.play(*guess.hints().first()?).unwrap().to_json())
                });
                (game.to_json(), Vec::from_iter(previews), Vec::from_iter(guessed.take(3)))
            };
            assert_eq!(told(&real), told(&other));
            let hint = real.hints()[0];
            let [ours, theirs] =
                [&mut real, &mut other].map(|game| game.play(hint).unwrap().to_json());
            if ours.contains("revealed") || theirs.contains("revealed") {
                break;
            }
            assert_eq!(ours, theirs);
            unrevealing_turns += 1;
        }
    }
    assert!(unrevealing_turns > 30, "{unrevealing_turns}");
}

#[test]
fn a_secret_comes_to_light_with_its_first_bare_cell_and_is_collected_with_its_last() {
    let level = dig();
    let (mut game, mut revealed) = (Game::new(&level, "seed").unwrap(), Vec::new());
    for cell in (0..48).map(|index| (2 + index / 12, index % 6)) {
        let Ok(turn) = game.play(hammer(cell)) else { break };
        for step in list(&parse(&turn.to_json())["steps"]) {
            for figure in list(&step["revealed"]) {
                let (row, col) = at(figure);
                let is_bare = |row: i32| {
                    step["board"]["jelly"][row as usize].as_str().unwrap().as_bytes()[col as usize]
                        == b'0'
                };
                assert!((is_bare(row) || is_bare(row + 1)) && number(&figure["rows"]) == 2);
                revealed.push((row, col));
            }
        }
        let seen = Snapshot::from_json(&level, game.to_json()).unwrap();
        assert_eq!(seen.view().goals()[0].remaining(), game.goals()[0].remaining());
    }
    assert_eq!((revealed.len(), game.status().name()), (2, "won"));
}

#[test]
fn games_with_one_deal_share_a_board_but_no_refills_or_secrets() {
    let level = dig();
    let game = |seed, deal| Game::with_deal(&level, seed, Some(deal)).unwrap();
    let [mut ann, mut bob] = ["ann", "bob"].map(|seed| game(seed, "monday"));
    assert_eq!(ann.board().to_string(), bob.board().to_string());
    assert_ne!(ann.board().to_string(), game("ann", "tuesday").board().to_string());
    let found = |game: &mut Game| {
        let turns = (0..48).filter_map(|index| game.play(hammer((2 + index / 12, index % 6))).ok());
        let steps = Vec::from_iter(turns.flat_map(|turn| turn.steps().to_vec()));
        let places = steps.iter().flat_map(|step| step.revealed()).map(|piece| piece.at);
        (
            BTreeSet::from_iter(places),
            Vec::from_iter(steps[..9].iter().map(|step| step.board().to_string())),
        )
    };
    let (ann, bob) = (found(&mut ann), found(&mut bob));
    assert!(ann.0 != bob.0 && ann.1 != bob.1);
}

#[test]
fn a_record_needs_its_deal() {
    let (level, deal) = (accepted(&json!({})), Some("monday"));
    let mut game = Game::with_deal(&level, "seed", deal).unwrap();
    let mut record = Record::with_deal(&level, "seed", deal).unwrap();
    record.push(game.hints()[0]);
    game.advance(game.hints()[0]).unwrap();
    record.claim(&game);
    let mut json = parse(&record.to_json());
    let verdict = parse(&verify(json.to_string()).to_json());
    assert_eq!([&verdict["result"], &verdict["deal"]], ["valid", "monday"]);
    json["deal"].take();
    assert_eq!(verify(json.to_string()).result(), Judgement::Invalid);
}
