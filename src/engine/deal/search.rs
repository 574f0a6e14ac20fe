//! Making a playable board without chance. This decides whether a level is accepted.

use super::{Dealer, PALETTES};
use crate::engine::board::match_partners;
use crate::engine::grid::{Bitboard, Edges, Pos, Swap};
use crate::engine::pieces::Color;

const MAX_PLANTS: u32 = 32;
const MAX_TILES_A_PLANT: u32 = 4096;

const SIDES: [(i32, i32); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];

/// Why the search found no playable board.
#[derive(Clone, Debug)]
pub enum Unplayable {
    /// The fixed tiles match on these cells.
    FixedMatch(Vec<Pos>),
    /// Every filling that it tried made a match.
    ForcedMatch,
    NoSwap,
}

impl<B: Bitboard> Dealer<'_, B> {
    /// Fills the open cells so that the board is playable.
    pub fn search(&mut self) -> Result<(), Unplayable> {
        self.board.remove_colors(self.open);
        let matched = self.board.matches().cells();
        if !matched.is_empty() {
            return Err(Unplayable::FixedMatch(matched.in_reading_order()));
        }
        let mut failure = Unplayable::ForcedMatch;
        let mut succeeds = |dealer: &mut Self, color| {
            let completed = dealer.complete(color);
            if completed {
                failure = Unplayable::NoSwap;
            }
            let playable = completed && dealer.grid_is_playable();
            dealer.grid.empty_open_cells();
            playable
        };

        self.grid.empty_open_cells();
        self.effort += 1;
        if succeeds(self, Color::new(0)) {
            return Ok(());
        }
        let mut plants_tried = 1;
        for (source, partners, target) in self.places_for_a_swap() {
            for color in Color::all() {
                if !self.plant(source, target, partners, color) {
                    continue;
                }
                if succeeds(self, color) {
                    return Ok(());
                }
                plants_tried += 1;
                if plants_tried == MAX_PLANTS {
                    return Err(failure);
                }
            }
        }
        Err(failure)
    }

    fn places_for_a_swap(
        &self,
    ) -> impl Iterator<Item = (Pos, &'static [(i32, i32)], Pos)> + use<B> {
        let (size, free) = (self.board.size, self.board.swappable());
        let walls = self.board.pieces.as_ref().map_or(Edges::NONE, |pieces| pieces.walls);
        let swappable = move |pos: &Pos| size.contains(*pos) && free.contains(*pos);
        let partners = match_partners(self.board.squares_match);
        size.positions().filter(swappable).flat_map(move |target| {
            let sides = SIDES.into_iter().filter(move |&side| {
                let from = target.offset(side);
                swappable(&from) && !walls.contains(Swap { from, to: target })
            });
            sides.flat_map(move |side| {
                let apart = partners.iter().filter(move |partners| !partners.contains(&side));
                apart.map(move |&partners| (target.offset(side), partners, target))
            })
        })
    }

    /// Gives `color` to the source and the partners, or changes nothing and returns false.
    fn plant(&mut self, source: Pos, target: Pos, partners: &[(i32, i32)], color: Color) -> bool {
        self.effort += 1;
        let cells = partners.iter().map(|&offset| target.offset(offset)).chain([source]);
        let (size, open) = (self.board.size, &self.open);
        let is_open = |pos: &Pos| size.contains(*pos) && open.contains(*pos);
        let planted = cells.clone().all(|pos| {
            if !is_open(&pos) {
                return self.grid.get(pos) == Some(color);
            }
            let fits = self.dealing.at(pos).of(color) > 0 && self.grid.fits(pos, color);
            self.grid.set(pos, Some(color));
            fits
        });
        if !planted {
            cells.filter(is_open).for_each(|pos| self.grid.set(pos, None));
        }
        planted
    }

    /// Fills the cells that are still empty, depth first.
    ///
    /// A cell's first choice is a chequer of two colours other than the plant's. A chequer cannot
    /// match, which is why a shape with no fixed tiles never needs a second choice.
    fn complete(&mut self, planted: Color) -> bool {
        let Self { grid, dealing, .. } = self;
        let empty: Vec<Pos> =
            grid.open.iter().copied().filter(|&pos| grid.get(pos).is_none()).collect();
        let mut choices_used = vec![0; empty.len()];
        let (mut depth, mut tiles) = (0, 0);
        let completed = loop {
            let Some(&pos) = empty.get(depth) else { break true };
            let first = planted.index() + 1 + ((pos.row + pos.col) % 2) as u8;
            let [palette @ .., length] = PALETTES[usize::from(dealing.at(pos).palette())];
            let color = |choice| Color::new(palette[usize::from((first + choice) % length)]);
            match (choices_used[depth]..length).find(|&choice| grid.fits(pos, color(choice))) {
                Some(_) if tiles == MAX_TILES_A_PLANT => break false,
                Some(choice) => {
                    grid.set(pos, Some(color(choice)));
                    choices_used[depth] = choice + 1;
                    (depth, tiles) = (depth + 1, tiles + 1);
                }
                None if depth == 0 => break false,
                None => {
                    grid.set(pos, None);
                    choices_used[depth] = 0;
                    depth -= 1;
                }
            }
        };
        self.effort += u64::from(tiles);
        completed
    }
}
