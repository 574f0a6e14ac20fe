//! What a designer is told of a level that the engine refuses.

use crate::engine::{Flaw, Goal, Options, Tangle, Unplayable};
use crate::wire::board::LAYER_FIELDS;
use crate::wire::goal::GoalJson;
use crate::wire::{Code, Error};

pub fn explain(flaw: Flaw, options: &Options) -> Error {
    let colors = options.colors;
    let in_shape = |code, detail: String| Error::new(code, detail).in_field("shape");
    let in_goal = |index, detail: String| Error::request(&format!("goals[{index}]"), detail);
    match flaw {
        Flaw::Tangled(tangle) => {
            let by_portal = match tangle {
                Tangle::Circle { by_portal, .. } => by_portal,
                Tangle::TooLong { .. } => options.course.directions.is_empty(),
            };
            Error::board(if by_portal { "portals" } else { "directions" }, tangle.to_string())
        }
        Flaw::Unplayable(Unplayable::FixedMatch(pos)) => {
            in_shape(Code::BoardHasMatches, format!("the fixed tiles already make a match at {pos}; change one of them"))
        }
        Flaw::Unplayable(Unplayable::ForcedMatch) => in_shape(
            Code::BoardHasMatches,
            format!("no way was found to fill the # cells from {colors} colours without a match; fix fewer tiles, or raise colors"),
        ),
        Flaw::Unplayable(Unplayable::NoSwap) => in_shape(
            Code::NoLegalSwap,
            "no board with a legal swap was found; it needs three cells in a line, and a tile that can be swapped in to match them".into(),
        ),
        Flaw::DropOnExit(pos) => {
            Error::board("drops", format!("{pos} is the lowest cell of its column, where drops leave; start it higher"))
        }
        Flaw::NothingToCount(index) => {
            let field = GoalJson::of(options.goals[index], &options.kinds).kind.name();
            in_goal(index, format!("the level has no {field} to count; add some, or remove the goal"))
        }
        Flaw::TooFewTiles { goal, supply } => {
            let Goal::Color(color, count) = options.goals[goal] else { unreachable!("only a colour has tiles") };
            let letter = color.letter();
            in_goal(goal, format!("{letter} is not among the {colors} colours dealt, and the level has {supply} such tiles of its own, not {count}; raise colors, or choose another"))
        }
        Flaw::OutOfReach(kind, pos) => Error::board(
            LAYER_FIELDS[kind.index()],
            format!("no match can reach {pos}, and the level has no specials or hammers; write 0 there"),
        ),
    }
}
