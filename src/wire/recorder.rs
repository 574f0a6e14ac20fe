//! The observer that writes a turn's steps down.

use super::board::PieceJson;
use super::goal::Goal;
use super::level::Level;
use super::step::{
    Added, Blast, Converted, Countdown, Created, Fall, Hit, Match, Shuffled, Spawn, Step, StepJson,
    Walk,
};
use crate::engine::sort_by_rank;
use crate::engine::{
    Bitboard, BlastKind, Board, Color, Context, Damage, Journey, Kind, KindId, Matches, Observer,
    Piece, Pos, Special, Stack, StepEnd, Swap, Switch,
};

pub struct Recorder<'a> {
    level: &'a Level,
    current: StepJson,
    /// The journeys of the step's new things, in refill order.
    arriving: Vec<Journey>,
    /// The step's new things have been drawn, so what is placed now has grown.
    is_growing: bool,
    pub steps: Vec<Step>,
    pub shuffle: Vec<Shuffled>,
}

impl<'a> Recorder<'a> {
    pub fn new(level: &'a Level) -> Self {
        Self {
            level,
            current: StepJson::default(),
            arriving: Vec::new(),
            is_growing: false,
            steps: Vec::new(),
            shuffle: Vec::new(),
        }
    }

    fn kind(&self, kind: KindId) -> &'a Kind {
        &self.level.compiled().options.kinds[kind.index()]
    }

    fn describe<B: Bitboard>(&self, board: &Board<B>, at: Pos, kind: Option<KindId>) -> Spawn {
        let piece =
            kind.zip(board.pieces.as_ref()).map(|(kind, pieces)| pieces.stack(kind).piece_at(at));
        Spawn {
            at,
            tile: board.tile_at(at),
            special: board.special_at(at),
            piece: kind.map(|kind| self.kind(kind).name.clone()),
            slot: kind.map(|kind| self.kind(kind).traits.slot),
            layers: piece.map(|piece| piece.layers),
            countdown: piece.and_then(|piece| piece.countdown),
            colors: Color::all_in(piece.map_or(0, |piece| piece.colors)).collect(),
            from: None,
            path: Vec::new(),
            tick: None,
            ticks: Vec::new(),
        }
    }
}

/// A journey's `path`, `tick` and `ticks`.
fn timetable(stops: Vec<(Pos, u16)>) -> (Vec<Pos>, Option<u16>, Vec<u16>) {
    let mut times = stops.iter().map(|&(_, time)| time);
    let waits = stops.windows(2).any(|pair| pair[1].1 > pair[0].1 + 1);
    let (ticks, tick) = (if waits { times.clone().collect() } else { Vec::new() }, times.next());
    // Taking `stops` whole lets the path have its memory.
    (stops.into_iter().map(|(pos, _)| pos).collect(), tick, ticks)
}

impl Match {
    /// A board's matches, in the order of their first cells.
    pub(crate) fn list<B: Bitboard>(board: &Board<B>, matches: &Matches<B>) -> Vec<Self> {
        let describe = |cells: B| {
            Some(Self { color: board.color_at(cells.first()?)?, cells: cells.in_reading_order() })
        };
        let mut list: Vec<_> = matches.merged().filter_map(describe).collect();
        sort_by_rank(&mut list, |found| found.cells[0].rank());
        list
    }
}

impl<B: Bitboard> Observer<B> for Recorder<'_> {
    fn matched(&mut self, board: &Board<B>, matches: &Matches<B>) {
        self.current.matches = Match::list(board, matches);
    }

    fn converted(&mut self, at: Pos, kind: Special) {
        self.current.converted.push(Converted { at, kind });
    }

    fn blast(&mut self, at: Pos, kind: BlastKind, cells: B, targets: &[Pos]) {
        self.current.blasts.push(Blast {
            at,
            kind,
            cells: cells.in_reading_order(),
            targets: targets.into(),
        });
    }

    fn revealed(&mut self, piece: &Piece) {
        self.current.revealed.push(PieceJson::of(piece, &self.level.compiled().options).to_piece());
    }

    fn hurt(&mut self, stack: &Stack<B>, corners: B) {
        let name = &self.kind(stack.kind).name;
        let shows_hits = self.level.compiled().rules().has(Switch::BoardsShowTimesHit);
        corners.for_each(|at| {
            // Where the piece has gone, all of its numbers are 0.
            let Piece { layers, colors, times_hit, .. } = stack.piece_at(at);
            self.current.hits.push(Hit {
                at,
                kind: name.clone(),
                layers_left: layers,
                colors: Color::all_in(colors).collect(),
                times_hit: (shows_hits && times_hit > 0).then_some(times_hit),
            })
        });
    }

    fn damaged(&mut self, board: &Board<B>, damage: &Damage<B>) {
        let (step, kinds) = (&mut self.current, &self.level.compiled().options.kinds);
        sort_by_rank(&mut step.converted, |converted| converted.at.rank());
        let place = |name: &str| kinds.iter().take_while(|kind| kind.name != name).count() as u64;
        sort_by_rank(&mut step.revealed, |piece| place(&piece.name) << 16 | piece.at.rank());
        // A piece that was hurt several times is listed once, as the last left it.
        step.hits.reverse();
        sort_by_rank(&mut step.hits, |hit| hit.at.rank() << 8 | place(&hit.kind));
        step.hits.dedup_by(|a, b| a.at == b.at && a.kind == b.kind);
        step.cleared = damage.cleared.in_reading_order();
        let pieces = damage.extras.iter().flat_map(|extras| &extras.leaving);
        let collected = pieces.fold(damage.collected, |all, &(_, cells)| all | cells);
        step.collected = collected.in_reading_order();
        let created =
            |at| Some(Created { at, kind: board.special_at(at)?, tile: board.tile_at(at) });
        step.created =
            damage.made.nonzero().in_reading_order().into_iter().filter_map(created).collect();
    }

    fn counted_down(&mut self, kind: KindId, at: Pos, countdown: u16) {
        self.current.countdowns.push(Countdown {
            at,
            piece: self.kind(kind).name.clone(),
            countdown,
        });
    }

    fn placed(&mut self, board: &Board<B>, at: Pos, piece: Option<KindId>, from: Option<Pos>) {
        let placed = Spawn { from, ..self.describe(board, at, piece) };
        if self.is_growing { &mut self.current.grown } else { &mut self.current.placed }
            .push(placed);
    }

    fn walked(&mut self, kind: KindId, Swap { from, to }: Swap) {
        self.current.walks.push(Walk { from, to, piece: self.kind(kind).name.clone() });
    }

    fn added(&mut self, piece: &Piece, moves: u32, points: u32) {
        self.current.points += u64::from(points);
        let [moves, points] = [moves, points].map(|amount| (amount > 0).then_some(amount));
        let (at, piece) = (piece.corner, self.kind(piece.kind).name.clone());
        self.current.added.push(Added { at, piece, moves, points: points.map(u64::from) });
    }

    fn fell(&mut self, from: B, to: B) {
        let fall = |(from, to)| Fall { from, to, path: Vec::new(), tick: None, ticks: Vec::new() };
        self.current.falls =
            from.in_refill_order().into_iter().zip(to.in_refill_order()).map(fall).collect();
    }

    fn travelled(&mut self, mut journeys: Vec<Journey>) {
        sort_by_rank(&mut journeys, |journey| journey.to.refill_rank());
        self.current.falls.reserve(journeys.len());
        for Journey { from, to, stops, .. } in journeys.extract_if(.., |journey| !journey.is_new) {
            let (path, tick, ticks) = timetable(stops);
            self.current.falls.push(Fall { from, to, path, tick, ticks });
        }
        self.arriving = journeys;
    }

    fn arrived(&mut self, board: &Board<B>, spawned: B) {
        let mut journeys = std::mem::take(&mut self.arriving).into_iter();
        self.current.spawns.reserve(spawned.count() as usize);
        spawned.for_each(|at| {
            let mut stacks = board.pieces.iter().flat_map(|pieces| &pieces.stacks);
            let brought =
                stacks.find(|stack| stack.traits.slot.travels() && stack.cells.contains(at));
            let mut spawn = self.describe(board, at, brought.map(|stack| stack.kind));
            if let Some(journey) = journeys.next() {
                (spawn.path, spawn.tick, spawn.ticks) = timetable(journey.stops);
            }
            self.current.spawns.push(spawn);
        });
        self.is_growing = true;
    }

    fn stepped(&mut self, board: &Board<B>, context: Context<'_>, end: StepEnd<B>) {
        self.arrived(board, end.spawned);
        self.is_growing = false;
        let mut step = std::mem::take(&mut self.current);
        step.goals = Goal::list(context.goals(board), &context.level.options.kinds);
        (step.phase, step.board) = (end.phase, self.level.show(board));
        step.points += end.points;
        self.steps.push(Step(step));
    }

    fn shuffled(&mut self, before: &Board<B>, after: &Board<B>, open: B) {
        let (mut pairs, mut unpaired) = (Vec::new(), [open; 2]);
        for color in Color::all() {
            let [old, new] =
                [before, after].map(|board| (board.tiles_of(color) & open).in_reading_order());
            for (from, to) in old.into_iter().zip(new) {
                unpaired = [unpaired[0] - B::only(from), unpaired[1] - B::only(to)];
                pairs.push((to, from));
            }
        }
        pairs
            .extend(unpaired[1].in_reading_order().into_iter().zip(unpaired[0].in_reading_order()));
        sort_by_rank(&mut pairs, |(to, _)| to.rank());
        self.shuffle = pairs
            .into_iter()
            .map(|(to, from)| Shuffled { from, to, tile: after.tile_at(to) })
            .collect();
    }
}
