//! What a designer is told of a level that the engine refuses.

use crate::engine::{Flaw, Goal, KindId, Options, Tangle, Unplayable};
use crate::wire::board::LAYER_FIELDS;
use crate::wire::goal::GoalJson;
use crate::wire::{Code, Error, Reason};

pub fn explain(flaw: Flaw, options: &Options) -> Error {
    let colors = options.colors;
    let in_shape =
        |code, reason, detail: &str| Error::new(code, detail).because(reason).in_field("shape");
    let in_goal =
        |index, reason: Reason, detail: String| reason.of_field(&format!("goals[{index}]"), detail);
    let flow_field = |by_portal| if by_portal { "portals" } else { "directions" };
    match flaw {
        Flaw::Tangled(Tangle::Circle { at, by_portal, cells }) => {
            let turn = if by_portal { "portal" } else { "direction" };
            let detail = format!("tiles would flow in a circle; change the {turn} at {at}");
            Reason::Circle.of_cells(cells, detail).in_field(flow_field(by_portal))
        }
        Flaw::Tangled(Tangle::TooLong { at, most }) => {
            let detail = format!(
                "a tile from {at} could travel over more than {most} cells; end its lane sooner"
            );
            let field = flow_field(options.course.directions.is_empty());
            Reason::TooLong.of_cells([at], detail).in_field(field)
        }
        Flaw::Unplayable(Unplayable::FixedMatch(cells)) => {
            let detail =
                format!("the fixed tiles already make a match at {}; change one of them", cells[0]);
            in_shape(Code::BoardHasMatches, Reason::FixedMatch, &detail).on(cells)
        }
        Flaw::Unplayable(Unplayable::ForcedMatch) => {
            let detail = format!(
                "no way was found to deal the other cells from {colors} colours without a match; fix fewer tiles, or add a colour"
            );
            in_shape(Code::BoardHasMatches, Reason::ForcedMatch, &detail)
        }
        Flaw::Unplayable(Unplayable::NoSwap) => in_shape(
            Code::NoLegalSwap,
            Reason::NoLegalSwap,
            "no board with a legal swap was found; it needs three cells in a line, and a tile that can be swapped in to match them",
        ),
        Flaw::NoRoom(kind) => {
            let detail = "there is no room for all that chance is to place; lower the count, or give them more cells";
            Reason::NoRoom.of_cells([], detail).in_field(&format!("{}.at", field_of(kind)))
        }
        Flaw::CoverOnNothing(kind, cells) => {
            let is_mark = options.kinds[kind.index()].traits.is_mark;
            let needs = if is_mark { "no tile to break with" } else { "nothing to cover" };
            let detail = format!("on {} it has {needs}; remove it there", cells[0]);
            Reason::Contradiction.of_cells(cells, detail).in_field(&field_of(kind))
        }
        Flaw::DropOnExit(cells) => {
            let detail = format!(
                "{} is the lowest cell of its column, where drops leave; start it higher",
                cells[0]
            );
            Reason::DropOnExit.of_cells(cells, detail).in_field("drops")
        }
        Flaw::NothingToCount(index) => {
            let field = GoalJson::of(options.goals[index], &options.kinds).kind.name();
            let detail = format!("the level has no {field} to count; add some, or remove the goal");
            in_goal(index, Reason::NothingToCount, detail)
        }
        Flaw::TooFewTiles { goal, supply } => {
            let Goal::Color(color, count) = options.goals[goal] else {
                unreachable!("only a colour has tiles")
            };
            let detail = format!(
                "{} is not among the {colors} colours dealt, and the level has {supply} such tiles of its own, not {count}; add a colour, or choose another",
                color.letter()
            );
            in_goal(goal, Reason::TooFewTiles, detail)
        }
        Flaw::OutOfReach(kind, cells) => {
            let detail = format!(
                "no match can reach {}; remove it there, allow specials, or give a hammer",
                cells[0]
            );
            Reason::OutOfReach.of_cells(cells, detail).in_field(&field_of(kind))
        }
    }
}

fn field_of(kind: KindId) -> String {
    kind.declared().map_or_else(|| LAYER_FIELDS[kind.index()].into(), |at| format!("pieces[{at}]"))
}
