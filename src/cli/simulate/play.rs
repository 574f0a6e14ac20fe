//! Playing games, and adding up what happened.

use std::collections::BTreeMap;

use crate::engine::bots::{Bot, Strategy};
use crate::engine::{Action, EndReason, Level, State, Status};

/// Counts only, which add up to the same in any order, and so on any number of threads.
#[derive(Default)]
pub struct Totals {
    pub games: u64,
    pub wins: u64,
    /// Within the level's own limit.
    pub turns: u64,
    /// Played past the limit, for the chart alone.
    pub extra_turns: u64,
    pub steps: u64,
    pub shuffles: u64,
    pub dead_ends: u64,
    /// Each of these maps a value to the number of games that had it.
    pub scores: BTreeMap<u64, u64>,
    pub stars: BTreeMap<u64, u64>,
    pub goals_missed: BTreeMap<u64, u64>,
    pub moves_to_win: BTreeMap<u64, u64>,
}

/// How far past its limit a game is played, to show what a higher limit would give.
pub fn chart_limit(move_limit: u32) -> u32 {
    move_limit + move_limit.div_ceil(2)
}

impl Totals {
    /// Plays game `number`, with no booster and no continue.
    pub fn play(&mut self, level: &Level, strategy: Strategy, seed: &str, number: u32) {
        let mut state = State::deal(level, &format!("{seed}/game/{number}"));
        let mut bot = Bot::new(strategy, &format!("{seed}/bot/{number}"));
        // The limit is kept here instead. Bots never look at it, so they play the same under any.
        let limit = state.moves_left.take();
        let mut won_at = None;
        let mut play_until = |state: &mut State, turn: u32, stop_at_goals: bool| {
            let mut shuffles = 0;
            while state.status == Status::Playing
                && state.turn < turn
                && !(stop_at_goals && won_at.is_some())
            {
                let swap = bot.choose(state, level).expect("a game in play has a legal swap");
                let outcome = state
                    .play(level, &Action::Swap(swap), &mut ())
                    .expect("the bot plays legal swaps");
                shuffles += u64::from(outcome.shuffled);
                if won_at.is_none() && state.goals_met(level) {
                    won_at = Some(state.turn);
                }
            }
            shuffles
        };

        self.shuffles += play_until(&mut state, limit.unwrap_or(u32::MAX), false);
        self.count_end(&state, level);
        if let Some(limit) = limit.filter(|_| !level.options.goals.is_empty()) {
            let turn = state.turn;
            play_until(&mut state, chart_limit(limit), true);
            self.extra_turns += u64::from(state.turn - turn);
        }
        if let Some(turn) = won_at {
            *self.moves_to_win.entry(turn.into()).or_default() += 1;
        }
    }

    fn count_end(&mut self, state: &State, level: &Level) {
        self.games += 1;
        self.wins += u64::from(state.goals_met(level));
        self.turns += u64::from(state.turn);
        self.steps += u64::from(state.steps);
        self.dead_ends += u64::from(state.end_reason == Some(EndReason::NoMoves));
        *self.scores.entry(state.score()).or_default() += 1;
        *self.stars.entry(state.stars(level) as u64).or_default() += 1;
        for (index, &goal) in (0..).zip(&level.options.goals) {
            *self.goals_missed.entry(index).or_default() += u64::from(state.remaining(goal) > 0);
        }
    }

    pub fn merge(mut self, other: Self) -> Self {
        let Self {
            games,
            wins,
            turns,
            extra_turns,
            steps,
            shuffles,
            dead_ends,
            scores,
            stars,
            goals_missed,
            moves_to_win,
        } = other;
        self.games += games;
        self.wins += wins;
        self.turns += turns;
        self.extra_turns += extra_turns;
        self.steps += steps;
        self.shuffles += shuffles;
        self.dead_ends += dead_ends;
        let maps = [
            (&mut self.scores, scores),
            (&mut self.stars, stars),
            (&mut self.goals_missed, goals_missed),
            (&mut self.moves_to_win, moves_to_win),
        ];
        for (sum, more) in maps {
            more.into_iter().for_each(|(value, games)| *sum.entry(value).or_default() += games);
        }
        self
    }
}
