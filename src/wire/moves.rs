//! Moves in JSON: as a turn reports them, and as a record lists them.

use serde::Serialize;

use super::board::Position;
use super::json::{self, by_name, check_label, strict_object, within};
use super::record::{Claim, MoveMeta, ignore};
use crate::engine::{Action, Booster, Error, Grant, Pos, Stock, Swap, named};

/// For moves and for each booster, in a level and in one grant.
const MAX_AMOUNT: u32 = 1000;

/// Something that takes a turn: a swap, a booster or a grant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move(pub(crate) Action);

impl Move {
    /// Uses a hammer on one cell.
    pub fn hammer(at: Pos) -> Self {
        Self(Action::Hammer(at))
    }

    /// Uses a shuffle booster.
    pub fn shuffle() -> Self {
        Self(Action::Shuffle)
    }

    /// Reads a move of any kind, as a turn or a record has it. Its claims are not checked.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, Error> {
        json::parse::<RecordedMove>(json.as_ref())?.action().map(Self)
    }

    /// The move as a record lists it, without claims.
    pub fn to_json(&self) -> String {
        json::write(&MoveJson::from(&self.0))
    }
}

impl From<Swap> for Move {
    fn from(swap: Swap) -> Self {
        Self(Action::Swap(swap))
    }
}

named! {
    pub enum MoveKind {
        Swap = "swap",
        Boost = "boost",
        Grant = "grant",
    }
}
by_name!(MoveKind);

strict_object! {
    /// A count for each booster. The list may grow.
    #[derive(Clone, Copy, Debug, Default)]
    pub struct Boosters {
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "server", schema(value_type = Option<i32>, minimum = 0))]
        pub hammer: Option<i64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "server", schema(value_type = Option<i32>, minimum = 0))]
        pub shuffle: Option<i64>,
    }
}

impl Boosters {
    pub fn read(self) -> Result<Stock, Error> {
        let count = |field, count: Option<i64>| within(field, count.unwrap_or(0), 0..=MAX_AMOUNT);
        Ok(Stock {
            hammer: count("boosters.hammer", self.hammer)?,
            shuffle: count("boosters.shuffle", self.shuffle)?,
        })
    }

    pub fn with_zeros(stock: Stock) -> Self {
        Self { hammer: Some(stock.hammer.into()), shuffle: Some(stock.shuffle.into()) }
    }

    pub fn unless_empty(stock: Stock) -> Option<Self> {
        let count = |count: u32| (count > 0).then_some(count.into());
        (!stock.is_empty())
            .then(|| Self { hammer: count(stock.hammer), shuffle: count(stock.shuffle) })
    }
}

/// Serde cannot both flatten a struct and refuse unknown fields, so the fields are declared twice.
macro_rules! move_fields {
    ($(#[doc = $doc:literal] [$($schema:tt)*] $field:ident: $type:ident, for $kind:ident;)+) => {
        /// What took a turn.
        #[derive(Clone, Debug, Serialize)]
        #[cfg_attr(feature = "server", derive(utoipa::ToSchema), schema(as = Move))]
        pub struct MoveJson {
            /// `swap`, `boost` or `grant`. The list may grow.
            #[cfg_attr(feature = "server", schema(value_type = String))]
            kind: MoveKind,
            $(
                #[doc = $doc]
                #[serde(skip_serializing_if = "Option::is_none")]
                #[cfg_attr(feature = "server", schema($($schema)*))]
                $field: Option<$type>,
            )+
        }

        strict_object! {
            /// A move in a record, with what the record claims of it.
            #[derive(Default)]
            pub struct RecordedMove {
                /// `swap` (the default), `boost` or `grant`. The list may grow.
                #[cfg_attr(feature = "server", schema(value_type = Option<String>))]
                kind: Option<MoveKind>,
                $(
                    #[doc = $doc]
                    #[serde(skip_serializing_if = "Option::is_none")]
                    #[cfg_attr(feature = "server", schema($($schema)*))]
                    $field: Option<$type>,
                )+
                /// The game's score after this move.
                pub score: Option<i64>,
                /// The game's digest after this move.
                #[cfg_attr(feature = "server", schema(value_type = Option<String>))]
                pub digest: Option<Claim>,
                #[serde(default, deserialize_with = "ignore")]
                pub meta: Option<MoveMeta>,
            }
        }

        impl MoveJson {
            fn bare(kind: MoveKind) -> Self {
                Self { kind, $($field: None,)+ }
            }
        }

        impl From<MoveJson> for RecordedMove {
            fn from(json: MoveJson) -> Self {
                Self { kind: Some(json.kind), $($field: json.$field,)+ ..Self::default() }
            }
        }

        impl RecordedMove {
            /// A field that is present, and belongs to another kind of move.
            #[inline]
            fn stray_field(&self, kind: MoveKind) -> Option<&'static str> {
                $(if self.$field.is_some() && kind != MoveKind::$kind {
                    return Some(stringify!($field));
                })+
                None
            }
        }
    };
}

move_fields! {
    /// Of a swap.
    [] from: Position, for Swap;
    /// Of a swap.
    [] to: Position, for Swap;
    /// Of a boost: `hammer` or `shuffle`. The list may grow.
    [value_type = Option<String>] booster: Booster, for Boost;
    /// Of a boost with a hammer.
    [] at: Position, for Boost;
    /// Of a grant.
    [] grant_id: String, for Grant;
    /// Of a grant.
    [value_type = Option<i32>] moves: i64, for Grant;
    /// Of a grant.
    [] boosters: Boosters, for Grant;
}

impl From<&Action> for MoveJson {
    fn from(action: &Action) -> Self {
        let boost =
            |booster, at| Self { booster: Some(booster), at, ..Self::bare(MoveKind::Boost) };
        match action {
            Action::Swap(swap) => Self {
                from: Some(swap.from.into()),
                to: Some(swap.to.into()),
                ..Self::bare(MoveKind::Swap)
            },
            Action::Hammer(at) => boost(Booster::Hammer, Some((*at).into())),
            Action::Shuffle => boost(Booster::Shuffle, None),
            Action::Grant(grant) => Self {
                grant_id: Some(grant.id.clone()),
                moves: (grant.moves > 0).then_some(grant.moves.into()),
                boosters: Boosters::unless_empty(grant.boosters),
                ..Self::bare(MoveKind::Grant)
            },
        }
    }
}

impl RecordedMove {
    #[inline]
    pub fn action(&self) -> Result<Action, Error> {
        let kind = self.kind.unwrap_or(MoveKind::Swap);
        if let Some(field) = self.stray_field(kind) {
            return Err(Error::request(
                field,
                format!("is not part of a {}; leave it out, or set kind", kind.name()),
            ));
        }
        let required = |field| Error::request(field, format!("is required in a {}", kind.name()));
        match kind {
            MoveKind::Swap => Ok(Action::Swap(Swap {
                from: self.from.ok_or_else(|| required("from"))?.into(),
                to: self.to.ok_or_else(|| required("to"))?.into(),
            })),
            MoveKind::Boost => {
                read_boost(self.booster.ok_or_else(|| required("booster"))?, self.at)
            }
            MoveKind::Grant => {
                let id = self.grant_id.clone().ok_or_else(|| required("grant_id"))?;
                read_grant(id, self.moves, self.boosters)
            }
        }
    }
}

pub fn read_boost(booster: Booster, at: Option<Position>) -> Result<Action, Error> {
    match (booster, at) {
        (Booster::Hammer, Some(at)) => Ok(Action::Hammer(at.into())),
        (Booster::Hammer, None) => Err(Error::request("at", "is required for a hammer")),
        (Booster::Shuffle, None) => Ok(Action::Shuffle),
        (Booster::Shuffle, Some(_)) => {
            Err(Error::request("at", "a shuffle has no cell; leave it out"))
        }
    }
}

pub fn read_grant(
    id: String,
    moves: Option<i64>,
    boosters: Option<Boosters>,
) -> Result<Action, Error> {
    check_label("grant_id", &id, 1)?;
    // JSON spells each in six bytes, and a game of such grants would outgrow the replay routes.
    if id.contains(char::is_control) {
        return Err(Error::request("grant_id", "must not contain control characters"));
    }
    let moves = within("moves", moves.unwrap_or(0), 0..=MAX_AMOUNT)?;
    let boosters = boosters.unwrap_or_default().read()?;
    if moves == 0 && boosters.is_empty() {
        return Err(Error::request("moves", "the grant is empty; give moves, boosters or both"));
    }
    Ok(Action::Grant(Box::new(Grant { id, moves, boosters })))
}
