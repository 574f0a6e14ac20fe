//! A game from turn to turn: what moves cost, the shuffle, and "Goals and ends".

use std::cmp::Reverse;
use std::mem::take;
use std::rc::Rc;

use serde_json::{Value, json};

use super::clearing::Cause;
use super::deal::{Method, first_deal, shuffle, shuffle_json};
use super::digest::{self, Hash, sha256};
use super::flow::Gravity;
use super::json::{set_unless_empty, without_nulls};
use super::level::Level;
use super::moves::{Boosters, Move};
use super::positions::{Lean, Pos};
use super::state::State;
use super::stream::Stream;
use super::swaps::{is_playable, legal_swaps, taps};

pub struct Game {
    pub(super) state: State,
    turns: u64,
    steps: usize,
    moves_left: Option<u64>,
    /// None until the level or a grant gives some.
    pub(super) boosters: Option<Boosters>,
    stops: u64,
    pub(super) status: &'static str,
    end_reason: Option<&'static str>,
    commitment: Hash,
    digest: Hash,
    pub dealt_by: Method,
    /// How the latest turn shuffled, if it did.
    pub shuffled_by: Option<Method>,
}

impl Game {
    pub fn new(level: &Rc<Level>, seed: &str) -> Self {
        let (mut stream, mut effort) = (Stream::new(seed), 0);
        let (board, dealt_by) = first_deal(level, &mut stream, &mut effort);
        let commitment = sha256(seed.as_bytes());
        let mut game = Self {
            digest: digest::of_deal(level, commitment, &board),
            state: State::new(level, board, stream, effort),
            turns: 0,
            steps: 0,
            moves_left: level.move_limit,
            boosters: level.boosters.any().then_some(level.boosters),
            stops: 0,
            status: "playing",
            end_reason: None,
            commitment,
            dealt_by,
            shuffled_by: None,
        };
        game.lean_for_next_turn();
        game
    }

    #[cfg(feature = "server")]
    pub fn effort(&self) -> usize {
        self.state.effort
    }

    /// Gives the turn, or the code of the refusal.
    pub fn play(&mut self, move_json: &Value) -> Result<Value, &'static str> {
        let played = Move::from_json(move_json);
        if self.end_reason.is_some() {
            return Err("game_over");
        }
        self.check(&played)?;
        self.pay(&played);
        let score_before = self.state.tally.score;
        self.state.play_phases(&played, self.moves_left);
        let moved_tiles = self.shuffle_if_needed(&played);

        let steps = take(&mut self.state.turn.steps);
        self.state.spend(10 * self.state.board.declared_pieces().len());
        self.turns += 1;
        self.steps += steps.len();
        self.digest = digest::of_turn(self.digest, &played, &self.state);
        self.judge();
        self.lean_for_next_turn();

        let mut turn = json!({
            "move": move_json,
            "points": self.state.tally.score - score_before,
            "shuffled": moved_tiles.is_some(),
        });
        set_unless_empty(&mut turn, "shuffle", moved_tiles.unwrap_or(json!([])));
        turn["steps"] = steps.into();
        Ok(turn)
    }

    pub fn finish(&mut self) {
        if self.end_reason.is_none() {
            self.end("player");
        }
    }

    pub fn hints(&self) -> Vec<(Pos, Pos)> {
        if self.status != "playing" {
            return Vec::new();
        }
        let mut swaps: Vec<_> = legal_swaps(&self.state.level, &self.state.board).collect();
        swaps.sort_by_cached_key(|&(from, to)| {
            let mut board = self.state.board.clone();
            board.exchange(from, to);
            let (clearing, _) = self.state.clear(&board, Cause::Swap { from, to });
            (Reverse(clearing.cleared.len()), from, to)
        });
        swaps
    }

    pub fn taps(&self) -> Vec<Pos> {
        if self.status == "playing" { taps(&self.state.level, &self.state.board) } else { vec![] }
    }

    fn lean_for_next_turn(&mut self) {
        if self.state.level.flow.gravity != Gravity::Through {
            self.state.lean =
                Lean((u64::from(self.commitment[0]) + self.state.tally.score / 20) % 2);
        }
    }

    fn pay(&mut self, played: &Move) {
        if played.costs_a_move() {
            self.moves_left = self.moves_left.map(|left| left - 1);
        }
        if let Some(name) = played.booster() {
            self.boosters.as_mut().unwrap()[name] -= 1;
        }
        if let Move::Grant { moves, boosters, .. } = *played {
            self.moves_left = self.moves_left.map(|left| left + moves);
            if boosters.any() {
                self.boosters.get_or_insert_default().add(boosters);
            }
        }
    }

    /// Gives the turn's `shuffle`, if it is shuffled.
    fn shuffle_if_needed(&mut self, played: &Move) -> Option<Value> {
        let State { level, board, stream, effort, has_won, .. } = &mut self.state;
        self.shuffled_by = None;
        if *has_won || !matches!(played, Move::Shuffle) && is_playable(level, board) {
            return None;
        }
        let (shuffled, method) = shuffle(level, board, stream, effort);
        let moved_tiles = shuffle_json(board, &shuffled);
        (*board, self.shuffled_by) = (shuffled, Some(method));
        (method != Method::Failed).then_some(moved_tiles)
    }

    fn judge(&mut self) {
        let State { level, board, effort, .. } = &self.state;
        if self.state.wins() {
            self.end("goals_met");
        } else if !board.locate(|id, _| board.pieces[id].countdown == Some(0)).is_empty() {
            self.end("countdown");
        } else if !is_playable(level, board) {
            self.end("no_moves");
        } else if self.turns == 10_000 || self.steps >= 100_000 || *effort >= 50_000_000 {
            self.end("turn_limit");
        } else if self.moves_left != Some(0) {
            self.status = "playing";
        } else if self.status == "out_of_moves" {
            // A grant of boosters alone neither revives the game nor costs another continue.
        } else if !self.state.goals_met() && self.stops < level.continues {
            self.stops += 1;
            self.status = "out_of_moves";
        } else {
            self.end("move_limit");
        }
    }

    fn end(&mut self, reason: &'static str) {
        (self.status, self.end_reason) = if self.state.goals_met() {
            ("won", Some("goals_met"))
        } else if self.state.level.goals.is_empty() && reason != "countdown" {
            ("finished", Some(reason))
        } else {
            ("lost", Some(reason))
        };
    }

    pub fn to_json(&self) -> Value {
        let State { level, board, tally, .. } = &self.state;
        let stars = level.stars.iter().filter(|&&needed| tally.score >= needed).count();
        without_nulls(json!({
            "rules": level.rules,
            "status": self.status,
            "end_reason": self.end_reason,
            "turn": self.turns,
            "score": tally.score,
            "moves_left": self.moves_left,
            "goals": self.state.goals_json(),
            "stars": (!level.stars.is_empty()).then_some(stars),
            "boosters": self.boosters.map(|held| held.to_json(level.rules)),
            "continues_left": (level.continues > 0).then_some(level.continues - self.stops),
            "rows": board.rows,
            "cols": board.cols,
            "colors": level.colors,
            "board": board.to_json(level),
            "commitment": const_hex::encode(self.commitment),
            "level_hash": const_hex::encode(level.hash()),
            "digest": const_hex::encode(self.digest),
        }))
    }
}
