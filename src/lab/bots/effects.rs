//! What a move's first step does, as numbers. None of them knows a goal: a study finds what each is worth to each.

use super::bot::work_of_a_look;
use crate::engine::{
    Bitboard, Board, CoatFrom, Color, Context, Damage, KindId, Level, Opening, Special, Stack,
    on_board,
};
use crate::lab::route::Route;

// The places of the effects. The first is a constant.
const TILES: usize = 1;
const COMBINATION: usize = 2;
const COUNTDOWN: usize = 3;
const OF_COLORS: usize = 4;
const SPECIALS_MADE: usize = OF_COLORS + Color::COUNT as usize;
const SPECIALS_FIRED: usize = SPECIALS_MADE + Special::COUNT;
const OF_KINDS: usize = SPECIALS_FIRED + Special::COUNT;
// Each kind has these, and then each route has two: steps gained, and hits on what is in the way.
const HIT: usize = 0;
const BROKEN: usize = 1;
const UNCOVERED: usize = 2;
const COATED: usize = 3;
const THINNED: usize = 4;
/// Hits, or new coats, counted for more the fewer there are left to do.
const AMONG_FEW: usize = 5;
const A_KIND: usize = 6;

/// What there is to notice on a level.
pub struct Scene {
    /// The kinds that a game can have.
    pub kinds: Vec<KindId>,
    pub routes: Vec<Route>,
}

impl Scene {
    pub fn of(level: &Level) -> Self {
        let kinds = KindId::all().take(level.options.kinds.len());
        Self {
            kinds: kinds.filter(|&kind| level.can_have(kind)).collect(),
            routes: on_board!(&level.start, board => Route::all(board, level)),
        }
    }

    /// What each effect is worth before any study, in moves saved: to clear, to hit and to make specials is good.
    pub fn first_worths(&self) -> Vec<f32> {
        let mut worths = vec![0.0; OF_KINDS];
        (worths[TILES], worths[COUNTDOWN]) = (0.03, 6.0);
        worths[SPECIALS_MADE..SPECIALS_FIRED].fill(0.3);
        self.kinds.iter().for_each(|_| worths.extend([0.1, 0.0, 0.0, 0.1, 0.0, 0.1]));
        self.routes.iter().for_each(|_| worths.extend([0.2, 0.1]));
        worths
    }

    /// The places of the effects that mean nothing to a goal with so much `left`. To thin a kind out is a risk only
    /// while the goal needs more than there are.
    pub fn idle_effects<B: Bitboard>(
        &self,
        board: &Board<B>,
        left: u64,
    ) -> impl Iterator<Item = usize> {
        let stacks = self.stacks(board).enumerate();
        let plenty = stacks.filter(move |(_, stack)| u64::from(stack.count()) >= left);
        plenty.map(|(index, _)| OF_KINDS + A_KIND * index + THINNED)
    }

    #[inline]
    pub fn stacks<'a, B: Bitboard>(
        &self,
        board: &'a Board<B>,
    ) -> impl Iterator<Item = &'a Stack<B>> {
        board.pieces.iter().flat_map(|pieces| self.kinds.iter().map(|&kind| pieces.stack(kind)))
    }
}

/// How near a kind with so many pieces is to dying out.
#[inline]
pub fn scarcity(pieces: u32) -> f32 {
    10.0 / (1.0 + pieces as f32).powi(2)
}

#[inline]
fn among_few(done: f32, left: u32) -> f32 {
    4.0 * done / (1 + left) as f32
}

/// A board before a move, ready to tell the effects of each.
pub struct Effects<'a, B> {
    scene: &'a Scene,
    board: &'a Board<B>,
    context: Context<'a>,
    /// For each route: the cells that its things would fall over, and the sum of their steps to go.
    ways: Vec<(B, i32)>,
}

impl<'a, B: Bitboard> Effects<'a, B> {
    pub fn on(scene: &'a Scene, board: &'a Board<B>, context: Context<'a>) -> Self {
        let way = |route: &Route| (route.way(board), steps_after(route, board, B::EMPTY));
        Self { scene, board, context, ways: scene.routes.iter().map(way).collect() }
    }

    /// Visits each legal swap and tap with the sum of its effects' `worths`. Returns what that cost.
    #[inline]
    pub fn appraise(&self, worths: &[f32], mut visit: impl FnMut(Opening, f32)) -> u64 {
        let (board, context, mut work) = (self.board, self.context, 0);
        let mut consider = |opening, board: &Board<B>, damage: &Damage<B>| {
            let mut worth = 0.0;
            self.list(board, damage, |effect, amount| worth += worths[effect] * amount);
            work += work_of_a_look(damage);
            visit(opening, worth);
        };
        board.preview_swaps(context, |swap, swapped, damage| {
            consider(Opening::Swap(swap), swapped, damage)
        });
        board.taps().for_each(|at| {
            consider(Opening::Tap(at), board, &board.damage_of(Opening::Tap(at), context))
        });
        work
    }

    /// Writes one move's effects over `amounts`. Returns what that cost.
    pub fn measure(&self, opening: Opening, amounts: &mut [f32]) -> u64 {
        let mut board = self.board.clone();
        if let Opening::Swap(swap) = opening {
            board.exchange(swap);
        }
        let damage = board.damage_of(opening, self.context);
        amounts.fill(0.0);
        amounts[0] = 1.0;
        self.list(&board, &damage, |effect, amount| amounts[effect] += amount);
        2 * work_of_a_look(&damage)
    }

    /// Gives `note` each effect's place and amount. If the move is a swap, `board` has it made already.
    #[inline(always)]
    fn list(&self, board: &Board<B>, damage: &Damage<B>, mut note: impl FnMut(usize, f32)) {
        let count = |cells: B| cells.count() as f32;
        note(TILES, count(damage.destroyed));
        let mut tiles = damage.destroyed & board.colored;
        while let Some(color) = tiles.first().and_then(|pos| board.color_at(pos)) {
            let alike = board.colors.holding(color.index(), tiles);
            note(OF_COLORS + usize::from(color.index()), count(alike));
            tiles = tiles - alike;
        }
        let Some(pieces) = &board.pieces else { return };
        for (first, codes, cells) in [
            (SPECIALS_MADE, &damage.made, damage.made.nonzero()),
            (SPECIALS_FIRED, &pieces.codes, damage.destroyed & pieces.specials()),
        ] {
            for &special in Special::ALL.iter().filter(|_| !cells.is_empty()) {
                note(first + special as usize, count(codes.holding(special.code(), cells)));
            }
        }

        let touched = damage.hurt | (damage.destroyed & pieces.masks.marks);
        for (first, &kind) in (OF_KINDS..).step_by(A_KIND).zip(&self.scene.kinds) {
            let stack = pieces.stack(kind);
            if stack.traits.coats {
                let coated = count(newly_coated(stack, board, damage));
                note(first + COATED, coated);
                note(first + AMONG_FEW, among_few(coated, (board.cells - stack.cells).count()));
            }
            let places = stack.cells | stack.hiding_places();
            if !places.meets(touched) {
                continue;
            }
            let hurt = damage.hurt_of(pieces, stack);
            let (hit, broken) = (stack.corners(hurt), stack.corners(stack.breaking(hurt)).count());
            note(first + UNCOVERED, count((damage.hurt & places) - hurt));
            let (hits, all) = (count(hit), stack.count());
            note(first + HIT, hits);
            note(first + AMONG_FEW, among_few(hits, all));
            if broken > 0 {
                note(first + BROKEN, broken as f32);
                note(first + THINNED, scarcity(all - broken) - scarcity(all));
            }
            if self.context.level.options.kinds[kind.index()].countdown > 0 {
                let left = |corner| stack.piece_at(corner).countdown.unwrap_or(u16::MAX);
                hit.for_each(|corner| note(COUNTDOWN, 1.0 / f32::from(left(corner).max(1))));
            }
        }
        let firsts = (OF_KINDS + A_KIND * self.scene.kinds.len()..).step_by(2);
        for ((first, route), &(way, steps)) in firsts.zip(&self.scene.routes).zip(&self.ways) {
            if way.meets(damage.cleared | damage.hurt)
                || route.things(board) != route.things(self.board)
            {
                note(first, (steps - steps_after(route, board, damage.cleared)) as f32);
                note(first + 1, count(way & damage.hurt));
            }
        }
        if damage.extras.as_ref().is_some_and(|extras| extras.combination.is_some()) {
            note(COMBINATION, 1.0);
        }
    }
}

/// The sum of the steps that a route's things have to go, once they have fallen into the cells that are `cleared`.
fn steps_after<B: Bitboard>(route: &Route, board: &Board<B>, cleared: B) -> i32 {
    let mut steps = 0;
    (route.things(board) - cleared).for_each(|pos| {
        let gaps = route.fall_from(pos).filter(|&ahead| cleared.contains(ahead)).count();
        steps += i32::from(route.steps(route.fall_from(pos).nth(gaps).unwrap_or(pos)));
    });
    steps
}

fn newly_coated<B: Bitboard>(stack: &Stack<B>, board: &Board<B>, damage: &Damage<B>) -> B {
    let mut coats = damage.extras.iter().flat_map(|extras| &extras.coats);
    let Some(&(_, mut reached)) = coats.find(|(kind, _)| *kind == stack.kind) else {
        return B::EMPTY;
    };
    if stack.traits.coats_from == CoatFrom::Touching {
        reached = reached & damage.destroyed;
        // Each round adds a cell, or is the last.
        while let grown = reached.with_neighbours() & damage.destroyed
            && grown != reached
        {
            reached = grown;
        }
    }
    reached - board.among_pieces(|pieces| pieces.masks.floors)
}
