//! A game's record, and who may see its seed.

use std::sync::Arc;

use uuid::Uuid;

use crate::engine::EndReason;
use crate::server::admission::Permit;
use crate::server::error::Result;
use crate::server::games::{Games, Replayed, Viewer};
use crate::server::store::{SeedSource, StoredMove};
use crate::wire::claims::MoveMeta;
use crate::wire::hash::Hash;
use crate::wire::json;
use crate::wire::moves::RecordedMove;
use crate::wire::record::{RecordJson, RecordMeta};

/// Which seeds the reader of a record may see, besides those of offline games.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Disclosure {
    /// An ended game's, if the server chose it. A caller's may be shared by a whole tournament.
    EndedServerSeed,
    /// An ended game's, unless a live game has it too.
    EndedUnshared,
    Ended,
    Always,
}

pub async fn read(
    games: &Arc<Games>,
    permit: &Permit,
    id: Uuid,
    viewer: Viewer,
    disclosure: Disclosure,
) -> Result<RecordJson> {
    let head = games.head_in_time(permit, id).await?;
    let read = move |game: Replayed<'_>| {
        game.live.check_started(viewer)?;
        let details = &game.live.details;
        Ok((of(&game, disclosure), details.seed_source == SeedSource::Caller && !details.offline))
    };
    let (mut record, may_be_shared) = games.read_whole(permit, head, read).await?;
    if let Some(seed) = record.seed.as_ref().filter(|_| may_be_shared)
        && disclosure == Disclosure::EndedUnshared
        && games.store.is_seed_in_play(&seed.0).await?
    {
        (record.seed, record.deal) = (None, None);
    }
    Ok(record)
}

pub(super) fn of(
    Replayed { stored, live, totals }: &Replayed<'_>,
    disclosure: Disclosure,
) -> RecordJson {
    let (row, game, details) = (&stored.row, &live.game, &live.details);
    let shows_seed = match disclosure {
        _ if details.offline => true,
        Disclosure::EndedServerSeed => live.is_over() && details.seed_source == SeedSource::Server,
        Disclosure::EndedUnshared | Disclosure::Ended => live.is_over(),
        Disclosure::Always => true,
    };
    let recorded = |(stored, &(score, digest)): (&StoredMove, &(u64, Hash))| {
        let mut recorded: RecordedMove = json::parse(stored.json.as_bytes()).ok()?;
        recorded.score = Some(score as i64);
        recorded.digest = Some(digest.into());
        recorded.meta = Some(MoveMeta { played_at: stored.played_at.to_string() });
        Some(recorded)
    };
    // A void game's status does not follow from its moves, so a verifier could not confirm it.
    let is_void = game.state.end_reason == Some(EndReason::Void);
    RecordJson {
        id: Some(row.id.to_string()),
        rules: Some(row.rules),
        level: game.level.canonical(),
        seed: shows_seed.then(|| row.seed.clone()),
        deal: details.deal.clone().filter(|_| shows_seed),
        commitment: Some(game.commitment.into()),
        moves: stored.moves.iter().zip(*totals).filter_map(recorded).collect(),
        score: Some(game.score() as i64),
        status: (!is_void).then(|| game.status().name().into()),
        digest: Some(game.digest.into()),
        meta: Some(RecordMeta {
            seed_source: Some(details.seed_source.name()),
            reference: details.reference.clone(),
            tags: live.tags(),
            level_hash: Some(game.level.hash()),
            level_name: live.level_name(),
            stars: game.view().stars(),
            pass: live.pass(row.id).map(|pass| pass.to_string()),
            number: details.number,
            created_at: Some(details.created_at.to_string()),
            ended_at: stored.head.ending.map(|ending| ending.at.to_string()),
            end_reason: game.state.end_reason.map(EndReason::name),
            ends_at: live.ends_at().map(|at| at.to_string()),
            offline: details.offline.then_some(true),
            damaged: None,
        }),
    }
}

/// Keeps a damaged game's place in a list. With no seed it is unverifiable, and so accuses nobody.
pub(super) fn damaged(id: Uuid) -> RecordJson {
    let meta = Some(RecordMeta { damaged: Some(true), ..RecordMeta::default() });
    RecordJson { id: Some(id.to_string()), meta, ..RecordJson::default() }
}
