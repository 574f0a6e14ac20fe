//! "A step in full", stages 1 to 7.

use std::collections::BTreeMap;

use super::blasts::{Blast, Firing};
use super::board::{Board, Located};
use super::kinds::Slot;
use super::matches::{Match, find_matches};
use super::positions::{Cells, Pos};
use super::specials;
use super::state::State;
use super::strokes::Strokes;
use super::swaps::{is_combination, is_free_power_up};
use super::tiles::{Special, Tile};

/// What sets a step off.
#[derive(Clone, Copy)]
pub enum Cause {
    /// The things have been exchanged already.
    Swap {
        from: Pos,
        to: Pos,
    },
    Tap {
        at: Pos,
    },
    /// A hammer, a row or a column.
    Booster {
        blast: &'static str,
        at: Pos,
    },
    Cascade,
    Bonus,
}

#[derive(Default)]
pub struct Clearing {
    pub matches: Vec<Match>,
    pub blasts: Vec<Blast>,
    pub fired: Vec<Special>,
    pub converted: BTreeMap<Pos, Special>,
    pub created: BTreeMap<Pos, (Special, Tile)>,
    /// In piece order, as are the broken.
    pub hurt: Vec<Located>,
    pub broken: Vec<Located>,
    pub destroyed: Vec<Tile>,
    pub collected: Vec<Pos>,
    pub cleared: Cells,
}

impl State {
    /// What a step would clear from a board, and the board that it would leave. Seekers go by the
    /// goals as they stand in this state.
    pub fn clear(&self, found: &Board, cause: Cause) -> (Clearing, Board) {
        let level = &*self.level;
        let mut clearing = Clearing { matches: find_matches(level, found), ..Clearing::default() };
        let mut firing = Firing::new(level, found, self.unmet_goals(), self.lean);

        let matched: Cells = clearing.matches.iter().flat_map(|it| &it.cells).copied().collect();
        for &pos in &matched {
            firing.strokes.hit(found, pos, "match", found.color(pos));
        }
        firing.strokes.strike_around(found, &matched);

        let swapped = if let Cause::Swap { from, to } = cause { vec![to, from] } else { vec![] };
        for one in &clearing.matches {
            if let Some((pos, special)) = specials::choose(level, found, one, &swapped, self.lean) {
                let tile = special.colorless_tile(level.power_ups);
                clearing.created.insert(pos, (special, tile.unwrap_or(Tile::Color(one.color))));
            }
        }

        open(&mut firing, cause);
        firing.chain();
        (clearing.blasts, clearing.converted) = (firing.blasts, firing.converted);
        clearing.fired = firing.fired;
        clearing.collected = level.flow.leaving_drops(found);

        let mut board = found.clone();
        clearing.damage(&mut board, &firing.strokes);
        clearing.collect(&mut board);
        for (&pos, &(special, tile)) in &clearing.created {
            (board[pos].special, board[pos].tile) = (Some(special), tile);
            clearing.cleared.remove(&pos);
        }
        (clearing, board)
    }
}

fn open(firing: &mut Firing, cause: Cause) {
    let (level, board) = (firing.level, firing.board);
    let hit = match cause {
        Cause::Swap { from, to } if is_combination(board, from, to) => {
            return firing.combination(from, to);
        }
        Cause::Booster { blast, at } => return firing.fire(blast, &[at], None),
        Cause::Swap { from, to } => {
            [from, to].into_iter().filter(|&pos| is_free_power_up(level, board, pos)).collect()
        }
        Cause::Tap { at } => vec![at],
        Cause::Bonus => board.select(|_, cell| cell.uncovered_special().is_some()),
        Cause::Cascade => Vec::new(),
    };
    for pos in hit {
        firing.strokes.hit(board, pos, "blast", None);
    }
}

impl Clearing {
    fn damage(&mut self, board: &mut Board, strokes: &Strokes) {
        // Tiles go first, while every cover is still there.
        for &pos in &strokes.hit {
            if board[pos].is_exposed() {
                self.destroyed.push(board[pos].tile);
                board[pos].remove_tile();
                self.cleared.insert(pos);
            }
        }
        self.hurt = board.locate(|id, _| strokes.hurt.contains(&id));
        for located in self.hurt.clone() {
            let piece = &mut board.pieces[located.id];
            piece.times_hurt += 1;
            piece.layers -= u8::from(!piece.kind.endless);
            if piece.layers == 0 {
                self.break_piece(board, located);
            }
        }
    }

    fn collect(&mut self, board: &mut Board) {
        for &pos in &self.collected {
            board[pos].remove_tile();
            self.cleared.insert(pos);
        }
        for buried in board.locate(|_, kind| kind.slot == Slot::Buried) {
            if !buried.cells.iter().any(|&pos| board[pos].has(Slot::Floor)) {
                self.break_piece(board, buried);
            }
        }
        self.broken.sort_by_key(|piece| (piece.kind.index, piece.corner));
    }

    fn break_piece(&mut self, board: &mut Board, piece: Located) {
        board.pieces[piece.id].layers = 0;
        board.remove_piece(&piece);
        if piece.kind.slot == Slot::Body {
            self.cleared.extend(&piece.cells);
        }
        self.broken.push(piece);
    }
}
