//! What one record says about its player's skill.

use crate::anticheat::Meta;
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
/// A game that has not ended is a loss, since most are games that a loser left. So is a game that ran
/// out of moves before its first grant: only losers buy a continue, so leaving those games out would
/// raise every win rate.
pub fn is_win(record: &Record, meta: &Meta, was_won: bool) -> Result<bool, LeftOut> {
    let options = &record.level().compiled().options;
    let kinds = record.moves().iter().map(Move::kind);
    let unaided = kinds.clone().take_while(|&kind| kind != MoveKind::Grant);
    let spent = unaided.filter(|kind| matches!(kind, MoveKind::Swap | MoveKind::Tap)).count();
    if meta.is_void {
        Err(LeftOut::Void)
    } else if options.goals.is_empty() {
        Err(LeftOut::NoGoals)
    } else if kinds.clone().all(|kind| kind == MoveKind::Grant) {
        Err(LeftOut::Unplayed)
    } else if kinds.clone().all(|kind| kind != MoveKind::Grant) {
        Ok(was_won)
    } else if options.move_limit == Some(spent as u32) {
        Ok(false)
    } else {
        Err(LeftOut::Aided)
    }
}
