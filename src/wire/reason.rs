//! Why a level is refused, for programs. A [`Code`](super::Code) says less: it decides an answer's status.

use crate::engine::named;

named! {
    pub enum Reason {
        Malformed = "malformed",
        UnknownField = "unknown_field",
        UnknownName = "unknown_name",
        WrongType = "wrong_type",
        Required = "required",
        OutOfRange = "out_of_range",
        TooMany = "too_many",
        NoMeaning = "no_meaning",
        Contradiction = "contradiction",
        Duplicate = "duplicate",
        BadName = "bad_name",
        NeedsLaterRules = "needs_later_rules",
        BadGrid = "bad_grid",
        WrongSize = "wrong_size",
        OffBoard = "off_board",
        Hole = "hole",
        Occupied = "occupied",
        NotAdjacent = "not_adjacent",
        CannotMove = "cannot_move",
        NoRoom = "no_room",
        Circle = "circle",
        TooLong = "too_long",
        FixedMatch = "fixed_match",
        ForcedMatch = "forced_match",
        NoLegalSwap = "no_legal_swap",
        DropOnExit = "drop_on_exit",
        NothingToCount = "nothing_to_count",
        TooFewTiles = "too_few_tiles",
        OutOfReach = "out_of_reach",
    }
}
