//! What must hold of each parser, for any input. The targets in `tests/fuzz` call these.

use uuid::Uuid;

use crate::cli::{Chunk, Splitter};
use crate::lab::analyze::BoardQuestion;
use crate::server::http::{Caller, Credentials, Keys, Token};
use crate::server::reports::cursor::Cursor;
use crate::wire::json;
use crate::wire::rows::Rows;
use crate::{Game, Judgement, Level, Record, lint, verify};

/// A board that is read gives the same answers when its output is read again.
pub fn notation(input: &[u8]) {
    let analyze = |tiles| BoardQuestion::of_tiles(tiles).answer();
    if let Ok(first) = analyze(Rows::from_text(String::from_utf8_lossy(input).into())) {
        let again = analyze(first.tiles.clone()).expect("output is valid input");
        assert_eq!(
            (again.tiles.text(), json::write(&again)),
            (first.tiles.text(), json::write(&first))
        );
    }
}

/// A level that is accepted keeps its hash when written out, deals, plays and verifies.
pub fn level(input: &[u8]) {
    let Ok(level) = Level::from_json(input) else { return };
    assert_eq!(
        Level::from_json(level.to_json()).expect("the canonical form is valid").hash(),
        level.hash()
    );
    let mut game = Game::new(&level, "seed").expect("the seed is valid");
    let mut record = Record::new(&level, "seed").expect("the seed is valid");
    let played = game.view().moves().pop().expect("a new board has a legal move");
    game.play(played.clone()).expect("a hint is legal");
    record.push(played);
    record.claim(&game);
    assert_eq!(verify(record.to_json()).result(), Judgement::Valid);
    assert!(lint(&level).iter().all(|advice| !advice.detail.is_empty()));
}

/// Anything gets a verdict, which has a reason unless it is `valid`.
pub fn record(input: &[u8]) {
    let verdict = verify(input);
    assert_eq!(verdict.reason().is_none(), verdict.result() == Judgement::Valid);
    assert!(json::parse::<serde_json::Value>(verdict.to_json().as_bytes()).is_ok());
}

/// A place has one spelling.
pub fn cursor(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    for list in [Cursor::Feed, Cursor::Games, Cursor::Export] {
        if let Ok(place) = list.read(Some(&text)) {
            assert!(place.position >= 0 && (text.is_empty() || list.write(place) == text));
        }
    }
}

/// Neither made-up text nor a changed token lets anyone in.
pub fn token(input: &[u8]) {
    let keys: Keys = "an-api-key-of-some-length".parse().expect("the key is long enough");
    let (credentials, game) =
        (Credentials::new(vec![(Caller::Backend, keys)], &[7; 32]), Uuid::max());
    assert!(credentials.identify(Some(input)) == Caller::Stranger);

    let token = credentials.sign(Token::Player, game).into_bytes();
    let changed: Vec<_> = token
        .iter()
        .zip(input.iter().chain([0].iter().cycle()))
        .map(|(byte, change)| byte ^ change)
        .collect();
    let expected = if changed == token { Caller::Player(game) } else { Caller::Stranger };
    assert!(credentials.identify(Some(&[b"Bearer ", &changed[..]].concat())) == expected);
}

/// Cutting a file always ends, and finds every record of a JSON array.
pub fn records_file(input: &[u8]) {
    let (mut splitter, mut chunk, mut count) = (Splitter::new(input), Chunk::default(), 0);
    loop {
        splitter.fill(&mut chunk, 1, 64);
        count += chunk.items.len();
        assert!(count <= input.len());
        if chunk.items.is_empty() {
            break;
        }
    }
    if let Ok(records) = serde_json::from_slice::<Vec<serde_json::Map<_, _>>>(input) {
        assert_eq!(count, records.len());
    }
}

#[test]
fn every_check_holds_on_samples_cut_short_and_with_a_byte_changed() {
    let golden = include_str!("../../tests/data/golden/mechanics.jsonl").lines().next().unwrap();
    let castle = include_str!("../../examples/levels/12-castle.json");
    let file = r#"[{"a":"}\""},{}] {"records":[{"b":[]}],"has_more":true}"#;
    let mut dice = fastrand::Rng::with_seed(1);
    for sample in ["RRGR\r\nB..*", "r000000000000002a1a2ac6d3e42", golden, castle, file] {
        for _ in 0..200 {
            let (mut changed, at) = (sample.as_bytes().to_vec(), dice.usize(..sample.len()));
            changed[at] = changed[dice.usize(..sample.len())];
            for check in [notation, level, record, cursor, token, records_file] {
                check(&changed);
                check(&changed[..at]);
            }
        }
    }
}
