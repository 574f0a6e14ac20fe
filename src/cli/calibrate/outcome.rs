//! What one record says about its player's skill.

use crate::anticheat::Meta;
use crate::engine::{State, Status};
use crate::verify::record::Record;
use crate::wire::moves::{Move, MoveKind};

/// Why a valid game is not used.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum LeftOut {
    Void,
    NoGoals,
    Unplayed,
    Aided,
    OverLimit,
}

impl LeftOut {
    /// Completes "games that were left out".
    pub fn reason(self) -> &'static str {
        match self {
            Self::Void => "for being void",
            Self::NoGoals => "for having no goals",
            Self::Unplayed => "for having no swap, tap or boost",
            Self::Aided => "for being aided by a grant",
            Self::OverLimit => {
                "since at most 50 levels and 2 million pairs of a player and a level are used"
            }
        }
    }
}

/// Whether a game is a win or a loss. `was_won` is what its verdict says.
///
/// A game that has not ended is a loss, since most are games that a loser left. So is a game that was
/// out of moves before its first grant: only losers buy a continue, so leaving those games out would
/// raise every win rate.
pub fn is_win(record: &Record, meta: &Meta, was_won: bool) -> Result<bool, LeftOut> {
    let options = &record.level().compiled().options;
    let kinds = record.moves().iter().map(Move::kind);
    if meta.is_void {
        Err(LeftOut::Void)
    } else if options.goals.is_empty() {
        Err(LeftOut::NoGoals)
    } else if kinds.clone().all(|kind| kind == MoveKind::Grant) {
        Err(LeftOut::Unplayed)
    } else if kinds.clone().all(|kind| kind != MoveKind::Grant) {
        Ok(was_won)
    } else if waited_for_its_first_grant(record) {
        Ok(false)
    } else {
        Err(LeftOut::Aided)
    }
}

/// Only a replay can tell, since pieces may give moves, and a countdown or a dead board stops a game too.
fn waited_for_its_first_grant(record: &Record) -> bool {
    let level = record.level().compiled();
    record.seed().is_some_and(|seed| {
        let mut state = State::deal_from(level, seed, record.deal());
        let mut unaided = record.moves().iter().take_while(|one| one.kind() != MoveKind::Grant);
        unaided.all(|played| state.play(level, &played.0, None).is_ok())
            && state.status == Status::OutOfMoves
    })
}
