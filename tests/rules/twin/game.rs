//! A game from turn to turn: what moves cost, the shuffle, and "Goals and ends".

use std::mem::take;
use std::rc::Rc;

use serde_json::{Value, json};

use super::board::{Board, Located};
use super::chance::bury_secrets;
use super::deal::{Method, first_deal, shuffle, shuffle_json};
use super::digest::{self, Hash, sha256};
use super::flow::Gravity;
use super::json::{set_unless_empty, without_nulls};
use super::level::Level;
use super::moves::{Boosters, Move};
use super::positions::{Lean, Pos};
use super::reached::reached;
use super::state::State;
use super::stream::Stream;
use super::swaps::{is_playable, legal_swaps, taps};

#[derive(Clone)]
pub struct Game {
    pub(super) state: State,
    turns: u64,
    steps: usize,
    /// None until the level or a grant gives some.
    pub(super) boosters: Option<Boosters>,
    continues: u64,
    pub(super) status: &'static str,
    pub(super) waiting_for: Option<&'static str>,
    end_reason: Option<&'static str>,
    commitment: Hash,
    digest: Hash,
    pub dealt_by: Method,
    /// How the latest turn shuffled, if it did.
    pub shuffled_by: Option<Method>,
}

impl Game {
    pub fn new(level: &Rc<Level>, seed: &str, deal: Option<&str>) -> Self {
        let (mut stream, mut effort) = (Stream::new("stream", seed), 0);
        let mut of_deal = deal.map(|deal| Stream::new("deal", deal));
        let (mut board, dealt_by) =
            first_deal(level, of_deal.as_mut().unwrap_or(&mut stream), &mut effort);
        bury_secrets(level, seed, &mut board);
        let commitment = sha256(seed.as_bytes());
        let mut game = Self {
            digest: digest::of_deal(level, commitment, &board),
            state: State::new(level, board, stream, effort),
            turns: 0,
            steps: 0,
            boosters: level.boosters.any().then_some(level.boosters),
            continues: level.continues,
            waiting_for: None,
            status: "playing",
            end_reason: None,
            commitment,
            dealt_by,
            shuffled_by: None,
        };
        game.lean_for_next_turn();
        game
    }

    /// Puts the secrets of a new game where another seed would. Tells whether any has moved.
    pub fn move_secrets(&mut self, seed: &str) -> bool {
        let corners = |board: &Board| board.secrets.iter().map(Located::order).collect::<Vec<_>>();
        let before = corners(&self.state.board);
        bury_secrets(&self.state.level, seed, &mut self.state.board);
        corners(&self.state.board) != before
    }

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
        self.state.play_phases(&played);
        let moved_tiles = self.shuffle_if_needed(&played);

        let steps = take(&mut self.state.turn).steps;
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

    /// Sorted, since their order is no rule.
    pub fn hints(&self) -> Vec<(Pos, Pos)> {
        let State { level, board, .. } = &self.state;
        legal_swaps(level, board).filter(|_| self.status == "playing").collect()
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
            self.state.moves_left = self.state.moves_left.map(|left| left - 1);
        }
        if let Some(name) = played.booster() {
            self.boosters.as_mut().unwrap()[name] -= 1;
        }
        if let Move::Grant { moves, boosters, continues, .. } = *played {
            self.continues += continues;
            self.state.moves_left = self.state.moves_left.map(|left| left + moves);
            if boosters.any() {
                self.boosters.get_or_insert_default().add(boosters);
            }
        }
    }

    /// Gives the turn's `shuffle`, if it is shuffled.
    fn shuffle_if_needed(&mut self, played: &Move) -> Option<Value> {
        let State { level, board, stream, effort, has_won, .. } = &mut self.state;
        self.shuffled_by = None;
        let is_needed = match played {
            Move::Shuffle => true,
            Move::Grant { specials, .. } if specials.is_empty() => false,
            _ => !*has_won && !is_playable(level, board),
        };
        if !is_needed {
            return None;
        }
        let (shuffled, method) = shuffle(level, board, stream, effort);
        let moved_tiles = shuffle_json(board, &shuffled);
        (*board, self.shuffled_by) = (shuffled, Some(method));
        (method != Method::Failed).then_some(moved_tiles)
    }

    fn judge(&mut self) {
        let State { level, board, effort, moves_left, .. } = &self.state;
        let burnt_down = !board.locate(|id, _| board.pieces[id].countdown == Some(0)).is_empty();
        let (no_moves_left, is_dead) = (*moves_left == Some(0), !is_playable(level, board));
        let at_limit = self.turns == 10_000 || self.steps >= 100_000 || *effort >= 50_000_000;
        let first = |cases: &[(bool, &'static str)]| cases.iter().find(|it| it.0).map(|it| it.1);
        let lacks =
            first(&[(burnt_down, "countdown"), (no_moves_left, "moves"), (is_dead, "board")]);
        let reason =
            first(&[(burnt_down, "countdown"), (is_dead, "no_moves"), (at_limit, "turn_limit")])
                .unwrap_or("move_limit");

        if self.state.wins() || at_limit || level.rules < 3 && (burnt_down || is_dead) {
            self.end(reason);
        } else if lacks.is_none() {
            (self.status, self.waiting_for) = ("playing", None);
        } else if self.status == "out_of_moves" {
            self.waiting_for = lacks;
        } else if !self.state.goals_met() && self.continues > 0 {
            self.continues -= 1;
            (self.status, self.waiting_for) = ("out_of_moves", lacks);
        } else {
            self.end(reason);
        }
    }

    fn end(&mut self, reason: &'static str) {
        self.waiting_for = None;
        (self.status, self.end_reason) = if self.state.goals_met() {
            ("won", Some("goals_met"))
        } else if self.state.level.goals.is_empty() && reason != "countdown" {
            ("finished", Some(reason))
        } else {
            ("lost", Some(reason))
        };
    }

    fn stars(&self) -> Option<usize> {
        let State { level, tally, .. } = &self.state;
        let earned = level.stars.iter().filter(|&&needed| tally.score >= needed).count();
        (!level.stars.is_empty()).then(|| match self.status {
            _ if level.rules < 3 => earned,
            "won" if reached(earned == 0, "mend", "star_for_a_win") => 1,
            "lost" if reached(earned > 0, "mend", "no_star_for_a_loss") => 0,
            _ => earned,
        })
    }

    pub fn to_json(&self) -> Value {
        let State { level, board, tally, .. } = &self.state;
        without_nulls(json!({
            "rules": level.rules,
            "status": self.status,
            "waiting_for": self.waiting_for,
            "end_reason": self.end_reason,
            "turn": self.turns,
            "score": tally.score,
            "moves_left": self.state.moves_left,
            "goals": self.state.goals_json(),
            "stars": self.stars(),
            "boosters": self.boosters.map(|held| held.to_json(level.rules)),
            "continues_left": (level.continues + self.continues > 0).then_some(self.continues),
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
