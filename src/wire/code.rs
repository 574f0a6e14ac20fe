//! The stable name of every error, in the library and over HTTP.

use crate::engine::{Refusal, named};

named! {
    pub enum Code {
        MalformedJson = "malformed_json",
        Unauthorized = "unauthorized",
        Forbidden = "forbidden",
        GameNotFound = "game_not_found",
        LevelNotFound = "level_not_found",
        PassNotFound = "pass_not_found",
        NotFound = "not_found",
        MethodNotAllowed = "method_not_allowed",
        RequestTimeout = "request_timeout",
        StaleTurn = "stale_turn",
        GameOver = "game_over",
        OutOfMoves = "out_of_moves",
        NotOffline = "not_offline",
        NotStarted = "not_started",
        WrongNumber = "wrong_number",
        PassClosed = "pass_closed",
        LevelChanged = "level_changed",
        TooLarge = "too_large",
        InvalidRequest = "invalid_request",
        InvalidBoard = "invalid_board",
        WeakSeed = "weak_seed",
        BoardHasMatches = "board_has_matches",
        NoLegalSwap = "no_legal_swap",
        UnknownRules = "unknown_rules",
        IdempotencyMismatch = "idempotency_mismatch",
        OffBoard = "off_board",
        NotAdjacent = "not_adjacent",
        Hole = "hole",
        Immovable = "immovable",
        NoMatch = "no_match",
        NoBooster = "no_booster",
        NoPowerUp = "no_power_up",
        NoEffect = "no_effect",
        FalseClaim = "false_claim",
        OverAllowance = "over_allowance",
        RateLimited = "rate_limited",
        TooSoon = "too_soon",
        GameDamaged = "game_damaged",
        Internal = "internal",
        Overloaded = "overloaded",
        StorageUnavailable = "storage_unavailable",
        OutcomeUnknown = "outcome_unknown",
    }
}

impl From<Refusal> for Code {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::GameOver => Self::GameOver,
            Refusal::OutOfMoves => Self::OutOfMoves,
            Refusal::OffBoard { .. } => Self::OffBoard,
            Refusal::NotAdjacent => Self::NotAdjacent,
            Refusal::Hole(_) => Self::Hole,
            Refusal::Immovable(_) | Refusal::Walled => Self::Immovable,
            Refusal::NoMatch => Self::NoMatch,
            Refusal::NoBooster => Self::NoBooster,
            Refusal::NoPowerUp(_) => Self::NoPowerUp,
            Refusal::NoEffect => Self::NoEffect,
            Refusal::NoMoveLimit | Refusal::NeedsLaterRules => Self::InvalidRequest,
        }
    }
}

impl Refusal {
    /// The stable code that the HTTP API uses for this refusal, such as `no_match`.
    pub fn code(&self) -> &'static str {
        Code::from(*self).name()
    }
}
