//! The outlines of new boards.

use super::picture::{Picture, Symmetry};
use crate::engine::{Bitboard, Pos, Size, Stream, Wide};

const MOST_TRIES: u32 = 12;
const CUTS: u32 = 11;

/// A board's size and symmetry.
#[derive(Clone, Copy)]
pub struct Canvas {
    pub size: Size,
    pub symmetry: Symmetry,
}

impl Canvas {
    /// The cell that must match this one.
    pub fn twin(self, pos: Pos) -> Pos {
        self.symmetry.twin(self.size, pos)
    }

    /// How far a column is from the middle.
    pub fn across(self, col: i32) -> i32 {
        (2 * col + 1 - i32::from(self.size.cols)).abs() / 2
    }

    /// A shape with about this share of holes. Where it can, it joins the top of one of `models` to the bottom of another.
    pub fn shape(self, holes: f64, models: &[&Picture], dice: &mut Stream) -> Wide {
        let alike = |it: &&&Picture| it.size.cols == self.size.cols && it.symmetry == self.symmetry;
        let models = Vec::from_iter(models.iter().filter(alike));
        let joins = models.len() > 2 && dice.draw(4) > 0;
        let mut cells = Wide::of(self.size.positions());
        let share = |cells: Wide| 1.0 - f64::from(cells.count()) / self.size.area() as f64;
        for _ in 0..MOST_TRIES {
            if joins {
                let [top, bottom] =
                    [(); 2].map(|()| *models[dice.draw(models.len() as u32) as usize]);
                let joined = self.joined(top, bottom, dice);
                if self.is_whole(joined) && share(joined) <= holes + 0.1 {
                    return joined;
                }
            } else if share(cells) < holes {
                let left = cells - self.cut(dice);
                if self.is_whole(left) && share(left) <= holes + 0.06 {
                    cells = left;
                }
            }
        }
        cells
    }

    fn joined(self, top: &Picture, bottom: &Picture, dice: &mut Stream) -> Wide {
        let (rows, flips) = (i32::from(self.size.rows), [(); 2].map(|()| dice.draw(4) == 0));
        // `far` counts rows from the model's top or its bottom. One that is too short repeats its middle row.
        let has = |model: &Picture, from_below: bool, far: i32, col: i32| {
            let last = i32::from(model.size.rows) - 1;
            let far = far.min(last / 2);
            model.cells.contains(Pos::new(if from_below { last - far } else { far }, col))
        };
        self.with_twins(&|Pos { row, col }| match 2 * row < rows {
            true => !has(top, flips[0], row, col),
            false => {
                self.symmetry != Symmetry::Turned && !has(bottom, !flips[1], rows - 1 - row, col)
            }
        }) ^ Wide::of(self.size.positions())
    }

    /// Some holes: corners, notches, steps or windows.
    fn cut(self, dice: &mut Stream) -> Wide {
        let (rows, cols) = (i32::from(self.size.rows), i32::from(self.size.cols));
        let (cut, deep, from_the_right) =
            (dice.draw(CUTS), 1 + dice.draw(3) as i32, dice.draw(2) == 0);
        self.with_twins(&|Pos { row: top, col }| {
            let (x, side) = (self.across(col), if from_the_right { cols - 1 - col } else { col });
            let (bottom, y) = (rows - 1 - top, (2 * top + 1 - rows).abs() / 2);
            match cut {
                0 | 1 => side + top < deep,
                2 => side + bottom < deep,
                3 => side + top.min(bottom) < deep,
                4 => side + y < deep.min(2),
                5 => x + top < deep.min(2),
                6 => x + bottom < deep.min(2),
                7 => x + y < deep.min(2),
                8 => side < deep.min(2) && bottom < deep,
                9 => side == 0 && top < deep,
                _ => x % 2 == 1 && bottom == 0,
            }
        })
    }

    fn with_twins(self, wanted: &dyn Fn(Pos) -> bool) -> Wide {
        Wide::of(self.size.positions().filter(|&pos| wanted(pos) || wanted(self.twin(pos))))
    }

    /// Whether the cells are in one piece that fills the size, with each in a line of three.
    fn is_whole(self, cells: Wide) -> bool {
        let joined =
            (0..self.size.area()).fold(cells.any_one(), |it, _| it.with_neighbours() & cells);
        joined == cells
            && cells.in_a_line_of_three() == cells
            && (0..self.size.rows.into()).all(|row| cells.meets(Wide::row(row)))
            && (0..self.size.cols.into()).all(|col| cells.meets(Wide::column(col)))
    }
}
