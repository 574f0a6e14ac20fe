//! Which cells may take a thing from diagonally upstream.

use super::flow::{Flow, Index, Node};
use super::{Course, Lean};
use crate::engine::sort_by_rank;

impl Flow {
    pub(super) fn find_donors(&mut self, course: &Course, keeps_all: bool) {
        let cells = self.cells();
        for &cell in &cells {
            self.nodes[cell].donors[0] = [-1, 1].map(|side| self.donor(cell, side, course));
        }
        if !keeps_all {
            self.remove_closing_slides(&cells);
        }
        for cell in cells {
            self.nodes[cell].donors = [Lean::Left, Lean::Right].map(|lean| {
                let mut donors = self.nodes[cell].donors[0];
                sort_by_rank(&mut donors, |donor| {
                    donor.map_or(0, |at| 1 + lean.rank(self.nodes[usize::from(at)].pos))
                });
                donors
            });
        }
    }

    /// Every circle has a bend in it, and so a slide that gives one back. Earlier rules remove those slides.
    fn remove_closing_slides(&mut self, cells: &[usize]) {
        let bends: Vec<_> = (0..self.nodes.len()).map(|cell| self.bends(cell)).collect();
        let mut closing = Vec::new();
        for &cell in cells {
            for (side, donor) in self.nodes[cell].donors[0].into_iter().enumerate() {
                let gains = donor.map(usize::from).filter(|&donor| bends[cell] > bends[donor]);
                if gains.is_some_and(|donor| self.is_upstream(cell, donor)) {
                    closing.push((cell, side));
                }
            }
        }
        closing.into_iter().for_each(|(cell, side)| self.nodes[cell].donors[0][side] = None);
    }

    fn donor(&self, cell: usize, side: i32, course: &Course) -> Option<Index> {
        let Node { pos, direction, .. } = self.nodes[cell];
        let (down, right) = direction.offset();
        let (behind, beside) =
            (pos.offset((-down, -right)), pos.offset((side * right, side * down)));
        let from = beside.offset((-down, -right));
        let is_open = |corner| !course.has_wall(from, corner) && !course.has_wall(corner, pos);
        self.index_of(from).filter(|&donor| {
            let donor = &self.nodes[usize::from(donor)];
            !donor.is_hole && donor.direction == direction && (is_open(behind) || is_open(beside))
        })
    }

    fn bends(&self, cell: usize) -> usize {
        let next = |node: &Node| node.next.map(|next| &self.nodes[usize::from(next)]);
        let bends = |node: &&Node| {
            node.has_portal || next(node).is_some_and(|next| next.direction != node.direction)
        };
        std::iter::successors(Some(&self.nodes[cell]), |node| next(node)).filter(bends).count()
    }

    /// Whether a thing can get from `source` to `target`.
    fn is_upstream(&self, source: usize, target: usize) -> bool {
        let (mut seen, mut waiting) = (vec![false; self.nodes.len()], vec![target]);
        while let Some(cell) = waiting.pop() {
            if cell == source {
                return true;
            }
            waiting.extend(
                self.upstream(cell).filter(|&above| !std::mem::replace(&mut seen[above], true)),
            );
        }
        false
    }
}
