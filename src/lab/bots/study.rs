//! Learning a level from trial games (policy iteration with linear models).
//!
//! A bot plays a round of games by what it knows so far, with some moves at random. For each goal, one regression
//! then fits the moves that were still needed to the facts of each position. A second fits the moves that each move
//! saved, by that estimate, to the move's effects. The next round is played by the new fit.
//!
//! The games have their own seeds and no move limit, so a lesson depends on neither a run's seed nor the limit.

use super::bot::{move_of, play_freely};
use super::effects::Effects;
use super::least_squares::{Doubt, LeastSquares, dot};
use super::lesson::{GoalLesson, Lesson};
use super::survey::{MOST_MOVES, Survey};
use crate::engine::{self, Bitboard, Board, Context, Opening, State, Status, Stream, on_board};
use crate::wire::level::Level;

/// What a study may cost, in cells stepped: a quarter of what a server lets one game cost.
const MOST_WORK: u64 = 1 << 27;
const ROUNDS: u32 = 4;
const GAMES_A_ROUND: u32 = 40;
/// How many times as much a round's moves count as those of the round before, which played worse.
const LATER_ROUNDS: f32 = 1.5;
/// One move in so many is played at random, to show what the others would have done.
const RANDOM_MOVES: u32 = 10;

/// How much each later move counts against the one before it.
const DISCOUNT: f32 = 0.95;
/// The share of a move's cost that does not fall with what is left of the goal.
const FIXED_COST: f32 = 0.6;
/// What a game that ends early costs, in moves.
pub const LOSS: f32 = 45.0;
/// A game that is given up after so many moves with no gain was lost when they began. Each of them costs this much more.
const STALL: (usize, f32) = (28, 3.0);

/// For the two regressions: how far what really followed a move is trusted, against the next position's estimate.
const TRUST_FOR_COSTS: f32 = 0.6;
const TRUST_FOR_WORTHS: f32 = 0.3;
/// The costs are fitted to returns that depend on them, so they are fitted this many times.
const PASSES: u32 = 3;
/// The positions of one game are much alike, so their evidence is doubted more than that of its moves.
const DOUBT_OF_COSTS: Doubt = Doubt { strength: 5.0, small: 0.1 };
const DOUBT_OF_WORTHS: Doubt = Doubt { strength: 2.0, small: 0.03 };

/// What the bots know of a level. The first call studies it.
#[inline]
pub fn lesson_of(level: &Level) -> &Lesson {
    level.memo(|| study(level.compiled()))
}

fn study(level: &engine::Level) -> Lesson {
    let mut lesson = Lesson::untaught(level);
    if level.options.goals.is_empty() {
        return lesson;
    }
    let (costs, worths) = (Survey::first_costs(&lesson.scene), lesson.aimless.clone());
    let goals = State::deal(level, "study").goals(level).into_iter();
    let goal =
        |(_, at_first)| GoalLesson { at_first, costs: costs.clone(), worths: worths.clone() };
    lesson.goals = goals.map(goal).collect();
    let logs = lesson.goals.iter().map(Log::new).collect();
    let mut study = Study { level, lesson, logs, dice: Stream::new("study/dice"), weight: 1.0 };
    for round in 0..ROUNDS {
        let most_work = MOST_WORK * u64::from(round + 1) / u64::from(ROUNDS);
        for game in 0..GAMES_A_ROUND {
            if study.lesson.work < most_work {
                study.play(&format!("study/{round}/{game}"), most_work);
            }
        }
        study.logs.iter().zip(&mut study.lesson.goals).for_each(|(log, goal)| log.teach(goal));
        study.weight *= LATER_ROUNDS;
    }
    study.lesson
}

struct Study<'a> {
    level: &'a engine::Level,
    lesson: Lesson,
    /// One for each goal.
    logs: Vec<Log>,
    dice: Stream,
    /// How much this round's moves count.
    weight: f32,
}

impl Study<'_> {
    fn play(&mut self, seed: &str, most_work: u64) {
        let (level, mut state) = (self.level, State::deal(self.level, seed));
        let mut goals = state.goals(level);
        while state.status == Status::Playing
            && state.turn < MOST_MOVES
            && (state.turn == 0 || !state.goals_met(level))
            && self.lesson.work + state.work() < most_work
        {
            let Some(opening) = self.choose(&state) else { break };
            on_board!(&state.board, board => self.note(board, state.context(level), opening));
            let played = move_of(opening, &mut self.dice).expect("it is a swap or a tap");
            let earned = play_freely(&mut state, level, &played);
            let before = std::mem::replace(&mut goals, state.goals(level));
            for (index, log) in self.logs.iter_mut().enumerate().filter(|&(at, _)| before[at].1 > 0)
            {
                let (goal, left) = (&self.lesson.goals[index], goals[index].1);
                let cost = FIXED_COST + (1.0 - FIXED_COST) * goal.share(left);
                log.steps.push(Step {
                    cost: cost - earned as f32,
                    weight: self.weight,
                    beyond: match state.status {
                        _ if left == 0 => 0.0,
                        Status::Playing => cost / (1.0 - DISCOUNT),
                        _ => LOSS,
                    },
                    is_last: left == 0,
                    gains: left < before[index].1,
                });
            }
        }
        self.logs.iter_mut().for_each(|log| log.end_game(state.status == Status::Playing));
        self.lesson.work += state.work();
    }

    fn choose(&mut self, state: &State) -> Option<Opening> {
        if self.dice.draw(RANDOM_MOVES) > 0 {
            let (best, work) = self.lesson.best(self.level, state, &mut self.dice);
            self.lesson.work += work;
            return best;
        }
        let swaps = state.board.legal_swaps().into_iter().map(Opening::Swap);
        let all = Vec::from_iter(swaps.chain(state.taps().into_iter().map(Opening::Tap)));
        all.get(self.dice.draw(all.len().max(1) as u32) as usize).copied()
    }

    /// Logs the position and the move, for each goal that is unmet.
    fn note<B: Bitboard>(&mut self, board: &Board<B>, context: Context<'_>, opening: Opening) {
        let Lesson { scene, aimless, goals, work } = &mut self.lesson;
        let (survey, mut effects) = (Survey::of(scene, board, context), vec![0.0; aimless.len()]);
        *work += Effects::on(scene, board, context).measure(opening, &mut effects);
        let logs = self.logs.iter_mut().zip(&*goals).zip(context.goals(board));
        for ((log, goal), (_, left)) in logs.filter(|(_, (_, left))| *left > 0) {
            let starts = (log.facts.len(), log.effects.len());
            log.facts.extend(survey.facts(left, goal.share(left)));
            log.effects.extend(&effects);
            scene.idle_effects(board, left).for_each(|idle| log.effects[starts.1 + idle] = 0.0);
            log.of_costs.add(&log.facts[starts.0..], self.weight);
            log.of_worths.add(&log.effects[starts.1..], self.weight);
            // The charge also bounds the logs' memory.
            *work += 16 * (goal.costs.len() + goal.worths.len()) as u64;
        }
    }
}

/// The moves that were played while one goal was unmet.
struct Log {
    steps: Vec<Step>,
    /// For each step in turn, the facts of its position, and the effects of its move.
    facts: Vec<f32>,
    effects: Vec<f32>,
    of_costs: LeastSquares,
    of_worths: LeastSquares,
}

struct Step {
    /// About 1, less the moves that it earned. It is lower the less of the goal is left, so that a game that is never
    /// won still teaches.
    cost: f32,
    weight: f32,
    /// The cost of all that follows, if no more is played for the goal.
    beyond: f32,
    is_last: bool,
    /// Whether less of the goal is left after it.
    gains: bool,
}

impl Log {
    fn new(goal: &GoalLesson) -> Self {
        Self {
            steps: Vec::new(),
            facts: Vec::new(),
            effects: Vec::new(),
            of_costs: LeastSquares::new(goal.costs.clone()),
            of_worths: LeastSquares::new(goal.worths.clone()),
        }
    }

    /// Charging for a stall makes the bots careful, since a lost game is much worse than a slow one.
    fn end_game(&mut self, is_given_up: bool) {
        let idle = self.steps.iter().rev().take_while(|step| !(step.gains || step.is_last)).count();
        if is_given_up && idle >= STALL.0 {
            for step in self.steps.iter_mut().rev().take(idle) {
                (step.cost, step.beyond) =
                    (step.cost + STALL.1, step.beyond + STALL.1 / (1.0 - DISCOUNT));
            }
        }
        self.steps.last_mut().into_iter().for_each(|last| last.is_last = true);
    }

    fn teach(&self, goal: &mut GoalLesson) {
        let facts = self.facts.chunks_exact(goal.costs.len());
        let estimates =
            |costs: &[f32]| Vec::from_iter(facts.clone().map(|facts| dot(costs, facts)));
        for _ in 0..PASSES {
            let returns = self.returns(&estimates(&goal.costs), TRUST_FOR_COSTS);
            let samples = facts.clone().zip(&self.steps).zip(returns);
            goal.costs = self
                .of_costs
                .solve(samples.map(|((row, step), cost)| (row, step.weight, cost)), DOUBT_OF_COSTS);
        }
        let before = estimates(&goal.costs);
        let saved = before
            .iter()
            .zip(self.returns(&before, TRUST_FOR_WORTHS))
            .map(|(before, after)| before - after);
        let samples = self.effects.chunks_exact(goal.worths.len()).zip(&self.steps).zip(saved);
        goal.worths = self
            .of_worths
            .solve(samples.map(|((row, step), saved)| (row, step.weight, saved)), DOUBT_OF_WORTHS);
    }

    /// What was still to pay at each step (its λ-return). What really followed counts for `trust`, and the estimate
    /// of the next position for the rest, which takes out much of the luck.
    fn returns(&self, estimates: &[f32], trust: f32) -> Vec<f32> {
        let (mut returns, mut next) = (vec![0.0; estimates.len()], 0.0);
        for (index, step) in self.steps.iter().enumerate().rev() {
            returns[index] = step.cost + DISCOUNT * if step.is_last { step.beyond } else { next };
            next = trust * returns[index] + (1.0 - trust) * estimates[index];
        }
        returns
    }
}
