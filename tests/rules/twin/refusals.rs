//! Why a move is refused in a game that has not ended.

use super::clearing::Cause;
use super::deal::shuffle;
use super::game::Game;
use super::moves::Move;
use super::positions::Pos;
use super::swaps::{check_exchange, check_swap};
use super::tiles::Tile;

type Verdict = Result<(), &'static str>;

fn refuse_if(condition: bool, code: &'static str) -> Verdict {
    if condition { Err(code) } else { Ok(()) }
}

impl Game {
    pub fn check(&self, played: &Move) -> Verdict {
        let (level, board) = (&*self.state.level, &self.state.board);
        match *played {
            Move::Grant { moves, boosters, ref specials, .. } => {
                let needs_rules_2 = boosters.any_of_rules_2() || !specials.is_empty();
                refuse_if(moves > 0 && level.move_limit.is_none(), "invalid_request")?;
                refuse_if(needs_rules_2 && level.rules == 1, "invalid_request")?;
            }
            _ if self.status == "out_of_moves" => return Err("out_of_moves"),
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
        refuse_if(level.rules == 2 && self.has_no_effect(played), "no_effect")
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
                clearing.destroyed.is_empty() && clearing.hurt.is_empty()
            }
            Move::FreeSwap { from, to } => {
                let (a, b) = (board[from], board[to]);
                a.is_empty() && b.is_empty() || a.is_plain() && b.is_plain() && a.tile == b.tile
            }
            Move::Shuffle => {
                shuffle(&state.level, board, &mut state.stream.clone(), &mut 0).0.cells
                    == board.cells
            }
            Move::Grant { ref specials, .. } => board.plain_tiles().len() < specials.len(),
            Move::Swap { .. } | Move::Tap { .. } => false,
        }
    }
}
