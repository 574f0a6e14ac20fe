//! What a level contains, worked out once, so that a turn skips all that the level has no use for.

use super::goals::Goal;
use super::options::{Options, Table};
use crate::engine::board::Board;
use crate::engine::grid::{Bitboard, Size};
use crate::engine::pieces::{Effect, Entry, Heading, Kind, Slot, Tile, Trigger};
use crate::engine::rules::Switch;

const EFFORT_A_BLAST: u64 = 100;
const EFFORT_A_BLAST_A_KIND: u64 = 10;

#[derive(Clone)]
pub struct Plan {
    pub effort_a_step: u64,
    /// What a blast adds besides its cells. None where blasts add no effort at all.
    pub effort_a_blast: Option<u64>,
    pub default_table: Option<u8>,
    /// Some table has a limit, which the first cell to draw would otherwise always meet.
    pub draws_in_random_order: bool,
    /// Some table gives a thing that must not be made beyond its exit.
    pub draws_things_with_exits: bool,
    /// A step has more to tell than its cells: see `Extras`.
    pub has_extras: bool,
    pub has_countdowns: bool,
    pub acts_after_moves: bool,
    pub grows: bool,
    pub has_buried: bool,
    pub is_hit_from_afar: bool,
    /// Some kind has exits of its own, or a drop can come to an exit that it may not pass.
    pub guards_exits: bool,
    pub has_pins_or_passes: bool,
    /// The set of kinds, one bit each, whose blasts join the chain.
    pub blasting_kinds: u64,
    /// For each goal, the set of kinds that put what it counts, or put a kind that does.
    pub sources: Box<[u64]>,
    /// For each kind that walks to its exits, how far each cell is from one. Empty for the others.
    pub distances: Box<[Box<[u16]>]>,
}

impl Plan {
    pub(super) fn new<B: Bitboard>(options: &Options, start: &Board<B>, flows: bool) -> Self {
        let distances = |kind: &Kind| {
            let is_ahead = |effect| matches!(effect, Effect::Step(Heading::Ahead));
            let walks = kind.path.is_empty() && kind.reactions.iter().any(|it| is_ahead(it.effect));
            if walks {
                distances_from(B::of(kind.exits.iter().copied()), start)
            } else {
                Box::default()
            }
        };
        let has_drops = flows
            && (!start.drops().is_empty() || options.entries().any(|it| it.tile == Tile::Drop));
        Self::with(options, start.size, has_drops, options.kinds.iter().map(distances).collect())
    }

    /// `has_drops` is of a level that flows.
    fn with(options: &Options, size: Size, has_drops: bool, distances: Box<[Box<[u16]>]>) -> Self {
        let any = |wanted: &dyn Fn(&Kind) -> bool| options.declared().iter().any(wanted);
        let (rules, kinds) = (options.rules, options.declared().len() as u64);
        let (effort_a_step, effort_a_blast) = if rules.has(Switch::EffortGrowsWithKinds) {
            (kinds, Some(EFFORT_A_BLAST + EFFORT_A_BLAST_A_KIND * kinds))
        } else if rules.has(Switch::PlayAddsEffort) {
            (1 + kinds, Some(EFFORT_A_BLAST))
        } else {
            (0, None)
        };
        let guards_exits = rules.has(Switch::ExitsCannotBePassed)
            && (has_drops || any(&|kind| kind.traits.has_exits));
        let has_exits = |entry: &Entry| {
            entry.tile == Tile::Drop
                || entry.kind().is_some_and(|kind| options.kinds[kind.index()].traits.has_exits)
        };
        let counts_firings =
            |goal: &Goal| matches!(goal, Goal::Special(..) | Goal::Combination(..));
        let has_countdowns = any(&|kind| kind.countdown > 0);
        let default_table = options.tables.iter().position(|table| table.name == Table::DEFAULT);
        Self {
            effort_a_step: effort_a_step * size.area() as u64,
            effort_a_blast,
            default_table: default_table.map(|index| index as u8),
            draws_in_random_order: options.tables.iter().any(Table::has_limits),
            draws_things_with_exits: guards_exits
                && options.tables.iter().flat_map(|table| &table.entries).any(has_exits),
            has_extras: options.goals.iter().any(counts_firings)
                || any(&|kind| {
                    kind.traits.coats || kind.traits.colors != 0 || kind.traits.has_exits
                }),
            has_countdowns,
            acts_after_moves: has_countdowns
                || !options.course.conveyors.is_empty()
                || any(&|kind| kind.reacts_on(Trigger::Move) || kind.reacts_on(Trigger::QuietMove)),
            grows: any(&|kind| kind.reacts_on(Trigger::Empty)),
            has_buried: any(&|kind| kind.traits.slot == Slot::Buried),
            is_hit_from_afar: any(&|kind| kind.traits.is_hit_from_afar),
            guards_exits,
            has_pins_or_passes: any(&|kind| kind.traits.pins_fall || kind.traits.passes),
            blasting_kinds: options
                .kinds_where(&|kind| kind.reactions.iter().any(|it| kind.fires_at_once(it))),
            sources: options.goals.iter().map(|&goal| sources_of(goal, options)).collect(),
            distances,
        }
    }

    pub(super) fn heap_bytes(&self) -> usize {
        let distances = self.distances.iter().map(|cells| size_of_val(&**cells));
        size_of_val(&*self.sources) + size_of_val(&*self.distances) + distances.sum::<usize>()
    }
}

/// None for a goal with no count, which would only have more to clear.
fn sources_of(goal: Goal, options: &Options) -> u64 {
    let mut sources = 0;
    // Each round adds a kind, or is the last.
    while goal.count().is_some() {
        let serves = |entry: &Entry| {
            goal.is_brought_by(entry) || entry.kind().is_some_and(|kind| sources >> kind.0 & 1 == 1)
        };
        let found = options.kinds_where(&|kind| {
            let reactions = kind.reactions.iter().filter(|it| it.answers_harm());
            reactions.flat_map(|it| options.put_by(it)).any(serves)
        });
        if std::mem::replace(&mut sources, found) == found {
            break;
        }
    }
    sources
}

fn distances_from<B: Bitboard>(exits: B, board: &Board<B>) -> Box<[u16]> {
    let mut distances = vec![u16::MAX; board.size.area()];
    let (mut rim, mut unseen, mut distance) = (exits, board.cells - exits, 0);
    while !rim.is_empty() {
        rim.for_each(|pos| distances[board.size.index(pos)] = distance);
        rim = board.next_to(rim) & unseen;
        (unseen, distance) = (unseen - rim, distance + 1);
    }
    distances.into()
}
