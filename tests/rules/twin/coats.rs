//! "Coats".

use super::blasts::Blast;
use super::board::Board;
use super::clearing::Clearing;
use super::entries::Entry;
use super::kinds::{Kind, Slot};
use super::matches::Match;
use super::positions::{Cells, Pos, beside};
use super::reached::reached;
use super::state::State;

/// The set of a coat from `start` or `crossing`, after these blasts.
pub fn carried(coat: &Kind, found: &Board, matches: &[Match], blasts: &[Blast]) -> Cells {
    let first = found.select(|pos, _| found.has_kind(pos, coat));
    let mut set: Cells = first.iter().copied().collect();
    for one in matches.iter().filter(|one| first.iter().any(|pos| one.cells.contains(pos))) {
        set.extend(&one.cells);
    }
    for blast in blasts {
        let before = set.clone();
        if before.contains(&blast.at) {
            set.extend(&blast.cells);
        }
        for ray in blast.rays.iter().filter(|_| coat.coats.as_deref() == Some("crossing")) {
            let beyond = ray.iter().skip_while(|pos| !before.contains(pos));
            for &pos in beyond.filter(|pos| blast.cells.contains(pos)) {
                reached(set.insert(pos), "coat", "crossing");
            }
        }
    }
    set
}

/// The set of a coat from `touching`.
fn flooded(coat: &Kind, found: &Board, clearing: &Clearing) -> Cells {
    let clear = &clearing.destroyed;
    let mut waiting: Vec<Pos> =
        clear.keys().copied().filter(|&it| found.has_kind(it, coat)).collect();
    let mut set = Cells::new();
    while let Some(pos) = waiting.pop() {
        if clear.contains_key(&pos) && set.insert(pos) {
            reached(!found.has_kind(pos, coat), "coat", "touching");
            waiting.extend(beside(pos));
        }
    }
    set
}

impl State {
    pub fn lay_coats(&mut self, clearing: &Clearing, found: &Board) {
        let level = self.level.clone();
        for kind in &level.kinds {
            let set = match kind.coats.as_deref() {
                None => continue,
                Some("touching") => flooded(kind, found, clearing),
                Some(_) => carried(kind, found, &clearing.matches, &clearing.blasts),
            };
            let keeps_it_off = |body: &Kind| {
                body.is_lasting() || reached(level.rules >= 3, "mend", "no_coat_under_a_body")
            };
            for pos in set {
                if !self.board[pos].has(Slot::Floor)
                    && !self.board.has(pos, Slot::Body, keeps_it_off)
                {
                    self.place(&Entry::of_piece(&kind.name), pos, None);
                }
            }
        }
    }
}
