//! Advice on a level that is valid. Later releases may add advice, so no stored game or record meets it.

mod means;
mod stars;

use std::fmt;

use serde::Serialize;

use self::means::Means;
use super::reach::Ways;
use super::route::Route;
use crate::engine::{
    self, Bitboard, Board, Effect, Goal, Kind, KindId, Pos, Slot, Tile, Trigger, on_board,
};
use crate::wire::level::Level;
use crate::wire::{Error, Reason};

/// Something in a level that is probably not what its designer meant. `lint` has an example.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
#[non_exhaustive]
pub struct Advice {
    /// Stable, for programs, such as `unreachable_cell`. The list may grow.
    pub code: &'static str,
    /// The level's field that it is about.
    pub field: String,
    /// The first cell that it is about, if there is one.
    #[schema(value_type = Option<crate::wire::position::Position>)]
    pub at: Option<Pos>,
    /// For people.
    pub detail: String,
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.field, self.detail)
    }
}

/// Looks for what would spoil a level. It plays only a few quick games, to see what a game can score.
///
/// ```
/// let level = match3::Level::from_json(r#"{"gravity": "stop", "spawners": [{"row": 0, "col": 0}]}"#)?;
/// let advice = &match3::lint(&level)[0];
/// assert_eq!((advice.code, advice.at), ("unreachable_cell", Some(match3::Pos::new(0, 1))));
/// # Ok::<(), match3::Error>(())
/// ```
pub fn lint(level: &Level) -> Vec<Advice> {
    let mut advice = lint_unplayed(level);
    advice.extend(stars::advice_on(level.compiled()));
    advice
}

/// The advice that takes no game to find.
pub(super) fn lint_unplayed(level: &Level) -> Vec<Advice> {
    let level = level.compiled();
    on_board!(&level.start, board => {
        let mut linter = Linter { board, level, ways: Ways::of(board, level), advice: Vec::new() };
        linter.check_cells();
        linter.check_drops();
        linter.check_dead_ends();
        linter.check_goals();
        linter.check_sources();
        linter.check_unused();
        linter.advice
    })
}

/// Refuses a level with a goal that cannot be met, or is met at the start. It is for where a level comes in.
pub fn check_goals(level: &Level) -> Result<(), Error> {
    let level = level.compiled();
    let advice = on_board!(&level.start, board => {
        let mut linter = Linter { board, level, ways: Ways::of(board, level), advice: Vec::new() };
        linter.check_goals();
        linter.advice
    });
    let Some(Advice { code, field, detail, .. }) = advice.into_iter().next() else { return Ok(()) };
    let reason =
        if code == "goal_met_at_start" { Reason::NothingToCount } else { Reason::OutOfReach };
    Err(reason.of_field(&field, detail))
}

/// For each goal, the most that a game can have of what it counts.
pub(super) fn supplies(level: &Level) -> Vec<u32> {
    let level = level.compiled();
    on_board!(&level.start, board => {
        let means = Means::of(board, level, &Ways::of(board, level));
        level.options.goals.iter().map(|&goal| means.supply(goal)).collect()
    })
}

struct Linter<'a, B> {
    board: &'a Board<B>,
    level: &'a engine::Level,
    ways: Ways<'a, B>,
    advice: Vec<Advice>,
}

impl<B: Bitboard> Linter<'_, B> {
    fn advise(&mut self, code: &'static str, field: impl Into<String>, detail: impl Into<String>) {
        self.advice.push(Advice { code, field: field.into(), at: None, detail: detail.into() });
    }

    fn advise_on(&mut self, cells: B, code: &'static str, field: &str, detail: &str) {
        let Some(at) = cells.first() else { return };
        let others = if cells.count() > 1 {
            format!(" and {} more", cells.count() - 1)
        } else {
            String::new()
        };
        self.advice.push(Advice {
            code,
            field: field.into(),
            at: Some(at),
            detail: format!("{at}{others}: {detail}"),
        });
    }

    fn check_cells(&mut self) {
        let (board, level) = (self.board, self.level);
        let fed =
            self.ways.carried_from(B::of(self.ways.spawners().into_iter().map(|(pos, _)| pos)));
        let detail = "no new tile can get there, so once cleared it stays empty";
        let growing = KindId::all()
            .zip(&*level.options.kinds)
            .filter(|(_, kind)| kind.reacts_on(Trigger::Empty));
        let growing = growing.fold(B::EMPTY, |cells, (id, _)| cells | board.cells_of(id));
        let fed = fed | self.ways.carried_from(growing);
        self.advise_on(board.cells - fed - self.ways.closed, "unreachable_cell", "shape", detail);

        let scattered = |slot: Slot| {
            let rooms = level.scattered.iter().filter(|it| it.slot == slot).map(|it| it.room);
            B::of(rooms.flat_map(Bitboard::in_refill_order))
        };
        let floors = board.among_pieces(|pieces| pieces.masks.floors) | scattered(Slot::Floor);
        for stack in board
            .pieces
            .iter()
            .flat_map(|pieces| &pieces.stacks)
            .filter(|stack| stack.traits.slot == Slot::Buried)
        {
            let bare = stack.corners(stack.cells - stack.whole(floors));
            self.advise_on(
                bare,
                "nothing_buries_it",
                &field_of(stack.kind),
                "it has no floor on it, so the first step collects it",
            );
        }
        if let Some(flow) = level.flow.as_ref().filter(|flow| !flow.has_conveyors()) {
            let empty = board.empty() - level.undealt(board);
            let loose =
                board.cells - empty - board.among_pieces(|pieces| pieces.having(|it| it.fixes()));
            let mut filled = B::of(flow.spawners().map(|(pos, _)| pos));
            empty.for_each(|pos| {
                filled.flip_if(
                    pos,
                    !filled.contains(pos) && flow.before(pos).any(|from| loose.contains(from)),
                )
            });
            self.advise_on(
                filled & empty,
                "not_at_rest",
                "shape",
                "it starts empty, and the first step fills it, whatever the move",
            );
        }
    }

    fn check_drops(&mut self) {
        let (board, tables) = (self.board, &self.level.options.tables);
        let exits = board.among_pieces(|pieces| pieces.exits) - self.ways.closed;
        let detail = "the drop starts on an exit, so the first step collects it";
        self.advise_on(
            board.among_pieces(|pieces| pieces.leaving()),
            "drop_on_exit",
            "drops",
            detail,
        );

        let gives_drops = |table: u8| {
            tables[usize::from(table)].entries.iter().any(|entry| entry.tile == Tile::Drop)
        };
        let spawners =
            self.ways.spawners().into_iter().filter(|(_, table)| table.is_some_and(gives_drops));
        for (starts, field) in
            [(board.drops(), "drops"), (B::of(spawners.map(|(pos, _)| pos)), "spawners")]
        {
            let astray = starts
                .in_reading_order()
                .into_iter()
                .filter(|&pos| !self.ways.carried_from(B::only(pos)).meets(exits));
            let (mut never, mut by_swaps, mut hopeless) = (B::EMPTY, B::EMPTY, B::EMPTY);
            for pos in astray {
                let reached = if hopeless.contains(pos) {
                    hopeless
                } else {
                    self.ways.moved_from(B::only(pos))
                };
                if reached.meets(exits) {
                    by_swaps.set(pos, true);
                } else {
                    (never, hopeless) = (never | B::only(pos), hopeless | reached);
                }
            }
            self.advise_on(
                never,
                "drop_cannot_leave",
                field,
                "a drop from there can never reach an exit",
            );
            self.advise_on(
                by_swaps,
                "drop_needs_swaps",
                field,
                "a drop from there reaches an exit only if it is swapped into another lane",
            );
        }
    }

    fn check_dead_ends(&mut self) {
        let (board, tables) = (self.board, &self.level.options.tables);
        for route in Route::all(board, self.level) {
            let goal = route.kind.map_or(Goal::Drops(None), |kind| Goal::Pieces(kind, None));
            let gives = |table: u8| {
                tables[usize::from(table)].entries.iter().any(|it| goal.is_brought_by(it))
            };
            let spawners =
                self.ways.spawners().into_iter().filter(|(_, table)| table.is_some_and(gives));
            let starts = route.things(board) | B::of(spawners.map(|(pos, _)| pos));
            let dead = B::of(board.size.positions().filter(|&pos| route.is_dead_end(pos)));
            let field = route.kind.map_or("drops".into(), field_of);
            let detail = "what must reach an exit can fall in here, and never get out";
            let reached = route.carried_from(starts - dead) & dead;
            self.advise_on(reached - self.ways.closed, "drop_dead_end", &field, detail);
        }
    }

    fn check_sources(&mut self) {
        let (level, means) = (self.level, Means::of(self.board, self.level, &self.ways));
        for (index, &goal) in level.options.goals.iter().enumerate() {
            if let Some(detail) = means.fragile_source_of(goal) {
                self.advise("source_can_be_wiped_out", format!("goals[{index}]"), detail);
            }
        }
    }

    fn check_goals(&mut self) {
        let means = Means::of(self.board, self.level, &self.ways);
        let faults = self
            .level
            .options
            .goals
            .iter()
            .enumerate()
            .filter_map(|(index, &goal)| Some((index, means.fault_in(goal)?)));
        for (index, (code, detail)) in Vec::from_iter(faults) {
            self.advise(code, format!("goals[{index}]"), detail);
        }
    }

    fn check_unused(&mut self) {
        let options = &self.level.options;
        let spawners = self.ways.spawners();
        let reactions = || options.kinds.iter().flat_map(|kind| &kind.reactions);
        for index in 0..options.tables.len() as u8 {
            if !reactions().any(|it| matches!(it.effect, Effect::Draw(table) if table == index))
                && !spawners.iter().any(|&(_, table)| table == Some(index))
                && !options.deals.iter().any(|&(table, _)| table == index)
            {
                self.advise(
                    "unused",
                    format!("tables[{index}]"),
                    "no spawner, deal or reaction uses it; name it in one, or call it \"default\"",
                );
            }
        }
        for kind in KindId::all()
            .take(options.kinds.len())
            .skip(Kind::BUILT_IN.len())
            .filter(|&kind| !self.level.can_have(kind))
        {
            self.advise("unused", field_of(kind), "nothing puts it on the board");
        }
        if options.continues > 0 && options.move_limit.is_none() && !self.level.plan.has_countdowns
        {
            self.advise("unused", "continues", "a game with no move limit never runs out of moves");
        }
        if options.end_bonus.is_some() && (options.goals.is_empty() || options.play_to_limit) {
            self.advise(
                "unused",
                "end_bonus",
                "it comes with a win that ends the game, which needs goals and no play_to_limit",
            );
        }
    }
}

fn field_of(kind: KindId) -> String {
    format!("pieces[{}]", kind.declared().unwrap_or(0))
}
