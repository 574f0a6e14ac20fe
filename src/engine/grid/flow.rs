//! The flow table: where each cell's thing goes, and where its next one comes from. Made once a level.

use super::{Course, Direction, Gravity, Lean, Pos, Size};
use crate::engine::sort_by_rank;

/// How many cells one thing may travel over, which bounds the paths in a step.
const MAX_TRAVEL: u16 = 256;

/// A position's place in reading order.
pub(super) type Index = u16;

/// Why things cannot flow as a level says.
#[derive(Clone, Debug)]
pub enum Tangle {
    /// `at` is one of `cells`, which are in reading order: one with a portal, if any has.
    Circle { at: Pos, by_portal: bool, cells: Vec<Pos> },
    /// A thing from `at` could travel over more than `most` cells.
    TooLong { at: Pos, most: u16 },
}

#[derive(Clone)]
pub(super) struct Node {
    pub pos: Pos,
    pub is_hole: bool,
    pub direction: Direction,
    pub has_portal: bool,
    pub next: Option<Index>,
    /// The cells whose next this is, as a list through `sibling`, for each lean.
    pub feeder: [Option<Index>; 2],
    pub sibling: [Option<Index>; 2],
    /// The cells that it may take from by a slide, for each lean.
    pub donors: [[Option<Index>; 2]; 2],
    /// How many nexts lie ahead.
    pub depth: u16,
    pub is_exit: bool,
    pub is_spawner: bool,
    pub table: Option<u8>,
}

#[derive(Clone)]
pub struct Flow {
    pub gravity: Gravity,
    pub(super) size: Size,
    pub(super) nodes: Box<[Node]>,
    pub(super) conveyors: Box<[Box<[Index]>]>,
}

impl Flow {
    pub fn new(course: &Course, size: Size, is_hole: impl Fn(Pos) -> bool) -> Result<Self, Tangle> {
        let node = |pos| Node {
            pos,
            is_hole: is_hole(pos),
            direction: course.directions.get(size.index(pos)).copied().unwrap_or(Direction::Down),
            has_portal: false,
            next: None,
            feeder: [None; 2],
            sibling: [None; 2],
            donors: [[None; 2]; 2],
            depth: 0,
            is_exit: false,
            is_spawner: false,
            table: None,
        };
        let indices =
            |cells: &Vec<Pos>| cells.iter().map(|&pos| size.index(pos) as Index).collect();
        let mut flow = Self {
            gravity: course.gravity,
            size,
            nodes: size.positions().map(node).collect(),
            conveyors: course.conveyors.iter().map(indices).collect(),
        };
        let onward = flow.link(course);
        flow.check_for_circles(&onward)?;
        flow.mark_ends(course, &onward);
        flow.list_feeders();
        if course.gravity == Gravity::Slide {
            flow.find_donors(course);
        }
        flow.measure()?;
        Ok(flow)
    }

    /// Sets each `next`, and returns where each cell leads on to, whatever is in the way.
    fn link(&mut self, course: &Course) -> Vec<Option<Index>> {
        let mut onward = vec![None; self.nodes.len()];
        for index in self.cells() {
            let Node { pos, direction, .. } = self.nodes[index];
            let (mut here, mut blocked) = (pos, false);
            while let Some(ahead) = self.index_of(here.offset(direction.offset())) {
                let Node { pos: there, is_hole, .. } = self.nodes[usize::from(ahead)];
                blocked |= course.has_wall(here, there) || (is_hole && course.holes_stop);
                if !is_hole {
                    (onward[index], self.nodes[index].next) =
                        (Some(ahead), (!blocked).then_some(ahead));
                    break;
                }
                here = there;
            }
        }
        for portal in &course.portals {
            let (from, to) = (self.size.index(portal.from), self.index_of(portal.to));
            (onward[from], self.nodes[from].next, self.nodes[from].has_portal) = (to, to, true);
        }
        onward
    }

    fn check_for_circles(&self, onward: &[Option<Index>]) -> Result<(), Tangle> {
        let lane = |start| {
            std::iter::successors(Some(start), |&cell: &usize| onward[cell].map(usize::from))
        };
        let mut reached_from = vec![None; onward.len()];
        for start in self.cells() {
            let known = lane(start).find(|&cell| {
                reached_from[cell].is_some() || reached_from[cell].replace(start).is_some()
            });
            if let Some(cell) = known.filter(|&cell| reached_from[cell] == Some(start)) {
                let portal =
                    lane(cell).take(onward.len()).find(|&cell| self.nodes[cell].has_portal);
                let at = self.nodes[portal.unwrap_or(cell)].pos;
                let others = lane(cell).skip(1).take_while(|&other| other != cell);
                let mut cells: Vec<_> = others.chain([cell]).map(|on| self.nodes[on].pos).collect();
                sort_by_rank(&mut cells, |pos| pos.rank());
                return Err(Tangle::Circle { at, by_portal: portal.is_some(), cells });
            }
        }
        Ok(())
    }

    fn mark_ends(&mut self, course: &Course, onward: &[Option<Index>]) {
        for index in self.cells() {
            self.nodes[index].is_spawner = course.spawners.is_empty();
            self.nodes[index].is_exit = course.exits.is_empty() && onward[index].is_none();
        }
        onward.iter().flatten().for_each(|&fed| self.nodes[usize::from(fed)].is_spawner = false);
        for &(pos, table) in &course.spawners {
            let node = &mut self.nodes[self.size.index(pos)];
            (node.is_spawner, node.table) = (true, table);
        }
        course.exits.iter().for_each(|&pos| self.nodes[self.size.index(pos)].is_exit = true);
    }

    fn list_feeders(&mut self) {
        let mut cells = self.cells();
        for lean in [Lean::Left, Lean::Right] {
            sort_by_rank(&mut cells, |&cell| {
                u64::from(!self.nodes[cell].has_portal) << 16 | lean.rank(self.nodes[cell].pos)
            });
            for &cell in cells.iter().rev() {
                if let Some(next) = self.nodes[cell].next {
                    let first = &mut self.nodes[usize::from(next)].feeder[lean as usize];
                    self.nodes[cell].sibling[lean as usize] = first.replace(cell as Index);
                }
            }
        }
    }

    /// Sets each `depth`, going upstream from the cells that nothing leaves.
    fn measure(&mut self) -> Result<(), Tangle> {
        let mut ways_out = vec![0; self.nodes.len()];
        for cell in self.cells() {
            self.upstream(cell).for_each(|above| ways_out[above] += 1);
        }
        let mut travel = vec![1; self.nodes.len()];
        let mut done = self.cells();
        done.retain(|&cell| ways_out[cell] == 0);
        while let Some(cell) = done.pop() {
            let Node { pos, next, .. } = self.nodes[cell];
            if travel[cell] > MAX_TRAVEL {
                return Err(Tangle::TooLong { at: pos, most: MAX_TRAVEL });
            }
            self.nodes[cell].depth = next.map_or(0, |next| self.nodes[usize::from(next)].depth + 1);
            for above in self.upstream(cell) {
                travel[above] = travel[above].max(travel[cell] + 1);
                ways_out[above] -= 1;
                done.extend((ways_out[above] == 0).then_some(above));
            }
        }
        Ok(())
    }

    pub(super) fn cells(&self) -> Vec<usize> {
        (0..self.nodes.len()).filter(|&index| !self.nodes[index].is_hole).collect()
    }

    pub(super) fn index_of(&self, pos: Pos) -> Option<Index> {
        self.size.contains(pos).then(|| self.size.index(pos) as Index)
    }

    #[inline]
    pub(super) fn feeders(&self, cell: usize, lean: Lean) -> impl Iterator<Item = usize> {
        let first = self.nodes[cell].feeder[lean as usize].map(usize::from);
        std::iter::successors(first, move |&feeder| {
            self.nodes[feeder].sibling[lean as usize].map(usize::from)
        })
    }

    /// The cells that a thing can come from, by a fall or a slide.
    pub(super) fn upstream(&self, cell: usize) -> impl Iterator<Item = usize> {
        let donors = self.nodes[cell].donors[0].into_iter().flatten().map(usize::from);
        self.feeders(cell, Lean::Left).chain(donors)
    }

    pub fn next(&self, pos: Pos) -> Option<Pos> {
        self.nodes[self.size.index(pos)].next.map(|next| self.nodes[usize::from(next)].pos)
    }

    /// The cells whose next is `pos`.
    pub fn feeders_of(&self, pos: Pos) -> impl Iterator<Item = Pos> {
        self.feeders(self.size.index(pos), Lean::Left).map(|cell| self.nodes[cell].pos)
    }

    /// The cells that `pos` may take a thing from by a slide.
    pub fn donors_of(&self, pos: Pos) -> impl Iterator<Item = Pos> {
        let donors = self.nodes[self.size.index(pos)].donors[0].into_iter().flatten();
        donors.map(|cell| self.nodes[usize::from(cell)].pos)
    }

    /// The cells that a thing on `pos` can have come from, by a fall, a slide or a conveyor.
    pub fn before(&self, pos: Pos) -> impl Iterator<Item = Pos> {
        let cell = self.size.index(pos);
        let carried = self.conveyors.iter().filter_map(move |belt| {
            let place = belt.iter().position(|&on| usize::from(on) == cell)?;
            Some(usize::from(belt[(place + belt.len() - 1) % belt.len()]))
        });
        self.upstream(cell).chain(carried).map(|cell| self.nodes[cell].pos)
    }

    pub fn exits(&self) -> impl Iterator<Item = Pos> {
        self.nodes.iter().filter(|node| node.is_exit).map(|node| node.pos)
    }

    /// Each with the index of the table that it names.
    pub fn spawners(&self) -> impl Iterator<Item = (Pos, Option<u8>)> {
        self.nodes.iter().filter(|node| node.is_spawner).map(|node| (node.pos, node.table))
    }

    pub fn has_conveyors(&self) -> bool {
        !self.conveyors.is_empty()
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.nodes)
            + self.conveyors.iter().map(|belt| size_of_val(&**belt)).sum::<usize>()
    }
}
