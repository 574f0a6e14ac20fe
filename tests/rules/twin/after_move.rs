//! "After the move".

use serde_json::{Value, json};

use super::entries::Entry;
use super::json::set_unless_empty;
use super::kinds::{Kind, Slot};
use super::positions::{Pos, pos_json};
use super::state::State;

impl State {
    /// Tells whether there was a step.
    pub fn after_move(&mut self) -> bool {
        let level = self.level.clone();
        let countdowns = self.count_down();
        let emitters = self.board.locate(|_, kind| kind.emits.is_some());

        let mut placed = Vec::new();
        for kind in level.kinds.iter().filter(|kind| kind.spreads) {
            if !self.turn.kinds_hurt.contains(&kind.index) {
                placed.extend(self.spread(kind));
            }
        }
        for piece in &emitters {
            let emits = piece.kind.emits.as_ref().unwrap();
            if emits.on == "move"
                && self.moves.is_multiple_of(emits.every)
                && !piece.cells.iter().any(|&pos| self.is_smothered(&piece.kind, pos))
            {
                placed.extend(self.emit(piece, emits));
            }
        }
        if countdowns.is_empty() && placed.is_empty() && level.flow.conveyors.is_empty() {
            return false;
        }

        let mut step = json!({"phase": "after_move"});
        set_unless_empty(&mut step, "countdowns", countdowns.into());
        set_unless_empty(&mut step, "placed", placed.into());
        self.apply_gravity(&mut step, true);
        self.report(step, 0);
        true
    }

    fn count_down(&mut self) -> Vec<Value> {
        let mut changed = Vec::new();
        for piece in self.board.locate(|id, _| id < self.turn.pieces_before) {
            if let Some(countdown) = &mut self.board.pieces[piece.id].countdown {
                *countdown -= 1;
                let at = pos_json(piece.corner);
                changed.push(json!({"at": at, "piece": piece.kind.name, "countdown": countdown}));
            }
        }
        changed
    }

    fn spread(&mut self, kind: &Kind) -> Option<Value> {
        self.spend(30);
        let entry = Entry::of_piece(&kind.name);
        let sources = self
            .board
            .select(|pos, _| self.board.has_kind(pos, kind) && !self.is_smothered(kind, pos));
        let candidates = self.board.select(|pos, cell| {
            cell.is_plain()
                && self.fits(&entry, pos)
                && self.neighbour_among(pos, &sources).is_some()
        });
        let pos = self.pick(candidates)?;
        Some(self.put_from(&entry, pos, self.neighbour_among(pos, &sources)?))
    }

    /// Whether a piece of that kind on the cell is a body under a cover.
    fn is_smothered(&self, kind: &Kind, pos: Pos) -> bool {
        kind.slot == Slot::Body && self.board[pos].is_covered()
    }
}
