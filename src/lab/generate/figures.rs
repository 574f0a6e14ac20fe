//! Figures as a hand draws them: diamonds, frames, crosses, chevrons, stripes and checks.

use super::picture::Picture;
use super::picture::Symmetry;
use super::shapes::Canvas;
use crate::engine::{Bitboard, Pos, Stream, Wide};

/// Cells with their ranks, lowest first. The cells up to any rank make a drawing, so a figure comes in many sizes.
#[derive(Clone)]
pub struct Figure(Vec<(i32, Pos)>);

impl Figure {
    /// A cell gets the lower of its own rank and its twin's.
    fn new(canvas: Canvas, cells: Wide, rank: &dyn Fn(Pos) -> Option<i32>) -> Self {
        let ranked = |pos| Some((rank(pos).into_iter().chain(rank(canvas.twin(pos))).min()?, pos));
        let mut ranked = Vec::from_iter(cells.in_reading_order().into_iter().filter_map(ranked));
        ranked.sort_unstable();
        Self(ranked)
    }

    /// Any outline, filled with any pattern. It is often centred on this `row`.
    pub fn any(canvas: Canvas, cells: Wide, row: i32, dice: &mut Stream) -> Self {
        let (rows, cols) = (i32::from(canvas.size.rows), i32::from(canvas.size.cols));
        let is_mirrored = canvas.symmetry == Symmetry::Mirrored;
        // The centre is in half cells, so that it can lie between two.
        let centre_x =
            pick(dice, &[cols - 1, cols - 1, cols - 1, 0, 2, 4][2 * usize::from(!is_mirrored)..]);
        let centre_y = pick(dice, &[2 * row, 2 * row, rows - 1, rows - 1, 2 * rows - 2, 0]);
        let (outline, pattern) = (dice.draw(14), dice.draw(10));
        let (radius, parity, slope) =
            (pick(dice, &[1, 2, 2, 3]), pick(dice, &[0, 1]), pick(dice, &[-1, 1]));
        let depths = distances(canvas, Wide::ALL - cells, true);
        Self::new(canvas, cells, &|pos| {
            let (right, down) = (2 * pos.col - centre_x, 2 * pos.row - centre_y);
            let (x, y) = (right.abs() / 2, down.abs() / 2);
            let depth = depths[canvas.size.index(pos)].min(pos.row + 1).min(pos.col + 1);
            let far = match outline {
                0 | 1 => x + y,
                2 | 3 => x.max(y),
                4 => (x * x + y * y + x.max(y)).isqrt(),
                5 => y,
                6 => x,
                7 => (x / 2).max(y),
                8 => x.max(y / 2),
                9 => 4 * x.min(y) + x.max(y),
                10 => 4 * (x - y).abs() + x.max(y),
                11 if is_mirrored => (pos.row - centre_y / 2 + slope * (x - 2)).abs(),
                11 => (right + slope * down).abs() / 2,
                12 => depth,
                _ => rows - depth,
            };
            let (column, is_plain) =
                (canvas.across(pos.col) + parity, !(9..=10).contains(&outline));
            match pattern {
                0 | 1 if is_plain => Some((far - radius).abs()),
                2 if is_plain => (far % 2 == parity).then_some(far),
                3 if is_plain && is_mirrored => ((column + pos.row) % 2 == 0).then_some(far),
                4 if is_plain => (column % 2 == 0).then_some(far),
                5 if is_mirrored => (column % 2 == 0 && y % 2 == 0).then_some(far),
                _ => Some(far),
            }
        })
    }

    /// What is drawn already, and then ring after ring around it.
    pub fn around(canvas: Canvas, cells: Wide, drawn: Wide, dice: &mut Stream) -> Self {
        let distances = distances(canvas, drawn, dice.draw(2) == 0);
        Self::new(canvas, cells, &|pos| Some(distances[canvas.size.index(pos)]))
    }

    /// The cells of one of a picture's kinds, whatever pieces are to go there, and perhaps upside down.
    pub fn traced(canvas: Canvas, cells: Wide, model: &Picture, dice: &mut Stream) -> Option<Self> {
        let name = &model.things.get(dice.draw(model.things.len().max(1) as u32) as usize)?.name;
        let (stencil, is_flipped) = (model.cells_of(name), dice.draw(2) == 0);
        let depths = distances(canvas, Wide::ALL - stencil, false);
        Some(Self::new(canvas, cells, &|Pos { row, col }| {
            let pos =
                Pos::new(if is_flipped { i32::from(canvas.size.rows) - 1 - row } else { row }, col);
            stencil.contains(pos).then(|| -depths[canvas.size.index(pos)].min(2))
        }))
    }

    pub fn rank(&self, pos: Pos) -> Option<i32> {
        self.0.iter().find(|&&(_, own)| own == pos).map(|&(rank, _)| rank)
    }

    /// The cells of `room` up to the rank that gives nearest to `count` of them; and how many up to that rank are not in it.
    pub fn fill(&self, room: Wide, count: usize) -> (Vec<(i32, Pos)>, usize) {
        let mut ranked =
            Vec::from_iter(self.0.iter().copied().filter(|&(_, pos)| room.contains(pos)));
        let ends_a_rank =
            |&end: &usize| ranked.get(end).is_none_or(|next| next.0 > ranked[end - 1].0);
        let end = (1..=ranked.len()).filter(ends_a_rank).min_by_key(|end| end.abs_diff(count));
        ranked.truncate(end.unwrap_or(0));
        let ranks = ranked.first().zip(ranked.last()).map(|(first, last)| first.0..=last.0);
        let all =
            self.0.iter().filter(|(rank, _)| ranks.as_ref().is_some_and(|it| it.contains(rank)));
        let missing = all.count() - ranked.len();
        (ranked, missing)
    }
}

fn pick(dice: &mut Stream, choices: &[i32]) -> i32 {
    choices[dice.draw(choices.len() as u32) as usize]
}

/// For each cell in reading order, the steps to the nearest of `targets`.
fn distances(canvas: Canvas, mut targets: Wide, diagonally: bool) -> Vec<i32> {
    let mut distances = vec![0; canvas.size.area()];
    for _ in 0..canvas.size.rows + canvas.size.cols {
        let outside = canvas.size.positions().filter(|&pos| !targets.contains(pos));
        outside.for_each(|pos| distances[canvas.size.index(pos)] += 1);
        targets = if diagonally { targets.with_surroundings() } else { targets.with_neighbours() };
    }
    distances
}
