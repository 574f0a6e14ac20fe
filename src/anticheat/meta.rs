//! What a record says that a replay does not check. It proves nothing, so whatever cannot be read is left out.

use std::time::UNIX_EPOCH;

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::engine::{MAX_TURNS, Status};
use crate::wire::hash::Hash;
use crate::wire::json::{self, check_label, first_entries};
use crate::wire::moves::{Move, MoveKind};
use crate::wire::screen::Pace;

/// What a record says of its game that cannot be verified.
pub struct Meta {
    /// The player.
    pub reference: Option<String>,
    /// The level's name in the catalogue.
    pub level_name: Option<String>,
    /// Whether the backend has voided the game.
    pub is_void: bool,
    /// In milliseconds since 1970.
    pub created_at: Option<u64>,
    /// Present if the record has no seed because its game has not ended.
    pub live: Option<LiveGame>,
    /// When each move was played. It is empty for an offline game, whose times are those of its batches.
    played_at: Vec<Option<u64>>,
}

/// A game that is still being played on a hidden seed. Its record cannot be replayed yet.
pub struct LiveGame {
    pub commitment: Hash,
    /// Whether it has no swap, tap or boost.
    pub is_empty: bool,
}

/// The fields that are read of a record, or of one of its moves.
#[derive(Default, Deserialize)]
struct WithMeta<'a> {
    #[serde(borrow)]
    meta: Option<&'a RawValue>,
    seed: Option<&'a RawValue>,
    commitment: Option<&'a RawValue>,
    status: Option<&'a RawValue>,
    kind: Option<&'a RawValue>,
    #[serde(borrow, default, deserialize_with = "first_entries::<{ MAX_TURNS as usize }, _, _>")]
    moves: Vec<&'a RawValue>,
}

#[derive(Default, Deserialize)]
struct RawMeta<'a> {
    #[serde(borrow)]
    reference: Option<&'a RawValue>,
    level_name: Option<&'a RawValue>,
    end_reason: Option<&'a RawValue>,
    created_at: Option<&'a RawValue>,
    played_at: Option<&'a RawValue>,
    offline: Option<&'a RawValue>,
}

fn read<'a, T: Deserialize<'a>>(raw: Option<&'a RawValue>) -> Option<T> {
    json::parse(raw?.get().as_bytes()).ok()
}

fn time(raw: Option<&RawValue>) -> Option<u64> {
    let time = humantime::parse_rfc3339_weak(&read::<String>(raw)?).ok()?;
    Some(time.duration_since(UNIX_EPOCH).ok()?.as_millis() as u64)
}

impl WithMeta<'_> {
    fn live_game(&self) -> Option<LiveGame> {
        if self.seed.is_some() || Status::named(&read::<String>(self.status)?)?.is_over() {
            return None;
        }
        let kind = |played| read::<String>(read::<WithMeta>(Some(played))?.kind);
        Some(LiveGame {
            commitment: Hash::from_hex(&read::<String>(self.commitment)?)?,
            is_empty: self
                .moves
                .iter()
                .all(|&played| kind(played).as_deref() == Some(MoveKind::Grant.name())),
        })
    }
}

impl Meta {
    /// Reads a record, and passes over whatever it cannot read.
    pub fn of(record: &[u8]) -> Self {
        let record: WithMeta = json::parse(record).unwrap_or_default();
        let (live, WithMeta { meta, mut moves, .. }) = (record.live_game(), record);
        let meta: RawMeta = read(meta).unwrap_or_default();
        if read(meta.offline) == Some(true) {
            moves.clear();
        }
        let played_at =
            |played| time(read::<RawMeta>(read::<WithMeta>(Some(played))?.meta)?.played_at);
        // A backend may keep its players' ids as numbers.
        let reference = read::<String>(meta.reference)
            .or_else(|| Some(read::<i64>(meta.reference)?.to_string()));
        Self {
            reference: reference.filter(|reference| check_label("reference", reference, 1).is_ok()),
            level_name: read::<String>(meta.level_name)
                .filter(|name| check_label("level_name", name, 1).is_ok()),
            is_void: read::<String>(meta.end_reason).is_some_and(|reason| reason == "void"),
            created_at: time(meta.created_at),
            live,
            played_at: moves.into_iter().map(played_at).collect(),
        }
    }

    /// The times between the player's own moves, or `None` unless two in a row have a time.
    pub fn pace(&self, moves: &[Move]) -> Option<Pace> {
        let own =
            moves.iter().zip(&self.played_at).filter(|(one, _)| one.kind() != MoveKind::Grant);
        let times: Vec<_> = own.map(|(_, &time)| time).collect();
        let mut gaps: Vec<_> =
            times.windows(2).filter_map(|pair| pair[1]?.checked_sub(pair[0]?)).collect();
        gaps.sort_unstable();
        Some(Pace {
            least_ms: *gaps.first()?,
            median_ms: gaps[gaps.len() / 2],
            most_ms: *gaps.last()?,
        })
    }
}
