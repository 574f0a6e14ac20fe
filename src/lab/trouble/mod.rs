//! Where a level goes wrong. Each game is watched as it is played again, and tried again from its last move.

mod aids;
mod touches;

use serde::Serialize;
use utoipa::ToSchema;

use self::aids::{CONTINUE_MOVES, boosters_of, moves_short, wins_with};
use self::touches::Touches;
use super::bots::Player;
use super::totals::Totals;
use crate::engine::{self, Bitboard, Goal, Pos, State, Status, on_board};
use crate::wire::level::Level;

/// Numbers of games. A list may be short, and its missing entries are then 0.
#[derive(Default)]
pub struct TroubleCounts {
    /// For each cell in reading order: the losses with something left on it, and the games that touched it.
    remains: Vec<u64>,
    touched: Vec<u64>,
    /// Losses that one more move would have won, and that took two, and so on.
    short_by: Vec<u64>,
    /// For each booster, the games that are won with it.
    wins_with: Vec<u64>,
}

impl TroubleCounts {
    /// Replays the game that `player` has played from `state`. `player` also chooses the moves after an aid.
    pub fn of_game(level: &Level, mut state: State, most_turns: u32, player: &mut Player) -> Self {
        let (rules, mut moves) = (level.compiled(), std::mem::take(&mut player.moves).into_iter());
        let (mut touches, mut last_chance) = (Touches::new(state.board.size()), None);
        state.continues_left = 1;
        while state.status == Status::Playing
            && let Some(played) = moves.next()
        {
            let is_last = state.moves_left == Some(1) && !state.goals_met(rules);
            last_chance = is_last.then(|| state.clone());
            state.play(rules, &played.0, Some(&mut touches)).expect("it was played before");
        }
        player.pay(state.work());
        let mut counts = Self { touched: touches.touched, ..Self::default() };
        if rules.options.goals.is_empty() {
            return counts;
        }

        let won = state.goals_met(rules);
        if !won {
            counts.remains = touches.counted_out;
            let cols = usize::from(state.board.size().cols);
            each_remnant(rules, &state, |at| {
                counts.remains[at.row as usize * cols + at.col as usize] = 1
            });
            let short = moves_short(level, state, most_turns, moves, player);
            counts.short_by = (1..=CONTINUE_MOVES).map(|by| (short == Some(by)).into()).collect();
        }
        // Boosters are tried last. They use up the player's dice, and a continue must be played just as
        // a higher limit would be.
        let wins = |&booster| match &last_chance {
            Some(state) => wins_with(booster, level, state.clone(), player),
            None => won,
        };
        counts.wins_with = boosters_of(rules).iter().map(wins).map(u64::from).collect();
        counts
    }

    pub fn merge(self, other: Self) -> Self {
        let add = |mut sum: Vec<u64>, more: Vec<u64>| {
            sum.resize(sum.len().max(more.len()), 0);
            sum.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
            sum
        };
        Self {
            remains: add(self.remains, other.remains),
            touched: add(self.touched, other.touched),
            short_by: add(self.short_by, other.short_by),
            wins_with: add(self.wins_with, other.wins_with),
        }
    }
}

/// Visits the cells that hold, or lack, what an unmet goal wants.
fn each_remnant(level: &engine::Level, state: &State, mut visit: impl FnMut(Pos)) {
    on_board!(&state.board, board => for goal in state.context(level).unmet_goals(board) {
        match goal {
            Goal::Pieces(kind, _) | Goal::Layers(kind, _) => board.cells_of(kind).for_each(&mut visit),
            Goal::Drops(_) => board.drops().for_each(&mut visit),
            Goal::Coat(kind) => board.uncoated(kind).for_each(&mut visit),
            Goal::Score(_) | Goal::Color(..) | Goal::Special(..) | Goal::Combination(..) => {}
        }
    })
}

/// Where a level goes wrong.
#[derive(Serialize, ToSchema)]
pub struct Trouble {
    /// Each but the holes, in reading order.
    pub cells: Vec<CellTrouble>,
    /// Empty unless the level has goals and a `move_limit`, as is `aids`.
    pub near_misses: Vec<NearMiss>,
    /// A continue, and each booster of the level's rules.
    pub aids: Vec<Aid>,
}

/// How one cell fared.
#[derive(Serialize, ToSchema)]
pub struct CellTrouble {
    /// From 0, at the top.
    pub row: u8,
    /// From 0, at the left.
    pub col: u8,
    /// The share of losses in which it held what a goal still wanted, or a countdown that ran out.
    pub remains_at_loss: f64,
    /// The share of games in which nothing on it was matched or hit.
    pub never_touched: f64,
}

/// The losses that were close.
#[derive(Serialize, ToSchema)]
pub struct NearMiss {
    /// From 1 to 5.
    pub moves: u32,
    /// The share of losses that so many more moves would have won.
    pub share: f64,
}

/// What one purchase is worth.
#[derive(Serialize, ToSchema)]
pub struct Aid {
    /// `continue`, for five more moves; or a booster, which is used just before the last move.
    pub aid: &'static str,
    /// With it.
    pub win_rate: f64,
    /// That, less the win rate without it.
    pub adds: f64,
}

impl Trouble {
    pub fn of(counts: &TroubleCounts, totals: &Totals, level: &engine::Level) -> Self {
        let Totals { games, wins, .. } = *totals;
        let of_games = |count: u64| count as f64 / games as f64;
        let of_losses = |count: u64| count as f64 / (games - wins).max(1) as f64;
        let at = |list: &[u64], index: usize| list.get(index).copied().unwrap_or(0);
        let size = level.start.size();
        let places = (0..size.rows).flat_map(|row| (0..size.cols).map(move |col| (row, col)));
        let is_cell = |&(_, (row, col)): &(usize, (u8, u8))| on_board!(&level.start, board => board.cells.contains(Pos::new(row.into(), col.into())));
        let cells = places.enumerate().filter(is_cell).map(|(index, (row, col))| CellTrouble {
            row,
            col,
            remains_at_loss: of_losses(at(&counts.remains, index)),
            never_touched: of_games(games - at(&counts.touched, index)),
        });
        let mut trouble =
            Self { cells: cells.collect(), near_misses: Vec::new(), aids: Vec::new() };
        if level.options.goals.is_empty() || level.options.move_limit.is_none() {
            return trouble;
        }

        let within = |moves: u32| counts.short_by.iter().take(moves as usize).sum::<u64>();
        let near_miss = |moves| NearMiss { moves, share: of_losses(within(moves)) };
        trouble.near_misses = (1..=CONTINUE_MOVES).map(near_miss).collect();
        let boosters = boosters_of(level).iter().zip(&counts.wins_with);
        trouble.aids = [("continue", wins + within(CONTINUE_MOVES))]
            .into_iter()
            .chain(boosters.map(|(booster, &wins)| (booster.name(), wins)))
            .map(|(aid, with)| Aid {
                aid,
                win_rate: of_games(with),
                adds: (with as f64 - wins as f64) / games as f64,
            })
            .collect();
        trouble
    }
}
