//! A game's result: all that a backend needs to settle it.

use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::engine::{Action, EndReason, Stock};
use crate::server::games::Replayed;
use crate::server::store::{Tags, Time};
use crate::verify::verdict::Granted;
use crate::wire::boosters::Boosters;
use crate::wire::goal::{Goal, GoalProgress};
use crate::wire::hash::Hash;
use crate::wire::json::given;
use crate::wire::moves::Move;

/// How a game ended. One that is `damaged` has only that and its `id`.
#[serde_with::skip_serializing_none]
#[derive(Default, Serialize, ToSchema)]
pub struct GameResult {
    #[schema(value_type = String, format = "uuid")]
    id: Uuid,
    reference: Option<String>,
    /// As in a game.
    #[schema(value_type = Option<std::collections::BTreeMap<String, String>>)]
    tags: Option<Tags>,
    /// If its level is from the catalogue.
    level_name: Option<String>,
    #[schema(value_type = Option<String>)]
    level_hash: Option<Hash>,
    /// As in a game. In an export, a game that has not ended is `playing` or `out_of_moves`.
    status: Option<&'static str>,
    /// As in a game.
    end_reason: Option<&'static str>,
    score: Option<u64>,
    /// If the level has any.
    stars: Option<u8>,
    /// How many turns it had, of any kind.
    turn: Option<u32>,
    /// Its swaps and taps.
    moves_played: Option<u32>,
    /// Only with a `move_limit`.
    moves_left: Option<u32>,
    /// As in a game.
    #[schema(value_type = Option<Vec<GoalProgress>>)]
    goals: Option<Vec<Goal>>,
    /// The sum of its grants, if it had any.
    granted: Option<Granted>,
    /// If it used any.
    boosters_used: Option<Boosters>,
    /// If it has any left, from its level or from grants.
    boosters_left: Option<Boosters>,
    /// True for a game whose player held the seed.
    offline: Option<bool>,
    /// As in a game.
    #[schema(value_type = Option<String>, format = "uuid")]
    pass: Option<Uuid>,
    /// As in a game.
    number: Option<u32>,
    #[schema(value_type = Option<String>, format = DateTime)]
    created_at: Option<Time>,
    #[schema(value_type = Option<String>, format = DateTime)]
    ended_at: Option<Time>,
    /// True for a game whose stored moves no longer replay.
    damaged: Option<bool>,
}

impl GameResult {
    pub fn of(Replayed { stored, live, .. }: &Replayed<'_>) -> Self {
        let (id, game, details) = (stored.head.id, &live.game, &live.details);
        let moves = stored.moves.iter().filter(|_| live.is_aided());
        let actions: Vec<_> =
            moves.filter_map(|it| Some(Move::from_json(&it.json).ok()?.0)).collect();
        let mut used = Stock::default();
        for action in &actions {
            if let Action::Boost(boost) = action {
                used[boost.booster()] += 1;
            }
        }
        Self {
            id,
            reference: details.reference.clone(),
            tags: live.tags(),
            level_name: live.level_name(),
            level_hash: Some(game.level.raw_hash()),
            status: Some(game.status().name()),
            end_reason: game.state.end_reason.map(EndReason::name),
            score: Some(game.score()),
            stars: game.view().stars(),
            turn: Some(game.turn()),
            moves_played: Some(game.state.moves()),
            moves_left: game.moves_left(),
            goals: given(Some(game.goals())),
            granted: Granted::of(actions.iter()),
            boosters_used: Boosters::unless_empty(used),
            boosters_left: game.state.boosters.and_then(Boosters::unless_empty),
            offline: details.offline.then_some(true),
            pass: live.pass(id),
            number: details.number,
            created_at: Some(details.created_at),
            ended_at: stored.head.ending.map(|ending| ending.at),
            damaged: None,
        }
    }

    pub fn damaged(id: Uuid) -> Self {
        Self { id, damaged: Some(true), ..Self::default() }
    }
}
