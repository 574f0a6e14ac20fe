//! A game that keeps its own record, so that it can be saved, resumed and sent.

use match3::internal::device;
use match3::{Game, Level, Move, Record, View, verify};

use crate::failure::Failure;
use crate::json::with_fields;

/// `POST /games/{id}/moves` takes 64 KiB, which holds fewer moves with claims than the 1,000 that it allows.
/// The rest is for the fields around them.
const MAX_BATCH_BYTES: usize = 64 * 1024 - 64;

pub struct SavedGame {
    game: Game,
    record: Record,
    /// The score and the digest after each move.
    claims: Vec<(u64, String)>,
    /// Its `end_reason` does not tell: a game that is given up with its goals met is won.
    given_up: bool,
}

impl SavedGame {
    pub fn deal(level: &Level, seed: &str, deal: Option<&str>) -> Result<Self, Failure> {
        let (game, mut record) =
            (Game::with_deal(level, seed, deal)?, Record::with_deal(level, seed, deal)?);
        record.claim(&game);
        Ok(Self { game, record, claims: Vec::new(), given_up: false })
    }

    pub fn resume(json: &[u8]) -> Result<Self, Failure> {
        let record = Record::from_json(json)?;
        let seed = record.seed().ok_or_else(|| {
            let detail = "is required; a served record has it if the game is offline or has ended";
            Failure::invalid("seed", detail)
        })?;
        let verdict = verify(json);
        let (detail, status) = device::findings(&verdict);
        if let (Some(reason), Some(detail)) = (verdict.reason(), detail) {
            let failure = Failure::new(reason, detail);
            return Err(match verdict.index() {
                Some(index) => failure.in_field(&format!("moves[{index}]")),
                None => failure,
            });
        }

        let mut saved = Self::deal(record.level(), seed, record.deal())?;
        for played in record.moves() {
            saved.game.advance(played.clone())?;
            saved.note(played.clone());
        }
        // A game that was given up ended with no move.
        if status != Some(saved.game.status().name()) {
            saved.finish();
        }
        Ok(saved)
    }

    /// Gives the turn's JSON.
    pub fn play(&mut self, played: Move) -> Result<String, Failure> {
        self.check_grant(&played)?;
        let turn = self.game.play(played.clone())?.to_json();
        self.note(played);
        Ok(with_fields(turn, &[r#""game":"#, &self.to_json()]))
    }

    pub fn check_grant(&self, played: &Move) -> Result<(), Failure> {
        let id = played.grant_id();
        if id.is_some() && self.record.moves().iter().any(|earlier| earlier.grant_id() == id) {
            let failure = Failure::new("duplicate_grant", "an earlier move has this one");
            return Err(failure.in_field("grant_id"));
        }
        Ok(())
    }

    /// Gives the game's JSON.
    pub fn finish(&mut self) -> String {
        let before = self.game.status();
        self.game.finish();
        self.given_up |= self.game.status() != before;
        self.record.claim(&self.game);
        self.to_json()
    }

    pub fn view(&self) -> View<'_> {
        self.game.view()
    }

    pub fn to_json(&self) -> String {
        self.game.to_json()
    }

    pub fn record(&self) -> String {
        self.record.to_json()
    }

    pub fn batch(&self, expected_turn: u32) -> Result<String, Failure> {
        let turn = self.game.turn();
        if expected_turn > turn {
            let detail = format!("is {expected_turn}, but the game is only at turn {turn}");
            return Err(Failure::invalid("expected_turn", &detail));
        }
        let unsent = self.record.moves().iter().zip(&self.claims).skip(expected_turn as usize);
        let (mut moves, mut bytes) = (Vec::new(), 0);
        let mut finishes = self.given_up;
        for (played, (score, digest)) in unsent {
            let claims = format!(r#""score":{score},"digest":"{digest}""#);
            let entry = with_fields(played.to_json(), &[&claims]);
            bytes += entry.len() + 1;
            if bytes > MAX_BATCH_BYTES {
                finishes = false;
                break;
            }
            moves.push(entry);
        }
        let (moves, finish) = (moves.join(","), if finishes { r#","finish":true"# } else { "" });
        Ok(format!(r#"{{"expected_turn":{expected_turn},"moves":[{moves}]{finish}}}"#))
    }

    fn note(&mut self, played: Move) {
        self.record.push(played);
        self.record.claim(&self.game);
        self.claims.push((self.game.score(), self.game.digest()));
    }
}
