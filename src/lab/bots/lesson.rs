//! What the bots have learnt of one level: how far a position is from each goal, and what brings each nearer.

use super::effects::{Effects, Scene};
use super::survey::Survey;
use crate::engine::{Bitboard, Board, Context, Level, Opening, State, Stream, on_board};

/// A goal's weight is the moves that it still needs. These stand in for that: for a goal that is met but can come undone,
/// as one with no count can, and for the only unmet goal, which needs no estimate.
const KEEPING_IT_MET: f32 = 1.0;
const ALONE: f32 = 6.0;

pub struct Lesson {
    pub scene: Scene,
    /// The effects' worths while no goal is unmet.
    pub aimless: Vec<f32>,
    /// In the level's order.
    pub goals: Vec<GoalLesson>,
    /// What it cost to learn, in cells stepped.
    pub work: u64,
}

pub struct GoalLesson {
    /// What remains of the goal at a deal.
    pub at_first: u64,
    /// How many moves each fact of a [`Survey`] puts the goal off.
    pub costs: Vec<f32>,
    /// How many moves each of a move's [`Effects`] saves.
    pub worths: Vec<f32>,
}

impl GoalLesson {
    /// What is `left`, as a share of what there was at first. Pieces that spread can take it over 1.
    pub fn share(&self, left: u64) -> f32 {
        (left as f32 / self.at_first.max(1) as f32).min(3.0)
    }

    /// About how many moves the goal still needs.
    fn moves_to_go(&self, survey: &Survey<'_>, left: u64) -> f32 {
        let facts = survey.facts(left, self.share(left));
        let moves: f32 = facts.zip(&self.costs).map(|(fact, cost)| fact * cost).sum();
        // This keeps the order of any two estimates, and makes each positive.
        (moves + (moves * moves + 4.0).sqrt()) / 2.0
    }
}

impl Lesson {
    /// What is known with no game played. It has no eye for goals.
    pub fn untaught(level: &Level) -> Self {
        let scene = Scene::of(level);
        Self { aimless: scene.first_worths(), scene, goals: Vec::new(), work: 0 }
    }

    /// Visits each legal swap and tap with its worth. Returns what that cost.
    #[inline]
    pub fn appraise(&self, level: &Level, state: &State, visit: impl FnMut(Opening, f32)) -> u64 {
        let context = state.context(level);
        on_board!(&state.board, board => {
            Effects::on(&self.scene, board, context).appraise(&self.worths(board, context), visit)
        })
    }

    /// The move that is worth most, and what it cost to find. Dice settle ties.
    pub fn best(&self, level: &Level, state: &State, dice: &mut Stream) -> (Option<Opening>, u64) {
        let (mut best, mut most, mut ties) = (None, f32::MIN, 0);
        let work = self.appraise(level, state, |opening, worth| {
            if worth > most {
                (best, most, ties) = (Some(opening), worth, 1);
            } else if worth == most {
                ties += 1;
                if dice.draw(ties) == 0 {
                    best = Some(opening);
                }
            }
        });
        (best, work)
    }

    /// What each effect is worth here, in moves. A goal counts for more the further off it is.
    pub fn worths<B: Bitboard>(&self, board: &Board<B>, context: Context<'_>) -> Vec<f32> {
        let goals = Vec::from_iter(self.goals.iter().zip(context.goals(board)));
        let unmet = goals.iter().filter(|(_, (_, left))| *left > 0).count();
        let survey = (unmet > 1).then(|| Survey::of(&self.scene, board, context));
        let mut worths =
            if unmet == 0 { self.aimless.clone() } else { vec![0.0; self.aimless.len()] };
        let mut squares = f32::from(unmet == 0);
        for (lesson, (goal, left)) in goals {
            let weight = match &survey {
                _ if left == 0 && goal.count().is_some() => continue,
                _ if left == 0 => KEEPING_IT_MET,
                Some(survey) => lesson.moves_to_go(survey, left),
                None => ALONE,
            };
            worths.iter_mut().zip(&lesson.worths).for_each(|(sum, worth)| *sum += weight * worth);
            squares += weight * weight;
            for idle in self.scene.idle_effects(board, left) {
                worths[idle] -= weight * lesson.worths[idle];
            }
        }
        let scale = squares.sqrt().recip();
        worths.iter_mut().for_each(|worth| *worth *= scale);
        worths
    }

    /// About how many moves a win still needs. Goals are worked at together, so the furthest counts most.
    pub fn distance(&self, level: &Level, state: &State) -> f32 {
        on_board!(&state.board, board => {
            let context = state.context(level);
            let (survey, unmet) = (Survey::of(&self.scene, board, context), self.unmet(board, context));
            unmet.map(|(goal, left)| goal.moves_to_go(&survey, left).powi(2)).sum::<f32>().sqrt()
        })
    }

    fn unmet<'a, B: Bitboard>(
        &'a self,
        board: &'a Board<B>,
        context: Context<'a>,
    ) -> impl Iterator<Item = (&'a GoalLesson, u64)> {
        self.goals
            .iter()
            .zip(context.goals(board).map(|(_, left)| left))
            .filter(|&(_, left)| left > 0)
    }
}
