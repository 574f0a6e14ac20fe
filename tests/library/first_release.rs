//! A program written against the first release, which uses every name that it exported. Never change it.

use std::collections::HashSet;
use std::fmt::{Debug, Display};
use std::hash::Hash;

use match3::{
    Error, Game, Judgement, Level, Move, Pos, Refusal, Status, Swap, Turn, Verdict, verify,
};

const CORNER: Pos = Pos::new(0, 0);
const NAMES: [&str; 2] = [Status::OutOfMoves.name(), Judgement::Valid.name()];

fn shared<
    T: Clone
        + Debug
        + Send
        + Sync
        + Unpin
        + std::panic::UnwindSafe
        + std::panic::RefUnwindSafe
        + 'static,
>() {
}
fn plain<T: Copy + Eq + Hash>() {}
fn ordered<T: Ord>() {}
fn failure<T: std::error::Error + Display>() {}

#[test]
fn its_types_have_the_traits_that_they_had() {
    let _ = [
        shared::<Error>,
        shared::<Game>,
        shared::<Judgement>,
        shared::<Level>,
        shared::<Move>,
        shared::<Pos>,
    ];
    let _ =
        [shared::<Refusal>, shared::<Status>, shared::<Swap>, shared::<Turn>, shared::<Verdict>];
    let _ = [plain::<Pos>, plain::<Swap>, plain::<Status>, plain::<Judgement>];
    let _ = [ordered::<Pos>, ordered::<Swap>, failure::<Error>, failure::<Refusal>];
    assert_eq!(NAMES, ["out_of_moves", "valid"]);
    assert_eq!(HashSet::from([CORNER, Pos { row: 0, col: 0 }]).len(), 1);
    assert_eq!(Pos::new(1, 2).to_string(), "row 1, col 2");
    let statuses =
        [Status::Playing, Status::OutOfMoves, Status::Finished, Status::Won, Status::Lost];
    assert_eq!(statuses.map(Status::is_over), [false, false, true, true, true]);
}

#[test]
fn it_plays_and_verifies() -> Result<(), Box<dyn std::error::Error>> {
    let level: Level = Level::from_json(
        r#"{"rows": 6, "cols": 6, "move_limit": 9, "boosters": {"hammer": 1, "shuffle": 1}}"#,
    )?;
    let mut game: Game = Game::new(&level, "any text")?;
    let hints: Vec<Swap> = game.hints();
    let Swap { from, to } = hints[0];
    let grant = Move::from_json(br#"{"kind": "grant", "grant_id": "a", "moves": 1}"#)?;
    let moves = [Move::from(Swap { from, to }), Move::hammer(CORNER), Move::shuffle(), grant];
    let turns: Vec<Turn> =
        moves.iter().map(|played| game.play(played.clone())).collect::<Result<_, Refusal>>()?;
    let (turn, score, digest): (u32, u64, String) = (game.turn(), game.score(), game.digest());
    assert_eq!((turn, score), (4, turns.iter().map(Turn::points).sum()));
    assert!(turns[2].shuffled() && turns[0].to_json().contains(r#""steps":[{"matches":"#));
    assert_ne!(moves[1], moves[2]);
    game.finish();
    assert_eq!(game.status(), Status::Finished);
    assert!(game.to_json().contains(&level.hash()));

    let (level, moves) = (level.to_json(), moves.map(|played| played.to_json()).join(","));
    let record = |seed| {
        format!(
            r#"{{"level": {level}, "seed": "{seed}", "moves": [{moves}], "digest": "{digest}"}}"#
        )
    };
    let verdict: Verdict = verify(record("any text"));
    let (reason, index): (Option<&str>, Option<u32>) = (verdict.reason(), verdict.index());
    assert_eq!(
        (verdict.result(), reason, index, verdict.score()),
        (Judgement::Valid, None, None, Some(score))
    );
    assert!(verdict.to_json().starts_with(r#"{"result":"valid""#));
    assert_eq!(
        [verify(record("another")).result(), verify("{").result()],
        [Judgement::Invalid, Judgement::Unverifiable]
    );
    Ok(())
}

#[test]
fn it_tells_refusals_and_errors_apart() {
    let level = r#"{"shape": ["RRGRB", "BY.=G"], "move_limit": 1, "continues": 1, "goals": [{"kind": "score", "count": 9999}]}"#;
    let mut game = Game::new(&Level::from_json(level).unwrap(), "seed").unwrap();
    let swap = |from: (i32, i32), to: (i32, i32)| Swap {
        from: Pos::new(from.0, from.1),
        to: Pos::new(to.0, to.1),
    };
    let Err(Refusal::OffBoard { at, rows, cols, .. }) = game.play(swap((0, 0), (-1, 0))) else {
        panic!()
    };
    assert_eq!((at, rows, cols), (Pos::new(-1, 0), 2_u8, 5_u8));
    assert_eq!(game.play(swap((0, 0), (1, 1))).err(), Some(Refusal::NotAdjacent));
    assert_eq!(game.play(swap((0, 2), (1, 2))).err(), Some(Refusal::Hole(Pos::new(1, 2))));
    assert_eq!(game.play(swap((0, 3), (1, 3))).err(), Some(Refusal::Immovable(Pos::new(1, 3))));
    assert_eq!(game.play(swap((0, 0), (1, 0))).err(), Some(Refusal::NoMatch));
    assert_eq!(game.play(Move::shuffle()).err(), Some(Refusal::NoBooster));
    game.play(swap((0, 2), (0, 3))).unwrap();
    assert_eq!(game.play(Move::shuffle()).err(), Some(Refusal::OutOfMoves));
    game.finish();
    assert_eq!(game.play(Move::shuffle()).err(), Some(Refusal::GameOver));
    let code: &'static str = Refusal::NoMoveLimit.code();
    assert_eq!(code, "invalid_request");

    let error: Error = Level::from_json(r#"{"colors": 9}"#).unwrap_err();
    let (code, field): (&'static str, Option<&str>) = (error.code(), error.field());
    assert_eq!(
        (code, field, &*error.to_string()),
        ("invalid_request", Some("colors"), "colors: must be from 3 to 8, not 9")
    );
}
