//! A position, as numbers. A study finds how many moves each of them is from each goal.

use super::effects::{Scene, scarcity};
use crate::engine::{Bitboard, Board, Context, Slot, Special, Stack};

/// The most things of a route whose steps count.
const MOST_THINGS: u64 = 24;
/// A trial game is given up after this many moves.
pub const MOST_MOVES: u32 = 45;

/// What on a board may bear on any goal.
pub struct Survey<'a> {
    scene: &'a Scene,
    /// The facts that are the same for every goal.
    shared: Vec<f32>,
    /// How many pieces each kind has.
    counts: Vec<u32>,
    /// For each route, the steps that each of its things has to go, fewest first.
    steps: Vec<Vec<u16>>,
}

impl<'a> Survey<'a> {
    /// What each fact costs before any study, in moves. The order is that of [`Self::facts`].
    pub fn first_costs(scene: &Scene) -> Vec<f32> {
        let (kinds, routes) = (scene.kinds.iter(), scene.routes.iter());
        // A constant, what is left of the goal twice, the moves so far, the nearest countdown, and each special.
        let mut costs = vec![0.0, 0.5, 0.5, 0.0, 1.0, -0.4, -0.4, -0.4, -0.2, -1.0];
        costs.extend(kinds.clone().flat_map(|_| [0.03, 0.0]));
        costs.extend(routes.clone().map(|_| 0.1));
        costs.extend(kinds.map(|_| 0.0).chain(routes.map(|_| 0.2)));
        costs
    }

    pub fn of<B: Bitboard>(scene: &'a Scene, board: &Board<B>, context: Context<'_>) -> Self {
        let (mut shared, mut counts) = (Vec::with_capacity(16), Vec::with_capacity(8));
        let countdown = board.pieces.as_ref().and_then(|pieces| pieces.least_countdown());
        // A game that has gone on long has its hardest pieces left. Without this, fewer pieces would seem to be worse.
        shared.push((context.scorecard.moves.min(MOST_MOVES) as f32).sqrt());
        shared.push(countdown.map_or(0.0, |left| 10.0 / f32::from(left.max(1))));
        let specials = |&special| board.among_pieces(|pieces| pieces.with_special(special)).count();
        shared.extend(Special::ALL.iter().map(|special| (specials(special) as f32).sqrt()));
        for stack in scene.stacks(board) {
            let (places, slot) = (stack.cells | stack.hiding_places(), stack.traits.slot);
            let over = scene.stacks(board).filter(|it| depth(it.traits.slot) < depth(slot));
            shared.push(layers_on(stack, stack.cells));
            shared.push(over.map(|over| layers_on(over, places)).sum());
            counts.push(stack.count());
        }
        let mut steps = Vec::new();
        for route in &scene.routes {
            let (things, mut own) = (route.things(board), Vec::new());
            let way = route.way(board) - things;
            let blockers = scene.stacks(board).filter(|it| it.traits.slot.travels());
            shared.push(blockers.map(|stack| layers_on(stack, way)).sum());
            things.for_each(|pos| own.push(route.steps(pos)));
            own.sort_unstable();
            steps.push(own);
        }
        // A board of plain tiles has no stacks.
        shared.resize(2 + Special::COUNT + 2 * scene.kinds.len() + scene.routes.len(), 0.0);
        counts.resize(scene.kinds.len(), 0);
        Self { scene, shared, counts, steps }
    }

    /// The facts for a goal that has so much `left`, which is this `share` of what it had at first.
    pub fn facts(&self, left: u64, share: f32) -> impl Iterator<Item = f32> {
        let scarcities = self
            .counts
            .iter()
            .map(move |&count| if u64::from(count) < left { scarcity(count) } else { 0.0 });
        // A thing that is still to come has the longest way, so that one that leaves is always a gain.
        let steps = self.steps.iter().zip(&self.scene.routes).map(move |(steps, route)| {
            let needed = left.min(MOST_THINGS) as usize;
            let all = steps.iter().copied().chain(std::iter::repeat(route.longest));
            all.take(needed).map(f32::from).sum()
        });
        let own = [1.0, 10.0 * share, 10.0 * share.sqrt()];
        own.into_iter().chain(self.shared.iter().copied()).chain(scarcities).chain(steps)
    }
}

fn depth(slot: Slot) -> u8 {
    match slot {
        Slot::Cover => 0,
        Slot::Body => 1,
        Slot::Floor => 2,
        Slot::Buried => 3,
    }
}

/// The layers of a kind's pieces that are on any of `cells`.
fn layers_on<B: Bitboard>(stack: &Stack<B>, cells: B) -> f32 {
    let cells = stack.whole(cells);
    let layers = if cells.is_empty() {
        0
    } else if stack.layers.holding(15, cells).is_empty() {
        let corners = stack.corners(cells);
        (0..).zip(stack.layers.0).map(|(bit, plane)| (plane & corners).count() << bit).sum()
    } else {
        // The planes hold no more than 15.
        stack.count_layers(cells)
    };
    layers as f32
}
