//! "Reactions": the effect `step`.

use serde_json::json;

use super::board::Located;
use super::kinds::{Kind, Slot};
use super::positions::{Cells, Pos, pos_json};
use super::reached::reached;
use super::state::State;

impl State {
    pub fn walk(&mut self, piece: &mut Located, way: &str, tries: u64) {
        for _ in 0..tries {
            self.spend(30);
            let from = piece.corner;
            let Some(to) = self.choose_step(&piece.kind, from, way) else { return };
            self.board.exchange(from, to);
            (piece.corner, piece.cells) = (to, vec![to]);
            let (from, to) = (pos_json(from), pos_json(to));
            self.effects.walks.push(json!({"from": from, "to": to, "piece": piece.kind.name}));
            let has_path = way == "ahead" && !piece.kind.path.is_empty();
            reached(true, "walked", if has_path { "path" } else { way });
        }
    }

    fn choose_step(&mut self, kind: &Kind, from: Pos, way: &str) -> Option<Pos> {
        let (board, flow) = (&self.board, &self.level.flow);
        if reached(kind.exits.contains(&from), "cannot_step", "on_its_exit")
            || reached(board.is_on_pins(from), "cannot_step", "pinned")
            || reached(board.is_smothered(from, kind), "cannot_step", "covered")
            || board.piece_at(from, Slot::Body).is_some_and(|body| body.rows * body.cols > 1)
        {
            return None;
        }
        let mut cells: Vec<Pos> = match way {
            "downstream" => flow.next.get(&from).copied().into_iter().collect(),
            "upstream" => flow.feeders_in_order(from, self.lean),
            "ahead" if kind.path.is_empty() => self.nearer_an_exit(kind, from),
            "ahead" => {
                kind.path.iter().skip_while(|&&it| it != from).skip(1).take(1).copied().collect()
            }
            _ => flow.neighbours(from).collect(),
        };
        cells.retain(|&pos| {
            !board.is_fixed(pos) && !board.is_on_pins(pos) && !board.thing_has(pos, Kind::steps)
        });
        if way == "random" { self.stream.pick(cells) } else { cells.first().copied() }
    }

    /// The cells next to this one that are nearer, in leaning order.
    fn nearer_an_exit(&self, kind: &Kind, from: Pos) -> Vec<Pos> {
        let flow = &self.level.flow;
        // All the cells within some distance of an exit, until one more step would include `from`.
        let mut within: Cells = kind.exits.clone();
        loop {
            let mut nearer: Vec<Pos> =
                flow.neighbours(from).filter(|it| within.contains(it)).collect();
            let further: Cells = within.iter().flat_map(|&pos| flow.neighbours(pos)).collect();
            if !nearer.is_empty() || further.is_subset(&within) {
                nearer.sort_by_key(|&pos| self.lean.order(pos));
                return nearer;
            }
            within.extend(further);
        }
    }
}
