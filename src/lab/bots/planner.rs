//! The bot that tries its best moves on made-up streams, and plays each on for a few greedy moves.

use super::bot::{Bot, move_of, play_freely};
use super::greedy::GreedyBot;
use super::guess::Guess;
use super::study::{LOSS, lesson_of};
use crate::engine::{State, Status, Stream};
use crate::game::view::View;
use crate::wire::moves::Move;

/// How many moves are tried, and on how many streams at first. Both were chosen on the example levels.
const CANDIDATES: usize = 8;
const FIRST_STREAMS: u32 = 2;
/// A few streams are mostly luck, so what the greedy bot thinks of a move counts for as much as this many.
const STREAMS_FOR_A_GLANCE: f32 = 4.0;
/// The moves in one try, with the candidate. A depth of 4 won no more games, and one of 2 won fewer.
const DEPTH: u32 = 3;
/// What a game that ends early costs, where there is no goal left to play for.
const LOSS_IN_POINTS: f32 = 10_000.0;
/// What one choice may cost, in cells stepped. A server cannot pause within a choice.
const WORK_A_MOVE: u64 = 1 << 23;

#[derive(Clone)]
pub struct Planner {
    /// Plays the moves that follow a candidate.
    follower: GreedyBot,
    work_of_tries: u64,
}

struct Candidate {
    played: Move,
    /// How badly the move turned out, in moves to go, summed over the streams so far.
    cost: f32,
}

impl Planner {
    pub fn new(seed: &str) -> Self {
        Self { follower: GreedyBot::new(seed), work_of_tries: 0 }
    }

    /// What its choices have cost, in cells stepped.
    pub fn work(&self) -> u64 {
        self.follower.work + self.work_of_tries
    }

    /// Each round tries the candidates on the same new streams, and keeps the better half.
    pub fn choose(&mut self, guess: &Guess<'_>, dice: &mut Stream) -> Option<Move> {
        let (game, most_work) = (guess.view(), self.work() + WORK_A_MOVE);
        let mut candidates = self.candidates(game, dice);
        let mut streams = FIRST_STREAMS;
        'rounds: while candidates.len() > 1 {
            for _ in 0..streams {
                let (stream, mut costs) = (dice.branch(), Vec::new());
                for Candidate { played, .. } in &candidates {
                    if self.work() > most_work {
                        break 'rounds;
                    }
                    costs.push(self.try_out(played, game, stream.clone()));
                }
                candidates.iter_mut().zip(costs).for_each(|(one, cost)| one.cost += cost);
            }
            candidates.sort_by(|a, b| a.cost.total_cmp(&b.cost));
            candidates.truncate(candidates.len() / 2);
            streams *= 2;
        }
        candidates.into_iter().min_by(|a, b| a.cost.total_cmp(&b.cost)).map(|best| best.played)
    }

    /// The moves that the greedy bot likes best, best first.
    fn candidates(&mut self, game: View<'_>, dice: &mut Stream) -> Vec<Candidate> {
        let mut moves = Vec::new();
        // Dice settle ties, or it would favour one side of the board.
        let note = |opening, worth| moves.push((opening, (worth, dice.draw(1 << 16))));
        self.work_of_tries +=
            lesson_of(game.level).appraise(game.level.compiled(), game.state, note);
        moves.sort_by(|(_, a), (_, b)| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        let best = moves.into_iter().take(CANDIDATES);
        let candidate = |(opening, (worth, _)): (_, (f32, _))| {
            Some(Candidate { played: move_of(opening, dice)?, cost: -STREAMS_FOR_A_GLANCE * worth })
        };
        best.filter_map(candidate).collect()
    }

    /// How badly the move turns out on this stream.
    fn try_out(&mut self, first: &Move, game: View<'_>, stream: Stream) -> f32 {
        let level = game.level.compiled();
        let mut state = game.state.guess(level, stream);
        let plays_for_points = level.options.goals.is_empty() || state.goals_met(level);
        let is_done = |state: &State| !plays_for_points && state.goals_met(level);
        let (mut next, mut played, mut earned) = (Some(first.clone()), 0, 0);
        while let Some(one) = next.take() {
            (played, earned) = (played + 1, earned + play_freely(&mut state, level, &one));
            if state.status == Status::Playing && played < DEPTH && !is_done(&state) {
                next = self.follower.choose(View { state: &state, ..game });
            }
        }
        self.work_of_tries += state.work() - game.state.work() + state.board.step_cost();
        let is_undone =
            plays_for_points && !level.options.goals.is_empty() && !state.goals_met(level);
        let is_lost = f32::from(state.status != Status::Playing || is_undone);
        if plays_for_points {
            LOSS_IN_POINTS * is_lost - (state.score() - game.state.score()) as f32
        } else if is_done(&state) {
            played as f32 - earned as f32
        } else {
            let distance = lesson_of(game.level).distance(level, &state);
            DEPTH as f32 - earned as f32 + distance + LOSS * is_lost
        }
    }
}
