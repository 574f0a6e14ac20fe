//! "After the move".

use serde_json::{Value, json};

use super::board::Located;
use super::json::set_unless_empty;
use super::kinds::Kind;
use super::positions::pos_json;
use super::reacting::{Effects, Occasion};
use super::reactions::Reaction;
use super::state::State;

impl State {
    /// Tells whether there was a step.
    pub fn after_move(&mut self) -> bool {
        let level = self.level.clone();
        let came_in_this_turn = self.turn.pieces_before..;
        let countdowns = self.change_countdowns(|id, countdown| {
            if came_in_this_turn.contains(&id) { countdown } else { countdown - 1 }
        });
        let listed =
            self.board.locate(|_, kind| kind.reactions.iter().any(Reaction::is_after_move));

        for kind in &level.kinds {
            for reaction in kind.reactions.iter().filter(|it| it.is_for_whole_kind()) {
                self.set_off_for_whole_kind(kind, reaction);
            }
        }
        for with_step in [false, true] {
            for piece in &listed {
                self.set_off(piece, Occasion::AfterMove, |it| {
                    it.is_after_move() && !it.is_for_whole_kind() && it.is_step() == with_step
                });
            }
        }
        let Effects { placed, walks, added, .. } = &self.effects;
        if [&countdowns, placed, walks, added].iter().all(|events| events.is_empty())
            && self.turn.put_off.is_empty()
            && level.flow.conveyors.is_empty()
        {
            return false;
        }

        let mut step = json!({"phase": "after_move"});
        set_unless_empty(&mut step, "countdowns", countdowns.into());
        self.settle(&mut step, true);
        self.report(step, 0);
        true
    }

    /// Gives a step's `countdowns`.
    pub fn change_countdowns(&mut self, change: impl Fn(usize, u64) -> u64) -> Vec<Value> {
        let mut changed = Vec::new();
        for piece in self.board.locate(|_, kind| kind.countdown.is_some()) {
            let countdown = self.board.pieces[piece.id].countdown.as_mut().unwrap();
            if change(piece.id, *countdown) != *countdown {
                *countdown = change(piece.id, *countdown);
                let at = pos_json(piece.corner);
                changed.push(json!({"at": at, "piece": piece.kind.name, "countdown": countdown}));
            }
        }
        changed
    }

    fn set_off_for_whole_kind(&mut self, kind: &Kind, reaction: &Reaction) {
        if !self.may_set_off(kind.index, reaction) {
            return;
        }
        let board = &self.board;
        let cells =
            board.select(|pos, _| board.has_kind(pos, kind) && !board.is_smothered(pos, kind));
        if let Some(&corner) = cells.first() {
            let mut whole = Located { corner, cells, ..board.of_kind(kind.index).remove(0) };
            self.act(&mut whole, reaction, Occasion::AfterMove);
        } else {
            self.spend(30 * reaction.count as usize);
        }
    }
}
