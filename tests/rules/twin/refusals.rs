//! Why a move is refused in a game that has not ended.

use super::clearing::Cause;
use super::deal::shuffle;
use super::game::Game;
use super::goals::Subject;
use super::kinds::Kind;
use super::moves::Move;
use super::positions::Pos;
use super::reached::reached;
use super::swaps::{check_exchange, check_swap};
use super::tiles::Tile;

type Verdict = Result<(), &'static str>;

fn refuse_if(condition: bool, code: &'static str) -> Verdict {
    if condition { Err(code) } else { Ok(()) }
}

impl Game {
    pub fn check(&self, played: &Move) -> Verdict {
        let (level, board) = (&*self.state.level, &self.state.board);
        let opens_the_board = played.booster().is_some() && self.waiting_for == Some("board");
        match *played {
            Move::Grant { moves, boosters, ref specials, countdown, continues, .. } => {
                let needs_rules_2 = boosters.any_of_rules_2() || !specials.is_empty();
                refuse_if(moves > 0 && level.move_limit.is_none(), "invalid_request")?;
                refuse_if(needs_rules_2 && level.rules == 1, "invalid_request")?;
                refuse_if(countdown + continues > 0 && level.rules < 3, "invalid_request")?;
            }
            _ if self.status == "out_of_moves" && !opens_the_board => return Err("out_of_moves"),
            Move::Swap { from, to } => check_swap(level, &mut board.clone(), from, to)?,
            Move::FreeSwap { from, to } => check_exchange(level, board, from, to)?,
            Move::Tap { at } => {
                self.check_cell(at)?;
                refuse_if(!level.power_ups || board[at].special.is_none(), "no_power_up")?;
                refuse_if(board[at].is_covered(), "immovable")?;
            }
            Move::Blast { at, .. } => self.check_cell(at)?,
            Move::Shuffle => {}
        }
        let held = self.boosters.unwrap_or_default();
        refuse_if(played.booster().is_some_and(|name| held[name] == 0), "no_booster")?;
        refuse_if(level.rules >= 2 && self.has_no_effect(played), "no_effect")
    }

    fn check_cell(&self, at: Pos) -> Verdict {
        refuse_if(!self.state.board.contains(at), "off_board")?;
        refuse_if(self.state.board[at].tile == Tile::Hole, "hole")
    }

    fn has_no_effect(&self, played: &Move) -> bool {
        let (state, board) = (&self.state, &self.state.board);
        match *played {
            Move::Blast { booster, at } => {
                let (clearing, _) = state.clear(board, Cause::Booster { blast: booster, at });
                clearing.destroyed.is_empty()
                    && !clearing.struck.iter().any(|it| self.minds(&it.kind))
            }
            Move::FreeSwap { from, to } if state.level.rules >= 3 => self.changes_nothing(from, to),
            Move::FreeSwap { from, to } => {
                let (a, b) = (board[from], board[to]);
                a.is_empty() && b.is_empty() || a.is_plain() && b.is_plain() && a.tile == b.tile
            }
            Move::Shuffle => {
                shuffle(&state.level, board, &mut state.stream.clone(), &mut 0).0.cells
                    == board.cells
            }
            Move::Grant { moves, boosters, ref specials, continues, .. } => {
                let only_countdown =
                    moves + continues == 0 && !boosters.any() && specials.is_empty();
                let has_none = || board.locate(|_, kind| kind.countdown.is_some()).is_empty();
                board.plain_tiles().len() < specials.len() || only_countdown && has_none()
            }
            Move::Swap { .. } | Move::Tap { .. } => false,
        }
    }

    fn minds(&self, kind: &Kind) -> bool {
        let is_wanted = kind.exits.is_empty()
            && (self.state.unmet_goals().iter())
                .any(|goal| matches!(&goal.subject, Subject::Pieces(it) if it.index == kind.index));
        self.state.level.rules < 3
            || !kind.endless
            || kind.reactions.iter().any(|reaction| reaction.on == "hit")
            || !reached(!is_wanted, "mend", "piece_that_does_not_mind")
    }

    /// Whether a free swap would.
    fn changes_nothing(&self, from: Pos, to: Pos) -> bool {
        let (mut trial, before) = (self.state.clone(), &self.state.board);
        trial.board.exchange(from, to);
        let (clearing, _) = trial.clear_and_react(Cause::Swap { from, to });
        trial.move_things(false);
        let is_as_before = clearing.destroyed.is_empty()
            && clearing.hurt.is_empty()
            && trial.board.to_json(&trial.level) == before.to_json(&trial.level);
        let is_alike = before.letter(from) == before.letter(to);
        reached(
            is_as_before && is_alike && before[from].tile == Tile::Drop,
            "mend",
            "swap_of_two_drops",
        );
        reached(is_as_before && !is_alike, "mend", "swap_that_falls_back");
        is_as_before
    }
}
