//! "A step in full", stages 1 to 7.

use std::collections::BTreeMap;

use super::blasts::{Blast, Firing};
use super::board::{Board, Located};
use super::matches::{Match, find_matches};
use super::positions::{Cells, Pos};
use super::specials;
use super::state::State;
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
    pub combination: Option<String>,
    pub converted: BTreeMap<Pos, Special>,
    pub created: BTreeMap<Pos, (Special, Tile)>,
    /// In piece order, as are the broken and the revealed.
    pub hurt: Vec<Located>,
    pub broken: Vec<Located>,
    pub revealed: Vec<Located>,
    /// Those that strokes hurt, and not only hits from afar.
    pub struck: Vec<Located>,
    pub destroyed: BTreeMap<Pos, Tile>,
    pub collected: Vec<Pos>,
    pub drops_collected: u64,
    pub cleared: Cells,
    /// That of the blasts and the rounds.
    pub effort: usize,
}

impl State {
    /// What a step would clear from a board, and the board that it would leave. Seekers go by the
    /// goals as they stand in this state.
    pub fn clear(&self, found: &Board, cause: Cause) -> (Clearing, Board) {
        let level = &*self.level;
        let (mut clearing, matches) = (Clearing::default(), find_matches(level, found));
        let mut firing = Firing::new(self, found, &matches);

        let matched: Cells = matches.iter().flat_map(|it| &it.cells).copied().collect();
        for &pos in &matched {
            firing.strokes.hit(found, pos, "match", found.color(pos));
        }
        firing.strokes.strike_around(found, &matched);

        let swapped = if let Cause::Swap { from, to } = cause { vec![to, from] } else { vec![] };
        for one in &matches {
            if let Some((pos, special)) = specials::choose(level, found, one, &swapped, self.lean) {
                let tile = special.colorless_tile(level.power_ups);
                clearing.created.insert(pos, (special, tile.unwrap_or(Tile::Color(one.color))));
            }
        }

        open(&mut firing, cause);
        for (blast, cells) in &self.turn.put_off {
            firing.fire_for_piece(blast, cells);
        }
        firing.chain();
        clearing.effort = firing.effort();
        (clearing.blasts, clearing.converted) = (firing.blasts, firing.converted);
        (clearing.fired, clearing.combination) = (firing.fired, firing.combination);
        clearing.collected = level.leaving(found);

        let mut board = found.clone();
        clearing.damage(&mut board, &firing.strokes);
        clearing.struck = clearing.hurt.clone();
        clearing.collect(found, &mut board);
        clearing.rounds(level, &mut board);
        for pieces in [&mut clearing.hurt, &mut clearing.broken, &mut clearing.revealed] {
            pieces.sort_by_key(Located::order);
        }
        for (&pos, &(special, tile)) in &clearing.created {
            (board[pos].special, board[pos].tile) = (Some(special), tile);
            clearing.cleared.remove(&pos);
        }
        (Clearing { matches, ..clearing }, board)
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
