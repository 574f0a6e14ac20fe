//! Playing games, and adding up what happened.

use std::collections::BTreeMap;

use super::bots::Bot;
use crate::engine::{self, EndReason, State, Status, Switch, WaitingFor};
use crate::game::view::View;
use crate::wire::level::Level;

/// What happened in some games. It holds only counts, so the order of the games does not matter.
#[derive(Default)]
pub struct Totals {
    pub games: u64,
    pub wins: u64,
    /// The turns within the level's own limit.
    pub turns: u64,
    /// The turns played past the limit, for the chart alone.
    pub extra_turns: u64,
    pub steps: u64,
    pub shuffles: u64,
    pub dead_ends: u64,
    pub countdowns: u64,
    /// Each of these maps a value to the number of games that had it.
    pub scores: BTreeMap<u64, u64>,
    pub winning_scores: BTreeMap<u64, u64>,
    /// Of the games that ended as `lost`.
    losing_scores: BTreeMap<u64, u64>,
    pub stars: BTreeMap<u64, u64>,
    pub goals_missed: BTreeMap<u64, u64>,
    /// The least `move_limit` under which the game is won. Pieces may give more moves than that.
    pub moves_to_win: BTreeMap<u64, u64>,
}

/// How far past its limit a game is played, to show what a higher limit would give.
pub fn chart_limit(move_limit: u32) -> u32 {
    move_limit + move_limit.div_ceil(2)
}

impl Totals {
    /// Plays one game and counts it. Returns its last state.
    pub fn play(
        &mut self,
        level: &Level,
        mut state: State,
        most_turns: u32,
        mut bot: impl Bot,
    ) -> State {
        let (rules, limit) = (level.compiled(), state.moves_left);
        // With a continue left, the game waits at its limit, and can be played on for the chart.
        state.continues_left = 1;
        let (mut won_at, mut needed) = (None, 0);
        let mut play_on = |state: &mut State, limit: Option<u32>, stop_at_goals: bool| {
            let mut shuffles = 0;
            while state.status == Status::Playing
                && state.turn < most_turns
                && !(stop_at_goals && won_at.is_some())
            {
                let spent = limit.zip(state.moves_left).map(|(all, left)| all.saturating_sub(left));
                needed = needed.max(spent.unwrap_or(state.moves()) + 1);
                let played = bot.choose(View { level, state });
                let Some(Ok(outcome)) =
                    played.as_ref().map(|played| state.play(rules, &played.0, None))
                else {
                    break;
                };
                shuffles += u64::from(outcome.shuffled);
                let may_be_met = state.status == Status::Won || rules.options.play_to_limit;
                if won_at.is_none() && may_be_met && state.goals_met(rules) {
                    won_at = Some(needed);
                }
            }
            shuffles
        };

        self.shuffles += play_on(&mut state, limit, false);
        let waited_for = state.waiting_for;
        let reason = match waited_for {
            Some(WaitingFor::Countdown) => EndReason::Countdown,
            Some(WaitingFor::Board) => EndReason::NoMoves,
            _ => EndReason::MoveLimit,
        };
        state.end(rules, reason);
        self.count_end(&state, rules);
        if let Some(limit) = limit
            && waited_for == Some(WaitingFor::Moves)
            && !rules.options.goals.is_empty()
        {
            let turn = state.turn;
            (state.status, state.moves_left) = (Status::Playing, Some(chart_limit(limit) - limit));
            play_on(&mut state, Some(chart_limit(limit)), true);
            self.extra_turns += u64::from(state.turn - turn);
        }
        if let Some(moves) = won_at {
            *self.moves_to_win.entry(moves.into()).or_default() += 1;
        }
        state
    }

    pub fn win_rate(&self) -> f64 {
        self.wins as f64 / self.games as f64
    }

    /// How many games a limit of `moves` would have won.
    pub fn wins_within(&self, moves: u32) -> u64 {
        self.moves_to_win.range(..=u64::from(moves)).map(|(_, games)| games).sum()
    }

    /// Counts the stars by the thresholds of a level that differs in nothing else.
    pub fn count_stars_again(&mut self, level: &engine::Level) {
        let thresholds = &level.options.stars;
        let follow_the_result = level.rules().has(Switch::StarsFollowTheResult);
        self.stars.clear();
        for (score, &games) in &self.scores {
            let among = |scores: &BTreeMap<u64, u64>| {
                scores.get(score).copied().filter(|_| follow_the_result).unwrap_or(0)
            };
            let (won, lost) = (among(&self.winning_scores), among(&self.losing_scores));
            let reached = thresholds.partition_point(|threshold| threshold <= score);
            let of_a_win = reached.max(1).min(thresholds.len());
            for (stars, games) in [(of_a_win, won), (0, lost), (reached, games - won - lost)] {
                *self.stars.entry(stars as u64).or_default() += games;
            }
        }
    }

    fn count_end(&mut self, state: &State, level: &engine::Level) {
        self.games += 1;
        if state.goals_met(level) {
            self.wins += 1;
            *self.winning_scores.entry(state.score()).or_default() += 1;
        } else if state.status == Status::Lost {
            *self.losing_scores.entry(state.score()).or_default() += 1;
        }
        self.turns += u64::from(state.turn);
        self.steps += u64::from(state.steps);
        self.dead_ends += u64::from(state.end_reason == Some(EndReason::NoMoves));
        self.countdowns += u64::from(state.end_reason == Some(EndReason::Countdown));
        *self.scores.entry(state.score()).or_default() += 1;
        *self.stars.entry(state.stars(level) as u64).or_default() += 1;
        for (index, (_, remaining)) in (0..).zip(state.goals(level)) {
            *self.goals_missed.entry(index).or_default() += u64::from(remaining > 0);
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
            countdowns,
            scores,
            winning_scores,
            losing_scores,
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
        self.countdowns += countdowns;
        let maps = [
            (&mut self.scores, scores),
            (&mut self.winning_scores, winning_scores),
            (&mut self.losing_scores, losing_scores),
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
