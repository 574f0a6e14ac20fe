//! The flow table: where each cell's thing goes, and where its next one comes from. Made once a level.

use super::{Course, Direction, Gravity, Lean, Pos, Size, Spawner};
use crate::engine::rules::{Rules, Switch};
use crate::engine::sort_by_rank;

/// How many cells one thing may travel over, which bounds the paths in a step.
pub(super) const MAX_TRAVEL: u16 = 256;
const MAX_TICKS: u32 = 4096;

/// Whose exits are meant: those of the kind with this number, or those of drops.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ExitsOf(pub u8);

impl ExitsOf {
    pub const DROPS: Self = Self(63);

    /// Its place in a set of them.
    #[inline]
    pub const fn bit(self) -> u64 {
        1 << self.0
    }
}

/// A position's place in reading order.
pub(super) type Index = u16;

/// Why things cannot flow as a level says.
#[derive(Clone, Debug)]
pub enum Tangle {
    /// `at` is one of `cells`, which are in reading order: one with a portal, or else with an arrow.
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
    /// Whose exit it is, as a set of [`ExitsOf`].
    pub exits: u64,
    pub is_spawner: bool,
    pub spawns_first: bool,
    pub table: Option<u8>,
}

#[derive(Clone)]
pub struct Flow {
    pub gravity: Gravity,
    pub(super) size: Size,
    pub(super) nodes: Box<[Node]>,
    pub(super) conveyors: Box<[Box<[Index]>]>,
    /// Slides can take a thing in a circle or too far, so each thing's travel must be watched.
    pub(super) is_unbounded: bool,
    pub(super) max_ticks: u32,
    /// The set of all [`ExitsOf`], or under earlier rules of none.
    pub(super) impassable_exits: u64,
}

impl Flow {
    pub fn new(
        course: &Course,
        size: Size,
        rules: Rules,
        is_hole: &dyn Fn(Pos) -> bool,
    ) -> Result<Self, Tangle> {
        let keeps_slides = rules.has(Switch::EverySlideStays);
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
            exits: 0,
            is_spawner: false,
            spawns_first: false,
            table: None,
        };
        let indices =
            |cells: &Vec<Pos>| cells.iter().map(|&pos| size.index(pos) as Index).collect();
        let mut flow = Self {
            gravity: course.gravity,
            size,
            nodes: size.positions().map(node).collect(),
            conveyors: course.conveyors.iter().map(indices).collect(),
            is_unbounded: false,
            max_ticks: if keeps_slides { MAX_TICKS } else { u32::MAX },
            impassable_exits: if rules.has(Switch::ExitsCannotBePassed) { u64::MAX } else { 0 },
        };
        let onward = flow.link(course);
        let nexts: Vec<_> = flow.nodes.iter().map(|node| node.next).collect();
        flow.check_for_circles(if keeps_slides { &nexts } else { &onward })?;
        flow.mark_ends(course, &onward);
        flow.list_feeders();
        flow.measure()?;
        if course.gravity == Gravity::Slide {
            flow.find_donors(course, keeps_slides);
            flow.is_unbounded = match flow.measure() {
                Err(too_long) if !keeps_slides => return Err(too_long),
                measured => !measured.unwrap_or(false),
            };
        }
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
                let circle = || lane(cell).take(onward.len()).map(|on| &self.nodes[on]);
                let portal = circle().find(|node| node.has_portal);
                let arrow = circle().find(|node| node.direction != Direction::Down);
                let at = portal.or(arrow).unwrap_or(&self.nodes[cell]).pos;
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
            if course.exits.is_empty() && onward[index].is_none() {
                self.nodes[index].exits = ExitsOf::DROPS.bit();
            }
        }
        onward.iter().flatten().for_each(|&fed| self.nodes[usize::from(fed)].is_spawner = false);
        for &Spawner { at, table, is_first } in &course.spawners {
            let node = &mut self.nodes[self.size.index(at)];
            (node.is_spawner, node.spawns_first, node.table) = (true, is_first, table);
        }
        self.add_exits(ExitsOf::DROPS, &course.exits);
    }

    pub fn add_exits(&mut self, owner: ExitsOf, cells: &[Pos]) {
        cells.iter().for_each(|&pos| self.nodes[self.size.index(pos)].exits |= owner.bit());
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

    /// Sets each `depth`, going upstream from the cells that nothing leaves. Returns whether that reached
    /// every cell, as it does unless there is a circle.
    fn measure(&mut self) -> Result<bool, Tangle> {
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
        Ok(ways_out.iter().all(|&left| left == 0))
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
        self.feeders_leaning(pos, Lean::Left)
    }

    /// The same, in the order in which an empty cell tries them.
    pub fn feeders_leaning(&self, pos: Pos, lean: Lean) -> impl Iterator<Item = Pos> {
        self.feeders(self.size.index(pos), lean).map(|cell| self.nodes[cell].pos)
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

    /// The exits of drops.
    pub fn exits(&self) -> impl Iterator<Item = Pos> {
        self.nodes.iter().filter(|node| node.exits & ExitsOf::DROPS.bit() != 0).map(|node| node.pos)
    }

    /// Each spawner, with the index of the table that it names.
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
