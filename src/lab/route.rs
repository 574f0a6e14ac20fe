//! How far each cell is from an exit, for drops and for each kind that has exits.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::reach::{Ways, flood};
use crate::engine::{Bitboard, Board, Gravity, KindId, Level, Pos, Size, Tile};

// What each way of moving costs, against 1 for a fall.
const SLIDE: u16 = 3;
/// It is divided among the lines of three that could make the swap legal.
const SWAP: u16 = 24;
/// For a cell from which a thing may slide into a dead end.
const RISK: u16 = 20;
const DEAD_END: u16 = u16::MAX;

pub struct Route {
    /// Whose it is: a kind's, or that of drops.
    pub kind: Option<KindId>,
    /// The most steps from any cell that is no dead end.
    pub longest: u16,
    size: Size,
    costs: Vec<u16>,
    /// Where a thing falls to from each cell. It goes no further than an exit.
    nexts: Vec<Option<Pos>>,
    /// Where else gravity or a conveyor can take it.
    slides: Vec<Vec<Pos>>,
}

impl Route {
    /// One for each sort of thing in the level that can leave by an exit.
    pub fn all<B: Bitboard>(board: &Board<B>, level: &Level) -> Vec<Self> {
        let has_drops =
            !board.drops().is_empty() || level.options.entries().any(|it| it.tile == Tile::Drop);
        let kinds = KindId::all().zip(&*level.options.kinds).filter(|(_, it)| it.traits.has_exits);
        let owners = has_drops.then_some(None).into_iter().chain(kinds.map(|(id, _)| Some(id)));
        owners.map(|kind| Self::of(kind, board, level)).collect()
    }

    fn of<B: Bitboard>(kind: Option<KindId>, board: &Board<B>, level: &Level) -> Self {
        let (flow, size, closed) =
            (level.flow_or_columns(), board.size, Ways::of(board, level).closed);
        let own = kind.map(|kind| &level.options.kinds[kind.index()]);
        let exits = own.map_or_else(|| B::of(flow.exits()), |own| B::of(own.exits.iter().copied()));
        let (falls, swaps, steps) = own
            .map_or((true, true, false), |it| (it.traits.falls, it.traits.swaps, it.traits.steps));
        let stopping = board.stopping(flow.gravity);
        let spawners = B::of(flow.spawners().map(|(pos, _)| pos)) - stopping;
        // Nothing slides into a cell that a spawner always fills from straight upstream.
        let fed = flood(spawners, |pos| flow.next(pos).filter(|&next| !stopping.contains(next)));

        let (nexts, slides) = (vec![None; size.area()], vec![Vec::new(); size.area()]);
        let costs = vec![DEAD_END; size.area()];
        let mut route = Self { kind, longest: 0, size, costs, nexts, slides };
        let mut ways_in = vec![Vec::new(); size.area()];
        let open = board.cells - closed;
        board.cells.for_each(|to| {
            let ways_in = &mut ways_in[size.index(to)];
            for from in flow.before(to).filter(|&from| !exits.contains(from)) {
                let is_slide = flow.donors_of(to).any(|donor| donor == from);
                let is_barred = closed.contains(to)
                    && flow.gravity != Gravity::Through
                    && stopping.contains(to);
                if is_barred || (is_slide && fed.contains(to)) {
                    continue;
                } else if flow.next(from) == Some(to) && falls {
                    route.nexts[size.index(from)] = Some(to);
                    ways_in.push((from, 1));
                } else if falls || (!is_slide && flow.next(from) != Some(to)) {
                    route.slides[size.index(from)].push(to);
                    ways_in.push((from, SLIDE));
                }
            }
            (board.next_to(B::only(to) & open) & (open - B::only(to))).for_each(|from| {
                if steps {
                    ways_in.push((from, 1));
                } else if swaps {
                    ways_in.push((from, SWAP / lines_through(from, open - B::only(to)).max(1)));
                }
            });
        });

        route.measure(exits & open, &ways_in, B::EMPTY);
        let slides_to_its_doom =
            |pos: &Pos| route.slides[size.index(*pos)].iter().any(|&to| route.is_dead_end(to));
        let risky = B::of(size.positions().filter(slides_to_its_doom));
        route.measure(exits & open, &ways_in, risky);
        route
    }

    /// Dijkstra's search, backwards from the exits.
    fn measure<B: Bitboard>(&mut self, exits: B, ways_in: &[Vec<(Pos, u16)>], risky: B) {
        self.costs.fill(DEAD_END);
        let mut waiting = BinaryHeap::new();
        exits.for_each(|pos| waiting.push(Reverse((0, pos))));
        while let Some(Reverse((cost, pos))) = waiting.pop() {
            if self.is_dead_end(pos) {
                (self.costs[self.size.index(pos)], self.longest) = (cost, cost);
                waiting.extend(ways_in[self.size.index(pos)].iter().map(|&(from, step)| {
                    Reverse((cost + step + RISK * u16::from(risky.contains(from)), from))
                }));
            }
        }
    }

    /// The cells of the things whose route this is.
    #[inline]
    pub fn things<B: Bitboard>(&self, board: &Board<B>) -> B {
        self.kind.map_or_else(|| board.drops(), |kind| board.cells_of(kind))
    }

    /// About how many cells must be cleared, or the like, to bring a thing from here to an exit.
    #[inline]
    pub fn steps(&self, pos: Pos) -> u16 {
        self.costs[self.size.index(pos)].min(self.longest + RISK)
    }

    pub fn is_dead_end(&self, pos: Pos) -> bool {
        self.costs[self.size.index(pos)] == DEAD_END
    }

    /// The cells of its things, and those that they would fall over.
    pub fn way<B: Bitboard>(&self, board: &Board<B>) -> B {
        let mut way = B::EMPTY;
        self.things(board).for_each(|pos| self.fall_from(pos).for_each(|pos| way.set(pos, true)));
        way
    }

    /// The cells that a thing would fall over, from its own.
    #[inline]
    pub fn fall_from(&self, pos: Pos) -> impl Iterator<Item = Pos> {
        std::iter::successors(Some(pos), |&pos| self.nexts[self.size.index(pos)])
    }

    /// Where things on these cells may come to without a swap.
    pub fn carried_from<B: Bitboard>(&self, cells: B) -> B {
        flood(cells, |pos| {
            let index = self.size.index(pos);
            self.nexts[index].into_iter().chain(self.slides[index].iter().copied())
        })
    }
}

/// How many lines of three, all within `cells`, a cell is on.
fn lines_through<B: Bitboard>(pos: Pos, cells: B) -> u16 {
    let mut lines = 0;
    for (down, right) in [(0, 1), (1, 0)] {
        for [one, other] in [[-2, -1], [-1, 1], [1, 2]] {
            let at = |far: i32| cells.at(far * down, far * right);
            lines += u16::from((at(one) & at(other)).contains(pos));
        }
    }
    lines
}
