//! What a device knows of one offline game, and how the server's answers change that.

use match3::internal::device::{self, Claim, RecordedMove, move_of};
use match3::{Game, Level, Move, Record};

use super::answer::Served;
use super::report::Report;
use crate::failure::Failure;
use crate::json::{Raw, object, raw, with_fields, write};
use crate::saved_game::SavedGame;

/// Of a ledger, and of a saga's journal.
pub const FORMAT: u32 = 1;
/// Begins the id of each grant that a device makes out of its pass.
pub const OWN_GRANT: &str = "allowance-";

object! {
    /// Its field names are those of devices' saves, and so never change.
    pub struct Ledger requiring "level seed confirmed unsent dropped" {
        format: u32,
        pub id: String,
        pub token: Option<String>,
        rules: Option<u32>,
        level: Raw,
        seed: String,
        deal: Option<String>,
        /// Whether the device may grant, out of a pass.
        pub on_pass as "onPass": bool,
        /// The moves that the server has, grants included.
        pub confirmed: Vec<RecordedMove>,
        /// Those that follow, and may or may not have landed.
        pub unsent: Vec<RecordedMove>,
        pub given_up as "givenUp": bool,
        /// Why the server's game has ended, if it has.
        pub end_reason as "endReason": Option<String>,
        /// Whether the server said last that it has no such game. This may then be the only copy.
        pub missing: bool,
        pub dropped: Vec<Report>,
    }
}

object! {
    /// What any format of a save begins with.
    pub struct Version {
        pub format: Option<u32>,
        // The first saves of C# had these in its place.
        pub synced_turn: Option<u32>,
        pub record: Option<Raw>,
        pub id: String,
    }
}

pub fn damaged(why: &str) -> Failure {
    Failure::new("game_damaged", &format!("the save cannot be read: {why}"))
}

pub fn later_format() -> Failure {
    damaged("its format is not one that this release knows")
}

impl Ledger {
    /// With no move yet.
    pub fn new(id: String, level: Raw, seed: String) -> Self {
        Self { format: FORMAT, id, level, seed, ..Self::default() }
    }

    /// The same, dealt as a served game or a record was.
    pub fn like(id: String, served: &Served) -> Result<Self, Failure> {
        let (Some(level), Some(seed)) = (served.level.clone(), served.seed.clone()) else {
            let detail = "the game has no seed or level; create it with \"offline\": true";
            return Err(Failure::new("not_offline", detail));
        };
        Ok(Self { rules: served.rules, deal: served.deal.clone(), ..Self::new(id, level, seed) })
    }

    pub fn has_news(&self) -> bool {
        !self.unsent.is_empty() || (self.given_up && self.end_reason.is_none())
    }

    /// Changes whenever the device learns something from the server.
    pub fn knowledge(&self) -> String {
        write(&self.confirmed.last()) + self.end_reason.as_deref().unwrap_or("")
    }

    /// Every move, sent or not.
    pub fn line(&self) -> Vec<RecordedMove> {
        let mut line = self.confirmed.clone();
        line.append(&mut self.unsent.clone());
        line
    }

    fn record_of(&self, moves: &Vec<RecordedMove>) -> String {
        let (rules, seed, deal) = (write(&self.rules), write(&self.seed), write(&self.deal));
        let (level, moves) = (self.level.get(), write(moves));
        format!(
            r#"{{"rules":{rules},"level":{level},"seed":{seed},"deal":{deal},"moves":{moves}}}"#
        )
    }

    /// A level that names no rules plays by those that a record's would.
    fn level(&self) -> Result<Level, Failure> {
        Ok(Record::from_json(self.record_of(&Vec::new()))?.level().clone())
    }

    /// With every move, sent or not.
    pub fn record(&self) -> Result<Raw, Failure> {
        let mut game = SavedGame::resume(self.record_of(&self.line()).as_bytes())?;
        if self.given_up || self.end_reason.is_some() {
            game.finish();
        }
        Ok(raw(game.record()))
    }

    /// The game that the player sees.
    pub fn replay(&self) -> Result<Game, Failure> {
        let mut game = self.replay_line().map_err(|failure| damaged(&failure.detail))?;
        if self.given_up {
            game.finish();
        }
        Ok(game)
    }

    fn replay_line(&self) -> Result<Game, Failure> {
        let mut game = Game::with_deal(&self.level()?, &self.seed, self.deal.as_deref())?;
        for recorded in self.confirmed.iter().chain(&self.unsent) {
            game.advance(move_of(recorded)?)?;
            device::check_claims(recorded, &game)
                .map_err(|why| Failure::new("false_claim", &why))?;
        }
        if let Some(reason) = &self.end_reason {
            device::end(&mut game, reason);
        }
        Ok(game)
    }

    /// The JSON of this ledger's `game`.
    pub fn state(&self, game: &Game) -> String {
        with_fields(game.to_json(), &[r#""id":"#, &write(&self.id)])
    }

    /// Plays a move on this ledger's `game`, and gives the turn.
    pub fn play(&mut self, game: &mut Game, played: &Move) -> Result<Raw, Failure> {
        let turn = game.play(played.clone())?.to_json();
        self.unsent.push(device::recorded(played, game));
        Ok(raw(with_fields(turn, &[r#""game":"#, &self.state(game)])))
    }

    pub fn finish(&mut self) -> Result<(), Failure> {
        self.given_up |= self.replay()?.view().end_reason().is_none();
        Ok(())
    }

    /// Notes how far the server has come. False if its game is not on this device's line.
    pub fn confirm(&mut self, served: &Served) -> bool {
        let (mut line, turn) = (self.line(), served.turn as usize);
        let is_on_line = turn >= self.confirmed.len()
            && (turn == 0 || line.get(turn - 1).is_some_and(|it| it.digest == served.digest));
        let agrees_on_end = match served.end_reason {
            Some(_) => turn == line.len(),
            None => self.end_reason.is_none(),
        };
        if is_on_line && agrees_on_end {
            (self.unsent, self.confirmed) = (line.split_off(turn), line);
            self.end_reason = served.end_reason.clone();
        }
        is_on_line && agrees_on_end
    }

    /// Starts again from the server's record, and plays on it the moves that it lacks. After a restore from a
    /// backup, those include moves that it once confirmed. On an error, the ledger is unfit to keep.
    pub fn rebase(&mut self, record: &Served) -> Result<(), Failure> {
        let line = self.line();
        (self.confirmed, self.unsent) = (record.moves.clone().unwrap_or_default(), Vec::new());
        self.end_reason = record.end_reason.clone();
        let (mut game, mut theirs) = (self.replay_line()?, Vec::new());
        for recorded in &self.confirmed {
            theirs.push(move_of(recorded)?);
        }

        let (mut ours, mut lost) = (Vec::new(), Vec::new());
        for recorded in line {
            let played = move_of(&recorded)?;
            if !self.is_passed_over(&played) {
                ours.push(recorded);
            } else if !theirs.contains(&played) {
                lost.push(recorded);
            }
        }
        if !lost.is_empty() {
            Report::new("grant_lost", lost).add_to(&mut self.dropped);
        }
        theirs.retain(|played| !self.is_passed_over(played));
        for index in 0..ours.len() {
            let played = move_of(&ours[index])?;
            let code = match theirs.get(index) {
                Some(landed) if *landed == played => continue,
                // A move means nothing on a board other than the one that it was chosen on.
                Some(_) => "stale_turn",
                None if self.is_backends(&played) => "grant_lost",
                None => match game.advance(played.clone()) {
                    Ok(_) => {
                        self.unsent.push(device::recorded(&played, &game));
                        continue;
                    }
                    Err(refusal) => refusal.code(),
                },
            };
            self.report(code, ours.split_off(index));
            break;
        }
        Ok(())
    }

    /// Gives up the unsent move with this digest, and all after it.
    pub fn drop_from(&mut self, digest: Claim, code: &str) {
        if let Some(index) = self.unsent.iter().position(|played| played.digest == Some(digest)) {
            let moves = self.unsent.split_off(index);
            self.report(code, moves);
        }
    }

    fn report(&mut self, code: &str, moves: Vec<RecordedMove>) {
        // The player gave up a game that is no longer the one in front of them.
        self.given_up = false;
        Report::new(code, moves).add_to(&mut self.dropped);
    }

    /// Whether it is a grant that the device cannot send.
    fn is_backends(&self, played: &Move) -> bool {
        played.grant_id().is_some_and(|id| !(self.on_pass && id.starts_with(OWN_GRANT)))
    }

    /// The server plays a device's moves after such a grant, since it leaves the tiles alone.
    fn is_passed_over(&self, played: &Move) -> bool {
        self.is_backends(played) && played.granted_specials().is_empty()
    }
}
