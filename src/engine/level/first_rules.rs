//! The slips for which rules 1 refuses a level. They decide verdicts, and so never change.

use super::flaw::Flaw;
use super::goals::Goal;
use super::options::Options;
use crate::engine::action::Booster;
use crate::engine::board::Board;
use crate::engine::grid::Bitboard;
use crate::engine::pieces::KindId;

/// Checks a board that has not been dealt.
pub(super) fn check<B: Bitboard>(board: &Board<B>, options: &Options) -> Result<(), Flaw> {
    let leaving = board.among_pieces(|pieces| pieces.leaving());
    if !leaving.is_empty() {
        return Err(Flaw::DropOnExit(leaving.in_reading_order()));
    }
    for (index, &goal) in options.goals.iter().enumerate() {
        match goal {
            Goal::Pieces(kind, _) if board.cells_of(kind).is_empty() => {
                return Err(Flaw::NothingToCount(index));
            }
            Goal::Drops(_) if board.drops().is_empty() => return Err(Flaw::NothingToCount(index)),
            Goal::Color(color, count) if color.index() >= options.colors => {
                let scripted = options.refills.iter().filter(|&&refill| refill == color).count();
                let supply = board.tiles_of(color).count() + scripted as u32;
                // A tile that becomes a special counts again when that is destroyed.
                if supply < count && (supply == 0 || options.allowed.is_empty()) {
                    return Err(Flaw::TooFewTiles { goal: index, supply });
                }
            }
            _ => {}
        }
    }
    // A blast or a hammer can reach nearly anywhere, which is not cheap to rule out.
    if options.allowed.is_empty()
        && board.specials().is_empty()
        && options.boosters[Booster::Hammer] == 0
    {
        let in_reach = |kind, reach: B| match board.cells_of(kind) - reach {
            stuck if stuck.is_empty() => Ok(()),
            stuck => Err(Flaw::OutOfReach(kind, stuck.in_reading_order())),
        };
        let matchable = board.cells.in_a_line_of_three();
        in_reach(KindId::JELLY, matchable)?;
        if options.goals.contains(&Goal::Pieces(KindId::CRATE, None)) {
            in_reach(KindId::CRATE, matchable.with_neighbours())?;
        }
    }
    Ok(())
}
