//! What is told of a game that has been replayed: its record, or just its result.

use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::engine::{Action, EndReason, Stock};
use crate::server::games::replay::Replayed;
use crate::server::store::{SeedSource, StoredMove, Time};
use crate::verify::verdict::Granted;
use crate::wire::boosters::Boosters;
use crate::wire::claims::MoveMeta;
use crate::wire::hash::Hash;
use crate::wire::json;
use crate::wire::moves::{Move, RecordedMove};
use crate::wire::record::{RecordJson, RecordMeta};

/// Which seeds the reader of a record may see.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Disclosure {
    /// Of an ended game, if the server chose it: a caller's may be shared by a whole tournament.
    EndedServerSeed,
    Ended,
    Always,
}

/// How a game ended. One that is `damaged` has only that and its `id`.
#[serde_with::skip_serializing_none]
#[derive(Default, Serialize, ToSchema)]
pub struct GameResult {
    #[schema(value_type = String, format = "uuid")]
    id: Uuid,
    reference: Option<String>,
    /// If its level is from the catalogue.
    level_name: Option<String>,
    #[schema(value_type = Option<String>)]
    level_hash: Option<Hash>,
    /// As in a game.
    status: Option<&'static str>,
    /// As in a game.
    end_reason: Option<&'static str>,
    score: Option<u64>,
    /// If the level has any.
    stars: Option<u8>,
    /// The sum of its grants, if it had any.
    granted: Option<Granted>,
    /// True for a game whose player held the seed.
    offline: Option<bool>,
    #[schema(value_type = Option<String>, format = DateTime)]
    ended_at: Option<Time>,
    /// True for a game whose stored moves no longer replay.
    damaged: Option<bool>,
}

impl Replayed<'_> {
    pub fn record(&self, disclosure: Disclosure) -> RecordJson {
        let Self { stored, live, totals } = self;
        let (origin, game) = (&stored.origin, &live.game);
        let shows_seed = match disclosure {
            _ if live.is_offline() => true,
            Disclosure::EndedServerSeed => live.is_over() && live.seed_source == SeedSource::Server,
            Disclosure::Ended => live.is_over(),
            Disclosure::Always => true,
        };
        let recorded = |(stored, &(score, digest)): (&StoredMove, &(u64, Hash))| {
            let mut recorded: RecordedMove = json::parse(stored.json.as_bytes()).ok()?;
            recorded.score = Some(score as i64);
            recorded.digest = Some(digest.into());
            recorded.meta = Some(MoveMeta { played_at: stored.played_at.to_string() });
            Some(recorded)
        };
        RecordJson {
            level: game.level.canonical(),
            seed: shows_seed.then(|| origin.seed.clone()),
            commitment: Some(game.commitment.into()),
            moves: stored.moves.iter().zip(*totals).filter_map(recorded).collect(),
            score: Some(game.score() as i64),
            status: Some(game.status().name().into()),
            digest: Some(game.digest.into()),
            meta: Some(RecordMeta {
                seed_source: Some(origin.seed_source.name()),
                reference: origin.reference.clone(),
                level_hash: Some(game.level.hash()),
                level_name: live.level_name(),
                stars: game.view().stars(),
                created_at: Some(origin.created_at.to_string()),
                ended_at: stored.head.ending.map(|ending| ending.at.to_string()),
                end_reason: game.state.end_reason.map(EndReason::name),
                ends_at: live.clock().map(|clock| clock.ends_at.to_string()),
                offline: live.is_offline().then_some(true),
                damaged: None,
            }),
            ..bare_record(origin.id, Some(origin.rules))
        }
    }

    pub fn result(&self) -> GameResult {
        let (Self { stored, live, .. }, game) = (self, &self.live.game);
        GameResult {
            id: stored.origin.id,
            reference: stored.origin.reference.clone(),
            level_name: live.level_name(),
            level_hash: Some(game.level.raw_hash()),
            status: Some(game.status().name()),
            end_reason: game.state.end_reason.map(EndReason::name),
            score: Some(game.score()),
            stars: game.view().stars(),
            granted: self.granted(),
            offline: live.is_offline().then_some(true),
            ended_at: stored.head.ending.map(|ending| ending.at),
            damaged: None,
        }
    }

    fn granted(&self) -> Option<Granted> {
        let mut sum = None;
        for stored in self.live.is_aided().then_some(&self.stored.moves)? {
            if let Ok(Move(Action::Grant(grant))) = Move::from_json(&stored.json) {
                let (moves, boosters, specials) = sum.get_or_insert((0, Stock::default(), 0));
                *moves += grant.moves;
                boosters.add(grant.boosters);
                *specials += grant.specials.len() as u32;
            }
        }
        sum.map(|(moves, boosters, specials)| Granted {
            moves,
            boosters: Boosters::unless_empty(boosters).unwrap_or_default(),
            specials: (specials > 0).then_some(specials),
        })
    }
}

fn bare_record(id: Uuid, rules: Option<i64>) -> RecordJson {
    RecordJson { id: Some(id.to_string()), rules, ..RecordJson::default() }
}

/// Keeps a damaged game's place in the feed. With no seed it is unverifiable, and so accuses nobody.
pub(crate) fn damaged_record(id: Uuid) -> RecordJson {
    RecordJson {
        meta: Some(RecordMeta { damaged: Some(true), ..RecordMeta::default() }),
        ..bare_record(id, None)
    }
}

pub(crate) fn damaged_result(id: Uuid) -> GameResult {
    GameResult { id, damaged: Some(true), ..GameResult::default() }
}
