//! What will never count, kept until the app has shown it.

use match3::internal::device::RecordedMove;

use crate::json::{object, write};

/// Beyond this, reports are joined to the last, so that nothing goes unreported.
const MAX_REPORTS: usize = 100;
/// As many as one game can have.
const MAX_MOVES_A_REPORT: usize = 10_000;

object! {
    pub struct Report requiring "code moves" {
        pub code: String,
        pub moves: Vec<RecordedMove>,
        /// In a saga: the game, and its level's name.
        pub id: Option<String>,
        pub level: Option<String>,
        /// How many games are lost whole.
        pub games: Option<u32>,
        /// What could not be read.
        pub text: Option<String>,
    }
}

impl Report {
    pub fn new(code: &str, moves: Vec<RecordedMove>) -> Self {
        Self { code: code.into(), moves, ..Self::default() }
    }

    pub fn add_to(mut self, reports: &mut Vec<Self>) {
        if reports.len() >= MAX_REPORTS
            && let Some(mut last) = reports.pop()
        {
            last.moves.append(&mut self.moves);
            self.moves = last.moves.split_off(last.moves.len().saturating_sub(MAX_MOVES_A_REPORT));
            let games = last.games.unwrap_or(0).saturating_add(self.games.unwrap_or(0));
            self.games = (games > 0).then_some(games);
        }
        reports.push(self);
    }
}

/// Another tab may have added reports since the app saw them.
pub fn acknowledge(reports: &mut Vec<Report>, seen: &[Report]) {
    let seen: Vec<_> = seen.iter().map(write).collect();
    reports.retain(|report| !seen.contains(&write(report)));
}
