//! What the bindings share with the server, so that a device has one copy of each, and the same one.

use serde::{Deserialize, Serialize};

use crate::engine::{Action, EndReason};
use crate::{Error, Game, Level, Move, Pos, Verdict, wire};

// These are aliases, since an export would make them part of the library's documented surface.
pub type Claim = wire::claims::Claim;
pub type Goods = wire::goods::Goods;
pub type PieceJson = wire::board::PieceJson;
pub type Position = wire::position::Position;
pub type RecordedMove = wire::moves::RecordedMove;

pub fn parse<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T, Error> {
    wire::json::parse_loosely(json.as_bytes())
}

pub fn write(value: &impl Serialize) -> String {
    wire::json::write(value)
}

pub fn move_of(recorded: &RecordedMove) -> Result<Move, Error> {
    recorded.action().map(Move)
}

/// A move with its claims on the game that it has led to.
pub fn recorded(played: &Move, game: &Game) -> RecordedMove {
    let mut recorded = RecordedMove::from(played);
    (recorded.score, recorded.digest) = (Some(game.score() as i64), Some(game.digest.into()));
    recorded
}

/// Says which of a move's claims is false of the game that it has led to.
pub fn check_claims(recorded: &RecordedMove, game: &Game) -> Result<(), String> {
    recorded.claims().check(game.score(), game.digest).map_err(|(_, detail)| detail)
}

/// Nothing, unless the move is a grant.
pub fn goods_of(played: &Move) -> Option<Goods> {
    match &played.0 {
        Action::Grant(grant) => Some(Goods::of(grant)),
        _ => None,
    }
}

pub fn grant(goods: Goods, id: &str) -> Result<Move, Error> {
    goods.grant(id).map(Move)
}

/// The cells where tiles enter and where drops leave, whether the level lists them or has them by default.
pub fn spawners_and_exits(level: &Level) -> (Vec<Pos>, Vec<Pos>) {
    let flow = level.compiled().flow_or_columns();
    (flow.spawners().map(|(pos, _)| pos).collect(), flow.exits().collect())
}

/// Ends a game as the server has. A reason that this release does not know is taken for an expiry.
pub fn end(game: &mut Game, reason: &str) {
    game.end(EndReason::named(reason).unwrap_or(EndReason::Expired));
}

/// The `detail` of a verdict's `divergence`, and its `status`.
pub fn findings(verdict: &Verdict) -> (Option<&str>, Option<&'static str>) {
    (verdict.0.divergence.as_ref().map(|divergence| &*divergence.detail), verdict.0.status)
}
