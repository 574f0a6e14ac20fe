//! Mistakes in a level that are cheap to see, and would leave a player with no way to win.
//!
//! Stored games and records pass through these checks too, so they must never become stricter.

use super::{Bitboard, Board, Color, Error, Goal, Layer, Options};

impl<B: Bitboard> Board<B> {
    /// Checks a board that has not been dealt.
    pub(super) fn check_winnable(&self, options: &Options) -> Result<(), Error> {
        if let Some(pos) = self.among_pieces(|pieces| pieces.drops() & pieces.exits).first() {
            return Err(Error::board(
                "drops",
                format!(
                    "{pos} is the lowest cell of its column, where drops leave; start it higher"
                ),
            ));
        }
        for (index, &goal) in options.goals.iter().enumerate() {
            if let Some(fault) = self.fault_in(goal, options) {
                return Err(Error::request(&format!("goals[{index}]"), fault));
            }
        }
        // A blast or a hammer can reach nearly anywhere, which is not cheap to rule out.
        if options.allowed.is_empty() && self.specials().is_empty() && options.boosters.hammer == 0
        {
            let matchable = self.cells_in_a_line_of_three();
            self.check_in_reach(Layer::Jelly, matchable)?;
            if options.goals.contains(&Goal::Crates) {
                self.check_in_reach(
                    Layer::Crate,
                    (matchable.at(0, 1) | matchable.at(0, -1))
                        | (matchable.at(1, 0) | matchable.at(-1, 0)),
                )?;
            }
        }
        Ok(())
    }

    fn fault_in(&self, goal: Goal, options: &Options) -> Option<String> {
        let (cells, field) = match goal {
            Goal::Score(_) => return None,
            Goal::Color(color, count) => return self.fault_in_color_goal(color, count, options),
            Goal::Jelly => (self.covered_by(Layer::Jelly), "jelly"),
            Goal::Crates => (self.covered_by(Layer::Crate), "crates"),
            Goal::Drops => (self.drops(), "drops"),
        };
        cells
            .is_empty()
            .then(|| format!("the level has no {field} to count; add some, or remove the goal"))
    }

    fn fault_in_color_goal(&self, color: Color, count: u32, options: &Options) -> Option<String> {
        if color.index() < options.colors {
            return None;
        }
        let scripted = options.refills.iter().filter(|&&refill| refill == color).count();
        let supply = self.tiles_of(color).count() + scripted as u32;
        // A tile that becomes a special counts again when that is destroyed.
        let enough = supply >= count || (supply > 0 && !options.allowed.is_empty());
        (!enough).then(|| {
            let (letter, colors) = (color.letter(), options.colors);
            format!("{letter} is not among the {colors} colours dealt, and the level has {supply} such tiles of its own, not {count}; raise colors, or choose another")
        })
    }

    fn cells_in_a_line_of_three(&self) -> B {
        let cells = self.cells;
        let across = cells & cells.at(0, 1) & cells.at(0, -1);
        let down = cells & cells.at(1, 0) & cells.at(-1, 0);
        across | across.at(0, 1) | across.at(0, -1) | down | down.at(1, 0) | down.at(-1, 0)
    }

    fn check_in_reach(&self, layer: Layer, reach: B) -> Result<(), Error> {
        match (self.covered_by(layer) - reach).first() {
            Some(pos) => Err(Error::board(
                layer.field(),
                format!(
                    "no match can reach {pos}, and the level has no specials or hammers; write 0 there"
                ),
            )),
            None => Ok(()),
        }
    }
}
