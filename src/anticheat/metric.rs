//! The ways to say what a move earned. Cheating pays only if it makes moves lucky by one of them.

use crate::engine::{Goal, Level, State, on_board};

/// Small enough that points only settle ties.
const A_POINT_IN_A_TIE: f64 = 1e-9;

#[derive(Clone, Copy, PartialEq)]
pub enum Metric {
    Points,
    /// The things that the goals still need, such as tiles and layers. Fewer is better.
    Goals,
    GoalsThenPoints,
    /// The same, but each goal weighs as much as any other, whatever its count.
    ShareOfGoals,
}

/// The metrics that suit one level.
pub struct Metrics {
    pub list: Vec<Metric>,
    /// What remained of each goal at the deal.
    goals_at_first: Vec<f64>,
}

/// How a game stands, by each of [`Metrics::list`].
pub type Standings = [f64; 4];
/// Indexes into [`Standings`]. `GOALS` is valid only if [`Metrics::has_goals`].
pub const POINTS: usize = 0;
pub const GOALS: usize = 1;

impl Metrics {
    pub fn new(level: &Level, dealt: &State) -> Self {
        use Metric::*;
        let goals = dealt.goals(level);
        let mut list = vec![Points];
        if goals.iter().any(|(goal, _)| !matches!(goal, Goal::Score(_))) {
            list.extend([Goals, GoalsThenPoints]);
            list.extend((goals.len() > 1).then_some(ShareOfGoals));
        }
        let goals_at_first = goals.iter().map(|&(_, remaining)| remaining.max(1) as f64).collect();
        Self { list, goals_at_first }
    }

    pub fn has_goals(&self) -> bool {
        self.list.contains(&Metric::Goals)
    }

    /// What the goals still need: as a number of things, and as the sum of each goal's share.
    pub fn remaining(&self, level: &Level, state: &State) -> (f64, f64) {
        let (mut things, mut shares) = (0.0, 0.0);
        on_board!(&state.board, board => {
            for ((goal, left), at_first) in state.context(level).goals(board).zip(&self.goals_at_first) {
                things += if matches!(goal, Goal::Score(_)) { 0.0 } else { left as f64 };
                shares += left as f64 / at_first;
            }
        });
        (things, shares)
    }

    /// `points` are those of the moves that are being measured.
    pub fn measure(&self, level: &Level, state: &State, points: u64) -> Standings {
        let (points, (things, shares)) = (points as f64, self.remaining(level, state));
        let mut standings = Standings::default();
        for (standing, metric) in standings.iter_mut().zip(&self.list) {
            *standing = match metric {
                Metric::Points => points,
                Metric::Goals => -things,
                Metric::GoalsThenPoints => points * A_POINT_IN_A_TIE - things,
                Metric::ShareOfGoals => points * A_POINT_IN_A_TIE - shares,
            };
        }
        standings
    }
}
