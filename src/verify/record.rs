//! A record, for programs that make or read one.

use crate::game::Game;
use crate::wire::Error;
use crate::wire::json::{self, given};
use crate::wire::level::{Level, check_rules};
use crate::wire::moves::{Move, RecordedMove};
use crate::wire::record::RecordJson;
use crate::wire::seed::Seed;

/// A game written down, so that anyone can play it again.
///
/// ```
/// use match3::{Game, Judgement, Level, Record, verify};
///
/// let level = Level::from_json("{}")?;
/// let (mut game, mut record) = (Game::new(&level, "seed")?, Record::new(&level, "seed")?);
/// let swap = game.hints()[0];
/// game.advance(swap)?;
/// record.push(swap);
/// record.claim(&game);
/// assert_eq!(verify(record.to_json()).result(), Judgement::Valid);
///
/// let read = Record::from_json(record.to_json())?;
/// assert_eq!((read.seed(), read.moves()[0].swap()), (Some("seed"), Some(swap)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Record {
    level: Level,
    moves: Vec<Move>,
    json: RecordJson,
}

impl Record {
    /// A record with no move yet.
    pub fn new(level: &Level, seed: &str) -> Result<Self, Error> {
        Self::with_deal(level, seed, None)
    }

    /// The same for a game from [`Game::with_deal`].
    pub fn with_deal(level: &Level, seed: &str, deal: Option<&str>) -> Result<Self, Error> {
        Seed::check(seed)?;
        Seed::check_deal(deal)?;
        let json = RecordJson {
            rules: Some(level.rules().into()),
            level: level.canonical(),
            seed: Some(Seed(seed.into())),
            deal: deal.map(|deal| Seed(deal.into())),
            ..RecordJson::default()
        };
        Ok(Self { level: level.clone(), moves: Vec::new(), json })
    }

    /// Reads one, without checking its claims. Its `meta`, which proves nothing, is not kept.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, Error> {
        Self::read(json.as_ref())
    }

    fn read(json: &[u8]) -> Result<Self, Error> {
        let mut json: RecordJson = json::parse(json)?;
        check_rules(json.rules)?;
        let moves = json.actions()?.into_iter().map(Move).collect();
        let level = json.accept(json.level.parse()?)?;
        (json.level, json.seed, json.deal) =
            (level.canonical(), given(json.seed), given(json.deal));
        json.rules = Some(level.rules().into());
        Ok(Self { level, moves, json })
    }

    /// The record as `POST /replays` and [`verify`](crate::verify) take it.
    pub fn to_json(&self) -> String {
        json::write(&self.json)
    }

    /// Adds a move. What was claimed of the game's end no longer stands.
    pub fn push(&mut self, played: impl Into<Move>) {
        let played = played.into();
        self.json.moves.push(RecordedMove::from(&played));
        self.moves.push(played);
        (self.json.score, self.json.status, self.json.digest) = (None, None, None);
    }

    /// Claims that the moves so far lead to `game`: its commitment, score, status and digest.
    /// Called after each move, it leaves a claim on each.
    pub fn claim(&mut self, game: &Game) {
        let json = &mut self.json;
        (json.score, json.digest) = (Some(game.score() as i64), Some(game.digest.into()));
        (json.commitment, json.status) =
            (Some(game.commitment.into()), Some(game.status().name().into()));
        if let Some(last) = json.moves.last_mut() {
            (last.score, last.digest) = (json.score, json.digest);
        }
    }

    /// The id that a server gave its game.
    pub fn id(&self) -> Option<&str> {
        self.json.id.as_deref()
    }

    /// The level that was played.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// Its seed. A served record has none until its game has ended.
    pub fn seed(&self) -> Option<&str> {
        self.json.seed.as_ref().map(|seed| &*seed.0)
    }

    /// The text that the first board was dealt from, if that was not the seed.
    pub fn deal(&self) -> Option<&str> {
        self.json.deal.as_ref().map(|deal| &*deal.0)
    }

    /// Its moves, in order.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The score that it claims.
    pub fn claimed_score(&self) -> Option<i64> {
        self.json.score
    }
}
