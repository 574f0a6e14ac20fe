//! "A turn": gravity in a level that does not flow, and the journeys that any gravity gives.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::board::Board;
use super::positions::{Pos, cells_json};
use super::tiles::Tile;

/// Each thing that moved or was made, by the cell that it is on now.
pub type Journeys = BTreeMap<Pos, Journey>;

#[derive(Default)]
pub struct Journey {
    /// Where it was made, if it is a new thing.
    pub spawner: Option<Pos>,
    pub path: Vec<Pos>,
    /// When it is first on each cell of the path. Only a level that flows keeps time.
    pub times: Vec<u64>,
    /// The cells that it has left or come through.
    pub left_behind: Vec<Pos>,
    /// The cells that it has fallen or slid from.
    pub moved_from: Vec<Pos>,
}

impl Journey {
    pub fn add_timing(&self, event: &mut Value) {
        event["path"] = cells_json(&self.path);
        event["tick"] = self.times[0].into();
        if self.times.windows(2).any(|pair| pair[1] > pair[0] + 1) {
            event["ticks"] = json!(self.times);
        }
    }
}

/// Lets tiles fall past all that is fixed. Each cell that is left empty gets a new thing.
pub fn fall_straight(board: &mut Board) -> Journeys {
    let mut journeys = Journeys::new();
    for col in 0..board.cols {
        let list: Vec<Pos> = (0..board.rows)
            .rev()
            .map(|row| (row, col))
            .filter(|&pos| board[pos].tile != Tile::Hole && !board.is_fixed(pos))
            .collect();
        for (height, &from) in list.iter().enumerate() {
            let lowest_empty = list[..height].iter().find(|&&pos| board[pos].is_empty());
            if !board[from].is_empty()
                && let Some(&to) = lowest_empty
            {
                board.exchange(from, to);
                journeys.insert(to, Journey { path: vec![from, to], ..Journey::default() });
            }
        }
    }
    for pos in board.select(|_, cell| cell.is_empty()) {
        board[pos].tile = Tile::Undecided;
        journeys.insert(pos, Journey { spawner: Some(pos), path: vec![pos], ..Journey::default() });
    }
    journeys
}
