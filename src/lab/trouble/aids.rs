//! What a continue or a booster would have made of a game.

use crate::engine::{
    self, Action, Boost, Booster, Pos, State, Status, Stream, Swap, Switch, WaitingFor,
};
use crate::game::view::View;
use crate::lab::bots::{Bot, Player, lesson_of};
use crate::wire::level::Level;
use crate::wire::moves::Move;

/// The moves that a continue gives in most match-3 games.
pub const CONTINUE_MOVES: u32 = 5;

pub fn boosters_of(level: &engine::Level) -> &'static [Booster] {
    if level.rules().has(Switch::MoreBoosters) { Booster::ALL } else { Booster::BY_RULES.0 }
}

/// How many more moves a lost game needed, if a continue gives enough. `known` are the moves that
/// were already played past the limit, for the chart.
pub fn moves_short(
    level: &Level,
    mut state: State,
    most_turns: u32,
    mut known: impl Iterator<Item = Move>,
    mut player: &mut Player,
) -> Option<u32> {
    if state.waiting_for != Some(WaitingFor::Moves) {
        return None;
    }
    let (rules, before) = (level.compiled(), state.work());
    (state.status, state.moves_left) = (Status::Playing, Some(CONTINUE_MOVES));
    let mut short = 0;
    while state.status == Status::Playing && state.turn < most_turns && !state.goals_met(rules) {
        // Pieces may give moves, so this is not the number that were played.
        short = short.max(CONTINUE_MOVES.saturating_sub(state.moves_left?) + 1);
        let played = known.next().or_else(|| player.choose(View { level, state: &state }));
        if played.is_none_or(|played| state.play(rules, &played.0, None).is_err()) {
            break;
        }
    }
    player.pay(state.work() - before);
    state.goals_met(rules).then_some(short)
}

/// Whether a game with one move left is won, if the booster is used first.
pub fn wins_with(
    booster: Booster,
    level: &Level,
    mut state: State,
    mut player: &mut Player,
) -> bool {
    let (rules, before) = (level.compiled(), state.work());
    state.boosters.get_or_insert_default()[booster] += 1;
    if let Some(boost) = best_use(booster, level, &state, player) {
        // A shuffle can fail on one stream, and not on another.
        let _ = state.play(rules, &boost, None);
    }
    while state.status == Status::Playing
        && let Some(played) = player.choose(View { level, state: &state })
    {
        state.play(rules, &played.0, None).expect("our bots' moves are legal");
    }
    player.pay(state.work() - before);
    state.goals_met(rules)
}

/// The use of a booster that comes nearest to a win on a made-up stream.
fn best_use(booster: Booster, level: &Level, state: &State, player: &mut Player) -> Option<Action> {
    let (lesson, level) = (lesson_of(level), level.compiled());
    let made_up = state.guess(level, Stream::new("aid"));
    let (mut best, mut spare) = (None::<(f32, Action)>, None);
    for action in uses(booster, state).into_iter().map(Action::Boost) {
        // A refusal changes nothing, so the same copy serves for the next try.
        let mut after = spare.take().unwrap_or_else(|| made_up.clone());
        if !player.can_afford(0) || after.play(level, &action, None).is_err() {
            spare = Some(after);
            continue;
        }
        player.pay(after.work() - made_up.work() + after.board.step_cost());
        let left = lesson.distance(level, &after);
        if best.as_ref().is_none_or(|(least, _)| left < *least) {
            best = Some((left, action));
        }
    }
    best.map(|(_, action)| action)
}

/// Every way to use a booster. The engine may refuse some.
fn uses(booster: Booster, state: &State) -> Vec<Boost> {
    let size = state.board.size();
    let cells = (0..size.rows.into())
        .flat_map(|row| (0..size.cols.into()).map(move |col| Pos::new(row, col)));
    let is_cell = |&at: &Pos| engine::on_board!(&state.board, board => engine::Bitboard::contains(&board.cells, at));
    let mut cells = Vec::from_iter(cells.filter(is_cell));
    match booster {
        Booster::Shuffle => vec![Boost::Shuffle],
        Booster::Hammer => cells.into_iter().map(Boost::Hammer).collect(),
        Booster::Row => {
            cells.dedup_by_key(|at| at.row);
            cells.into_iter().map(Boost::Row).collect()
        }
        Booster::Column => {
            cells.sort_by_key(|at| at.col);
            cells.dedup_by_key(|at| at.col);
            cells.into_iter().map(Boost::Column).collect()
        }
        Booster::FreeSwap => {
            let onward = |from: Pos| {
                [Pos::new(from.row, from.col + 1), Pos::new(from.row + 1, from.col)]
                    .map(|to| Boost::FreeSwap(Swap { from, to }))
            };
            cells.into_iter().flat_map(onward).collect()
        }
    }
}
