//! "A turn", "Boosters and grants" and "Goals and ends".

use std::cmp::Reverse;
use std::collections::VecDeque;

use serde_json::{Value, json};

use super::board::{Board, Piece, Pos, color_of, pos_json};
use super::deal::{Method, deal, shuffle};
use super::digest::{self, Hash, sha256};
use super::goals::{Goal, Tally};
use super::gravity::{apply_gravity, refill};
use super::level::Level;
use super::matches::has_match;
use super::moves::{Boosters, Move};
use super::step::{Cause, clear};
use super::stream::Stream;
use super::swaps::{check_swap, is_playable, legal_swaps};

pub struct Game {
    level: Level,
    board: Board,
    stream: Stream,
    refills: VecDeque<usize>,
    tally: Tally,
    turns: u64,
    steps: usize,
    pub effort: usize,
    moves_left: Option<u64>,
    /// None until the level or a grant gives some.
    boosters: Option<Boosters>,
    stops: u64,
    status: &'static str,
    end_reason: Option<&'static str>,
    commitment: Hash,
    digest: Hash,
    pub dealt_by: Method,
    /// How the latest turn shuffled, if it did.
    pub shuffled_by: Option<Method>,
}

impl Game {
    pub fn new(level: &Level, seed: &str) -> Self {
        let (mut stream, mut effort) = (Stream::new(seed), 0);
        let (board, dealt_by) = deal(level, &level.start, &mut stream, &mut effort).unwrap();
        let commitment = sha256(seed.as_bytes());
        Self {
            level: level.clone(),
            digest: digest::of_deal(commitment, level.hash(), &board),
            board,
            stream,
            refills: level.refills.chars().map(color_of).collect(),
            tally: Tally::default(),
            turns: 0,
            steps: 0,
            effort,
            moves_left: level.move_limit,
            boosters: level.boosters.any().then_some(level.boosters),
            stops: 0,
            status: "playing",
            end_reason: None,
            commitment,
            dealt_by,
            shuffled_by: None,
        }
    }

    /// Gives the turn, or the code of the refusal.
    pub fn play(&mut self, move_json: &Value) -> Result<Value, &'static str> {
        let played = Move::from_json(move_json);
        self.check(&played)?;
        let score_before = self.tally.score;
        let steps = self.perform(&played);

        self.shuffled_by = None;
        if matches!(played, Move::Shuffle) || !is_playable(&self.level, &self.board) {
            let (board, method) =
                shuffle(&self.level, &self.board, &mut self.stream, &mut self.effort);
            (self.board, self.shuffled_by) = (board, Some(method));
        }
        self.turns += 1;
        self.steps += steps.len();
        self.digest = digest::of_turn(self.digest, &played, self.tally.score, &self.board);
        self.judge();

        let points = self.tally.score - score_before;
        let shuffled = self.shuffled_by.is_some_and(|method| method != Method::Failed);
        let mut turn = json!({"move": move_json, "points": points, "shuffled": shuffled});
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
        let unmet = self.unmet_goals();
        let mut swaps: Vec<_> = legal_swaps(&self.level, &self.board).collect();
        swaps.sort_by_cached_key(|&(from, to)| {
            let mut board = self.board.clone();
            board.exchange(from, to);
            let step = clear(&self.level, &mut board, &unmet, Cause::Swap { from, to });
            (Reverse(step.cleared.len()), from, to)
        });
        swaps
    }

    fn check(&self, played: &Move) -> Result<(), &'static str> {
        let boosters = self.boosters.unwrap_or_default();
        match *played {
            _ if self.end_reason.is_some() => Err("game_over"),
            Move::Grant { moves: 1.., .. } if self.moves_left.is_none() => Err("invalid_request"),
            Move::Grant { .. } => Ok(()),
            _ if self.status == "out_of_moves" => Err("out_of_moves"),
            Move::Swap { from, to } => check_swap(&self.level, &mut self.board.clone(), from, to),
            Move::Hammer { at } if !self.board.contains(at) => Err("off_board"),
            Move::Hammer { at } if self.board[at].piece == Piece::Hole => Err("hole"),
            Move::Hammer { .. } if boosters.hammer == 0 => Err("no_booster"),
            Move::Shuffle if boosters.shuffle == 0 => Err("no_booster"),
            Move::Hammer { .. } | Move::Shuffle => Ok(()),
        }
    }

    /// Pays for the move, and gives its steps.
    fn perform(&mut self, played: &Move) -> Vec<Value> {
        match *played {
            Move::Swap { from, to } => {
                self.moves_left = self.moves_left.map(|left| left - 1);
                self.board.exchange(from, to);
                self.cascade(Cause::Swap { from, to })
            }
            Move::Hammer { at } => {
                self.boosters.as_mut().unwrap().hammer -= 1;
                self.cascade(Cause::Hammer { at })
            }
            Move::Shuffle => {
                self.boosters.as_mut().unwrap().shuffle -= 1;
                Vec::new()
            }
            Move::Grant { moves, boosters, .. } => {
                self.moves_left = self.moves_left.map(|left| left + moves);
                if boosters.any() {
                    let held = self.boosters.get_or_insert_default();
                    held.hammer += boosters.hammer;
                    held.shuffle += boosters.shuffle;
                }
                Vec::new()
            }
        }
    }

    fn cascade(&mut self, cause: Cause) -> Vec<Value> {
        let mut steps = vec![self.step(1, cause)];
        for n in 2..=100 {
            if !has_match(&self.level, &self.board) && self.board.drops_on_exits().is_empty() {
                break;
            }
            steps.push(self.step(n, Cause::Cascade));
        }
        steps
    }

    fn step(&mut self, n: u64, cause: Cause) -> Value {
        let unmet = self.unmet_goals();
        let clearing = clear(&self.level, &mut self.board, &unmet, cause);
        let points = 20 * clearing.destroyed.len() as u64 * n;
        self.tally.score += points;
        for &piece in &clearing.destroyed {
            if let Piece::Color(color) = piece {
                self.tally.destroyed[color] += 1;
            }
        }
        let falls = apply_gravity(&mut self.board);
        let spawns = refill(&mut self.board, || {
            self.refills.pop_front().unwrap_or_else(|| self.stream.draw(self.level.colors))
        });

        let fall = |(from, to)| json!({"from": pos_json(from), "to": pos_json(to)});
        let spawn = |at| json!({"at": pos_json(at), "tile": self.board[at].piece.letter()});
        let mut step = clearing.to_json();
        step["falls"] = falls.into_iter().map(fall).collect();
        step["spawns"] = spawns.into_iter().map(spawn).collect();
        step["points"] = points.into();
        step["board"] = self.level.board_json(&self.board);
        step
    }

    fn unmet_goals(&self) -> Vec<Goal> {
        let is_unmet = |goal: &Goal| goal.remaining(&self.board, &self.tally) > 0;
        self.level.goals.iter().copied().filter(is_unmet).collect()
    }

    fn goals_met(&self) -> bool {
        !self.level.goals.is_empty() && self.unmet_goals().is_empty()
    }

    fn judge(&mut self) {
        if self.goals_met() && !self.level.play_to_limit {
            self.end("goals_met");
        } else if !is_playable(&self.level, &self.board) {
            self.end("no_moves");
        } else if self.turns == 10_000 || self.steps >= 100_000 || self.effort >= 50_000_000 {
            self.end("turn_limit");
        } else if self.moves_left != Some(0) {
            self.status = "playing";
        } else if self.status == "out_of_moves" {
            // A grant of boosters alone neither revives the game nor costs another continue.
        } else if !self.goals_met() && self.stops < self.level.continues {
            self.stops += 1;
            self.status = "out_of_moves";
        } else {
            self.end("move_limit");
        }
    }

    fn end(&mut self, reason: &'static str) {
        (self.status, self.end_reason) = if self.level.goals.is_empty() {
            ("finished", Some(reason))
        } else if self.goals_met() {
            ("won", Some("goals_met"))
        } else {
            ("lost", Some(reason))
        };
    }

    pub fn to_json(&self) -> Value {
        let level = &self.level;
        let progress = |goal: &Goal| {
            let mut shown = goal.to_json();
            shown["remaining"] = goal.remaining(&self.board, &self.tally).into();
            shown
        };
        let goals: Vec<Value> = level.goals.iter().map(progress).collect();
        let stars = level.stars.iter().filter(|&&needed| self.tally.score >= needed).count();
        let mut game = json!({
            "rules": 1,
            "status": self.status,
            "end_reason": self.end_reason,
            "turn": self.turns,
            "score": self.tally.score,
            "moves_left": self.moves_left,
            "goals": (!goals.is_empty()).then_some(goals),
            "stars": (!level.stars.is_empty()).then_some(stars),
            "boosters": self.boosters.map(Boosters::to_json),
            "continues_left": (level.continues > 0).then_some(level.continues - self.stops),
            "rows": self.board.rows,
            "cols": self.board.cols,
            "colors": level.colors,
            "board": level.board_json(&self.board),
            "commitment": const_hex::encode(self.commitment),
            "level_hash": const_hex::encode(level.hash()),
            "digest": const_hex::encode(self.digest),
        });
        game.as_object_mut().unwrap().retain(|_, value| !value.is_null());
        game
    }
}
