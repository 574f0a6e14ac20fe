//! The bot that tries its best moves on made-up streams, and plays each on for a few greedy moves.

use super::bot::{Bot, move_of};
use super::distance::Distance;
use super::greedy::{GreedyBot, appraised};
use super::guess::Guess;
use crate::engine::{State, Status, Stream};
use crate::game::view::View;
use crate::wire::moves::Move;

/// How many moves are tried, and on how many streams at first. Both were chosen on the example levels.
const CANDIDATES: usize = 8;
const FIRST_STREAMS: u32 = 2;
/// The moves in one try, with the candidate. A depth of 4 won no more games, and one of 2 won fewer.
const DEPTH: u32 = 3;
/// On the scale of `Distance`: what each move sooner is worth in a win, and what a countdown that runs out costs.
const SOONER: f64 = 0.05;
const LOSS: f64 = 1.0;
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
    /// How badly the move turned out, summed over the streams so far.
    cost: f64,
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
        let distance = Distance::new(game.level.compiled(), game.state);
        let mut candidates = self.candidates(game, dice);
        let mut streams = FIRST_STREAMS;
        'rounds: while candidates.len() > 1 {
            for _ in 0..streams {
                let (stream, mut costs) = (dice.branch(), Vec::new());
                for Candidate { played, .. } in &candidates {
                    if self.work() > most_work {
                        break 'rounds;
                    }
                    costs.push(self.try_out(played, game, stream.clone(), &distance));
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
        let (mut moves, work) = appraised(game);
        self.work_of_tries += work;
        // Dice settle ties, or it would favour one side of the board.
        moves.sort_by_cached_key(|&(_, worth)| (!worth, dice.draw(1 << 16)));
        let best = moves.into_iter().take(CANDIDATES);
        best.filter_map(|(opening, _)| move_of(opening, dice))
            .map(|played| Candidate { played, cost: 0.0 })
            .collect()
    }

    /// How badly the move turns out on this stream.
    fn try_out(
        &mut self,
        first: &Move,
        game: View<'_>,
        stream: Stream,
        distance: &Distance,
    ) -> f64 {
        let level = game.level.compiled();
        let mut state = game.state.guess(level, stream);
        let plays_for_points = level.options.goals.is_empty() || state.goals_met(level);
        let is_done = |state: &State| !plays_for_points && state.goals_met(level);
        let (mut next, mut spare) = (Some(first.clone()), DEPTH);
        while let Some(played) = next.take() {
            spare -= 1;
            if state.play(level, &played.0, None).is_ok()
                && state.status == Status::Playing
                && spare > 0
                && !is_done(&state)
            {
                next = self.follower.choose(View { state: &state, ..game });
            }
        }
        self.work_of_tries += state.work() - game.state.work() + state.board.step_cost();
        if plays_for_points {
            -((state.score() - game.state.score()) as f64)
        } else if is_done(&state) {
            -SOONER * f64::from(spare + 1)
        } else {
            distance.of(level, &state) + LOSS * f64::from(state.status == Status::Lost)
        }
    }
}
