//! The typed API says what the JSON says.

use std::fs;

use match3::{
    Board, Bot, Game, GreedyBot, Judgement, Level, Move, Pos, RandomBot, Record, Swap, View,
    simulate, verify,
};
use serde_json::{Value, json};

fn example_levels() -> Vec<Level> {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/levels")).unwrap();
    let files = files
        .map(|file| file.unwrap().path())
        .filter(|path| path.extension().is_some_and(|end| end == "json"));
    files.map(|file| Level::from_json(fs::read(file).unwrap()).unwrap()).collect()
}

/// Every piece of a board's JSON, as its name, a cell of it and its layers.
fn pieces_in(board: &Value) -> Vec<(String, Pos, u32)> {
    let mut pieces = Vec::new();
    for (field, name) in [("jelly", "jelly"), ("locks", "lock"), ("crates", "crate")] {
        for (row, digits) in (0..).zip(board[field].as_array().into_iter().flatten()) {
            let layers = (0..)
                .zip(digits.as_str().unwrap().chars().map(|digit| digit.to_digit(10).unwrap()));
            pieces.extend(
                layers
                    .filter(|&(_, layers)| layers > 0)
                    .map(|(col, layers)| (name.into(), Pos::new(row, col), layers)),
            );
        }
    }
    for piece in board["pieces"].as_array().into_iter().flatten() {
        let number = |field: &str| piece[field].as_i64().unwrap_or(1) as i32;
        for (down, right) in
            (0..number("rows")).flat_map(|down| (0..number("cols")).map(move |right| (down, right)))
        {
            let at = Pos::new(number("row") + down, number("col") + right);
            pieces.push((piece["name"].as_str().unwrap().into(), at, number("layers") as u32));
        }
    }
    pieces.sort();
    pieces
}

fn assert_same(board: &Board, json: &Value) {
    let cells: Vec<_> = board.cells().collect();
    let rows = cells
        .chunks(board.cols() as usize)
        .map(|row| String::from_iter(row.iter().map(|cell| cell.tile.character())));
    assert_eq!(json!(Vec::from_iter(rows)), json["tiles"]);
    let specials = cells.iter().filter_map(|cell| {
        Some(json!({"row": cell.at.row, "col": cell.at.col, "kind": cell.special?.name()}))
    });
    assert_eq!(&Vec::from_iter(specials), json["specials"].as_array().unwrap_or(&Vec::new()));
    let mut pieces = Vec::from_iter(cells.iter().flat_map(|cell| {
        cell.pieces.iter().map(|piece| (piece.name.clone(), cell.at, piece.layers))
    }));
    pieces.sort();
    assert_eq!(pieces, pieces_in(json));
    assert_eq!(board.cell(Pos::new(board.rows() as i32, 0)), None);
}

#[test]
fn boards_goals_and_records_agree_with_the_json_and_a_play_that_records_nothing_with_one_that_does()
{
    for level in example_levels() {
        let (mut game, mut bot) = (Game::new(&level, "typed").unwrap(), GreedyBot::new("typed"));
        let (mut quiet, mut record) = (game.clone(), Record::new(&level, "typed").unwrap());
        while game.turn() < 12 && game.status().name() == "playing" {
            let played = bot.choose(game.view()).unwrap();
            let (turn, outcome) =
                (game.play(played.clone()).unwrap(), quiet.advance(played.clone()).unwrap());
            assert_eq!(
                (turn.points(), turn.steps().len(), game.digest()),
                (outcome.points, outcome.steps as usize, quiet.digest())
            );
            assert_eq!(turn.played(), &played);

            let state: Value = serde_json::from_str(&game.to_json()).unwrap();
            assert_same(&game.board(), &state["board"]);
            assert_eq!(json!(game.moves_left()), state["moves_left"]);
            for (index, goal) in game.goals().iter().enumerate() {
                assert_eq!(
                    [json!(goal.kind().name()), json!(goal.remaining())],
                    ["kind", "remaining"].map(|field| state["goals"][index][field].clone())
                );
            }
            record.push(played);
            record.claim(&game);
        }
        assert_eq!(verify(record.to_json()).result(), Judgement::Valid, "{level:?}");
        let read = Record::from_json(record.to_json()).unwrap();
        assert_eq!(
            (read.to_json(), read.moves(), read.level().hash()),
            (record.to_json(), record.moves(), level.hash())
        );
    }
}

#[test]
fn a_fork_depends_on_its_own_seed_and_not_on_the_games() {
    let level = Level::from_json(r#"{"shape": ["BYBG", "RRGR"]}"#).unwrap();
    let after = |seed, future| {
        let mut fork = Game::new(&level, seed).unwrap().fork(future);
        fork.advance(Swap { from: Pos::new(1, 2), to: Pos::new(1, 3) }).unwrap();
        fork.board().to_string()
    };
    assert_eq!(after("one", "future"), after("two", "future"));
    assert_ne!(after("one", "future"), after("one", "another"));
}

#[test]
fn a_bot_that_gives_up_or_errs_loses_and_hangs_nothing() {
    struct Plays(Option<Move>);

    impl Bot for Plays {
        fn choose(&mut self, _: View<'_>) -> Option<Move> {
            self.0.clone()
        }
    }

    let level = Level::from_json(r#"{"goals": [{"kind": "score", "count": 60}]}"#).unwrap();
    for played in [None, Some(Move::shuffle())] {
        let summary = simulate(&level, 3, "0", |_| Plays(played.clone()));
        assert_eq!((summary.games, summary.turns, summary.wins), (3, 0, 0));
    }
    assert_eq!(simulate(&level, 3, "0", RandomBot::new).wins, 3);
}
