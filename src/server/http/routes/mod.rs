//! Every route, with who may call it and how it can refuse.

mod analyze;
mod create;
mod creating;
mod fields;
mod flow;
mod games;
mod levels;
mod moves;
mod offline;
mod passes;
mod records;
mod replays;
pub mod service;
mod simulations;
mod trial;
mod variations;

use std::sync::LazyLock;

use axum::routing::get;
use utoipa_axum::routes;

use super::access::Rule;
use super::assets;
use super::problem::Code::{self, *};
use super::route_table::{RouteTable, Routes};

/// The refusals of a level that cannot be played.
const LEVEL: &[Code] = &[InvalidBoard, BoardHasMatches, NoLegalSwap, UnknownRules];
/// The refusals of any move that names a cell.
const MOVE: &[Code] = &[GameOver, OutOfMoves, OffBoard, Hole, Immovable, OutcomeUnknown];
/// What a move that is sent by itself adds to those.
const ONLINE: &[Code] = &[StaleTurn, NotStarted, TooSoon];
/// What a batch of offline moves adds, since it may hold every kind of move, and a pass may pay for it.
const BATCH: &[Code] = &[
    NotOffline,
    PassNotFound,
    OverAllowance,
    FalseClaim,
    NotAdjacent,
    NoMatch,
    NoBooster,
    NoPowerUp,
    NoEffect,
];
/// The refusals of a page of a list.
const PAGE: &[Code] = &[InvalidRequest, StorageUnavailable];

/// Whether a path is answered past the cap on connections.
pub fn is_probe(path: &str) -> bool {
    static TABLE: LazyLock<RouteTable> = LazyLock::new(|| all().into_parts().1);
    TABLE.at(path).any(|entry| entry.rule.is_probe())
}

pub fn all() -> Routes {
    Routes::new()
        .operation(
            routes!(create::create_game),
            Rule::Create,
            &[
                LEVEL,
                MOVE,
                BATCH,
                &[
                    WrongNumber,
                    PassClosed,
                    LevelNotFound,
                    WeakSeed,
                    IdempotencyMismatch,
                    GameDamaged,
                    StorageUnavailable,
                ],
            ],
        )
        .operation(routes!(games::start_game), Rule::Play, &[&[GameOver, OutcomeUnknown]])
        .operation(routes!(games::get_game), Rule::Read, &[&[NotStarted]])
        .operation(routes!(games::get_hints), Rule::Read, &[&[NotStarted]])
        .operation(
            routes!(games::finish_game),
            Rule::Play,
            &[&[StaleTurn, NotStarted, GameOver, OutcomeUnknown]],
        )
        .operation(routes!(games::delete_game), Rule::Manage, &[&[OutcomeUnknown]])
        .operation(
            routes!(games::erase_games),
            Rule::Administer,
            &[&[StorageUnavailable, OutcomeUnknown]],
        )
        .operation(routes!(games::issue_token), Rule::Administer, &[])
        .operation(routes!(moves::swap), Rule::Play, &[MOVE, ONLINE, &[NotAdjacent, NoMatch]])
        .operation(routes!(moves::tap), Rule::Play, &[MOVE, ONLINE, &[NoPowerUp]])
        .operation(
            routes!(moves::boost),
            Rule::Play,
            &[MOVE, ONLINE, &[NotAdjacent, NoBooster, NoEffect]],
        )
        .operation(
            routes!(moves::grant),
            Rule::Manage,
            &[&[GameOver, NotStarted, IdempotencyMismatch, NoEffect, OutcomeUnknown]],
        )
        .operation(routes!(offline::send_moves), Rule::Play, &[MOVE, BATCH, &[StaleTurn]])
        .operation(routes!(moves::list_turns), Rule::Read, &[&[InvalidRequest, NotStarted]])
        .operation(
            routes!(passes::create_pass),
            Rule::Administer,
            &[&[IdempotencyMismatch, StorageUnavailable, OutcomeUnknown]],
        )
        .operation(
            routes!(passes::get_pass),
            Rule::ReadPass,
            &[&[PassNotFound, StorageUnavailable]],
        )
        .operation(
            routes!(passes::close_pass),
            Rule::Administer,
            &[&[PassNotFound, StorageUnavailable, OutcomeUnknown]],
        )
        .operation(routes!(analyze::analyze), Rule::Check, &[&[InvalidBoard]])
        .operation(routes!(records::get_record), Rule::Read, &[&[InvalidRequest, NotStarted]])
        .operation(routes!(records::list_records), Rule::List, &[PAGE])
        .operation(routes!(records::list_results), Rule::List, &[PAGE])
        .operation(routes!(records::list_games), Rule::List, &[PAGE])
        .operation(routes!(records::export_records), Rule::List, &[PAGE])
        .operation(routes!(records::export_results), Rule::List, &[PAGE])
        .operation(routes!(records::get_order), Rule::List, &[PAGE, &[GameDamaged]])
        .operation(routes!(flow::flow), Rule::Check, &[&[InvalidBoard, UnknownRules]])
        .operation(routes!(replays::replay), Rule::Check, &[LEVEL])
        .operation(routes!(replays::replay_batch), Rule::Check, &[])
        .operation(
            routes!(levels::put_level),
            Rule::Publish,
            &[LEVEL, &[LevelChanged, OutcomeUnknown]],
        )
        .operation(
            routes!(levels::list_levels),
            Rule::ListLevels,
            &[PAGE, &[PassNotFound, GameDamaged]],
        )
        .operation(routes!(levels::get_level), Rule::Browse, &[&[LevelNotFound, GameDamaged]])
        .operation(
            routes!(levels::delete_level),
            Rule::Manage,
            &[&[LevelNotFound, LevelChanged, OutcomeUnknown]],
        )
        .operation(routes!(levels::get_level_stats), Rule::Browse, &[&[LevelNotFound]])
        .operation(routes!(simulations::simulate), Rule::Check, &[LEVEL])
        .operation(routes!(variations::make_variations), Rule::Check, &[LEVEL])
        .operation(routes!(service::health), Rule::Probe, &[])
        .operation(routes!(service::readiness), Rule::Probe, &[&[StorageUnavailable]])
        .operation(routes!(service::metrics), Rule::Metrics, &[&[NotFound]])
        .operation(routes!(service::level_schema), Rule::Public, &[])
        .operation(routes!(service::openapi), Rule::Public, &[])
        .asset("/", get(assets::page))
        .asset("/page/{file}", get(assets::page))
        .asset("/page/{folder}/{file}", get(assets::page))
        .asset("/page/levels.json", get(assets::levels))
        .asset("/page/pieces.json", get(assets::pieces))
        .asset("/docs", get(assets::docs))
        .asset("/docs/", get(assets::to_docs))
        .asset("/docs/{file}", get(assets::docs))
}
