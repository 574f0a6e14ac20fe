//! Moves in JSON: as a turn reports them, and as a record lists them.

use serde::{Serialize, Serializer};

use super::Error;
use super::boosters::Boosters;
use super::claims::{Claim, Claims, MoveMeta, ignore};
use super::goods::Goods;
use super::json::{self, Blank, by_name, given, strict_object};
use super::position::Position;
use crate::engine::{Action, Boost, Booster, Grant, Pos, Special, Swap, named};

/// Something that takes a turn: a swap, a tap, a booster or a grant.
///
/// ```
/// use match3::{Booster, Move, MoveKind, Pos};
///
/// let played = Move::hammer(Pos::new(2, 3));
/// assert_eq!((played.kind(), played.booster()), (MoveKind::Boost, Some(Booster::Hammer)));
/// assert_eq!((played.at(), played.swap()), (Some(Pos::new(2, 3)), None));
///
/// let paid = Move::grant("order-17", 5, &[(Booster::Shuffle, 1)], &[])?;
/// assert_eq!((paid.grant_id(), paid.granted_moves()), (Some("order-17"), 5));
/// # Ok::<(), match3::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move(pub(crate) Action);

impl Move {
    /// Fires the power-up on a cell.
    pub fn tap(at: Pos) -> Self {
        Self(Action::Tap(at))
    }

    /// Uses a hammer on one cell.
    pub fn hammer(at: Pos) -> Self {
        Self(Action::Boost(Boost::Hammer(at)))
    }

    /// Uses a shuffle booster.
    pub fn shuffle() -> Self {
        Self(Action::Boost(Boost::Shuffle))
    }

    /// Uses a `row` booster from a cell.
    pub fn row(at: Pos) -> Self {
        Self(Action::Boost(Boost::Row(at)))
    }

    /// Uses a `column` booster from a cell.
    pub fn column(at: Pos) -> Self {
        Self(Action::Boost(Boost::Column(at)))
    }

    /// Uses a `free_swap` booster.
    pub fn free_swap(swap: Swap) -> Self {
        Self(Action::Boost(Boost::FreeSwap(swap)))
    }

    /// Gives a game more moves, boosters or specials, within the limits of `POST /games/{id}/grants`.
    pub fn grant(
        grant_id: &str,
        moves: u32,
        boosters: &[(Booster, u32)],
        specials: &[Special],
    ) -> Result<Self, Error> {
        let mut stock = crate::engine::Stock::default();
        boosters
            .iter()
            .for_each(|&(booster, count)| stock[booster] = stock[booster].saturating_add(count));
        let (moves, boosters) = (Some(moves.into()), Boosters::unless_empty(stock));
        let goods = Goods { moves, boosters, specials: Some(specials.into()), ..Goods::default() };
        goods.grant(grant_id).map(Self)
    }

    /// Adds to each piece's countdown, and to the game's continues.
    pub fn grant_time(grant_id: &str, countdown: u32, continues: u32) -> Result<Self, Error> {
        let (countdown, continues) = (Some(countdown.into()), Some(continues.into()));
        Goods { countdown, continues, ..Goods::default() }.grant(grant_id).map(Self)
    }

    /// Reads a move of any kind, as a turn or a record has it. Its claims are not checked.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, Error> {
        Self::read(json.as_ref())
    }

    fn read(json: &[u8]) -> Result<Self, Error> {
        json::parse::<RecordedMove>(json)?.action().map(Self)
    }

    /// The move as a record lists it, without claims.
    pub fn to_json(&self) -> String {
        json::write(self)
    }

    /// Which kind of move it is.
    pub fn kind(&self) -> MoveKind {
        match self.0 {
            Action::Swap(_) => MoveKind::Swap,
            Action::Tap(_) => MoveKind::Tap,
            Action::Boost(_) => MoveKind::Boost,
            Action::Grant(_) => MoveKind::Grant,
        }
    }

    /// The cells of a swap or a free swap.
    pub fn swap(&self) -> Option<Swap> {
        match self.0 {
            Action::Swap(swap) | Action::Boost(Boost::FreeSwap(swap)) => Some(swap),
            _ => None,
        }
    }

    /// The cell of a tap, or of a booster that has one.
    pub fn at(&self) -> Option<Pos> {
        match self.0 {
            Action::Tap(at)
            | Action::Boost(Boost::Hammer(at) | Boost::Row(at) | Boost::Column(at)) => Some(at),
            _ => None,
        }
    }

    /// The booster that it uses.
    pub fn booster(&self) -> Option<Booster> {
        match self.0 {
            Action::Boost(boost) => Some(boost.booster()),
            _ => None,
        }
    }

    /// A grant's id.
    pub fn grant_id(&self) -> Option<&str> {
        self.as_grant().map(|grant| &*grant.id)
    }

    /// How many moves it grants.
    pub fn granted_moves(&self) -> u32 {
        self.as_grant().map_or(0, |grant| grant.moves)
    }

    /// How many of a booster it grants.
    pub fn granted_boosters(&self, booster: Booster) -> u32 {
        self.as_grant().map_or(0, |grant| grant.boosters[booster])
    }

    /// The specials that it grants.
    pub fn granted_specials(&self) -> &[Special] {
        self.as_grant().map_or(&[], |grant| &grant.specials)
    }

    /// What it adds to each piece's countdown.
    pub fn granted_countdown(&self) -> u32 {
        self.as_grant().map_or(0, |grant| grant.countdown)
    }

    /// How many continues it grants.
    pub fn granted_continues(&self) -> u32 {
        self.as_grant().map_or(0, |grant| grant.continues)
    }

    fn as_grant(&self) -> Option<&Grant> {
        match &self.0 {
            Action::Grant(grant) => Some(grant),
            _ => None,
        }
    }
}

impl From<Swap> for Move {
    fn from(swap: Swap) -> Self {
        Self(Action::Swap(swap))
    }
}

/// As a record lists it, without claims.
impl Serialize for Move {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        MoveJson::from(self).serialize(output)
    }
}

named! {
    /// The kind of a [`Move`], which has an example.
    #[non_exhaustive]
    pub enum MoveKind {
        /// Two cells are exchanged.
        Swap = "swap",
        /// A booster is used.
        Boost = "boost",
        /// The game is given something.
        Grant = "grant",
        /// A power-up is fired.
        Tap = "tap",
    }
}
by_name!(MoveKind);

/// Serde cannot both flatten a struct and refuse unknown fields, so the fields are declared twice.
macro_rules! move_fields {
    ($(#[doc = $doc:literal] [$($schema:tt)*] $field:ident: {$($type:tt)+}, for $kinds:pat,)+) => {
        /// What took a turn.
        #[serde_with::skip_serializing_none]
        #[derive(Serialize, utoipa::ToSchema)]
        #[schema(as = Move)]
        pub struct MoveJson {
            /// `swap`, `tap`, `boost` or `grant`. The list may grow.
            #[schema(value_type = String)]
            kind: MoveKind,
            $(
                #[doc = $doc]
                #[schema($($schema)*)]
                $field: Option<$($type)+>,
            )+
        }

        strict_object! {
            /// A move in a record, with what the record claims of it.
            #[derive(Clone, Default)]
            pub struct RecordedMove {
                /// `swap` (the default), `tap`, `boost` or `grant`. The list may grow.
                #[schema(value_type = Option<String>)]
                kind: Option<MoveKind>,
                $(
                    #[doc = $doc]
                    #[schema($($schema)*)]
                    $field: Option<$($type)+>,
                )+
                /// The game's score after this move.
                pub score: Option<i64>,
                /// The game's digest after this move.
                #[schema(value_type = Option<String>)]
                pub digest: Option<Claim>,
                #[serde(default, deserialize_with = "ignore")]
                pub meta: Option<MoveMeta>,
            }
        }

        impl From<&Move> for RecordedMove {
            fn from(played: &Move) -> Self {
                let json = MoveJson::from(played);
                Self { kind: Some(json.kind), $($field: json.$field,)+ ..Self::default() }
            }
        }

        impl RecordedMove {
            /// A field that is set, and belongs to another kind of move.
            #[inline]
            fn stray_field(&self, kind: MoveKind) -> Option<&'static str> {
                use MoveKind::*;
                $(if !self.$field.is_blank() && !matches!(kind, $kinds) {
                    return Some(stringify!($field));
                })+
                None
            }
        }
    };
}

move_fields! {
    /// Of a swap, or a boost with `free_swap`.
    [] from: {Position}, for Swap | Boost,
    /// Of a swap, or a boost with `free_swap`.
    [] to: {Position}, for Swap | Boost,
    /// Of a boost: `hammer`, `shuffle`, `row`, `column` or `free_swap`. The list may grow.
    [value_type = Option<String>] booster: {Booster}, for Boost,
    /// Of a tap, or a boost with `hammer`, `row` or `column`.
    [] at: {Position}, for Boost | Tap,
    /// Of a grant.
    [] grant_id: {String}, for Grant,
    /// Of a grant.
    [value_type = Option<i32>] moves: {i64}, for Grant,
    /// Of a grant.
    [] boosters: {Boosters}, for Grant,
    /// Of a grant.
    [value_type = Option<Vec<String>>] specials: {Vec<Special>}, for Grant,
    /// Of a grant.
    [value_type = Option<i32>] countdown: {i64}, for Grant,
    /// Of a grant.
    [value_type = Option<i32>] continues: {i64}, for Grant,
}

impl Blank for Booster {
    fn is_blank(&self) -> bool {
        false
    }
}

impl From<&Move> for MoveJson {
    fn from(played: &Move) -> Self {
        Self {
            kind: played.kind(),
            from: played.swap().map(|swap| swap.from.into()),
            to: played.swap().map(|swap| swap.to.into()),
            booster: played.booster(),
            at: played.at().map(Position::from),
            grant_id: played.grant_id().map(String::from),
            moves: given(Some(played.granted_moves().into())),
            boosters: played.as_grant().and_then(|grant| Boosters::unless_empty(grant.boosters)),
            specials: given(Some(played.granted_specials().into())),
            countdown: given(Some(played.granted_countdown().into())),
            continues: given(Some(played.granted_continues().into())),
        }
    }
}

impl RecordedMove {
    pub fn claims(&self) -> Claims {
        Claims { score: self.score, digest: self.digest }
    }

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
            MoveKind::Tap => Ok(Action::Tap(self.at.ok_or_else(|| required("at"))?.into())),
            MoveKind::Boost => read_boost(
                self.booster.ok_or_else(|| required("booster"))?,
                self.at,
                self.from,
                self.to,
            ),
            MoveKind::Grant => {
                let id = self.grant_id.as_ref().ok_or_else(|| required("grant_id"))?;
                let Self { moves, boosters, countdown, continues, .. } = *self;
                Goods { moves, boosters, specials: self.specials.clone(), countdown, continues }
                    .grant(id)
            }
        }
    }
}

pub fn read_boost(
    booster: Booster,
    at: Option<Position>,
    from: Option<Position>,
    to: Option<Position>,
) -> Result<Action, Error> {
    let name = booster.name();
    // A cell that the booster does not use is checked, and stands in as the first cell.
    let cell = |field, value: Option<Position>, wanted| match value {
        Some(cell) if wanted => Ok(cell.into()),
        None if wanted => Err(Error::request(field, format!("is required for a {name}"))),
        _ if value.is_blank() => Ok(Pos::new(0, 0)),
        _ if booster == Booster::Shuffle => {
            Err(Error::request(field, "a shuffle has no cell; leave it out"))
        }
        _ => Err(Error::request(field, format!("is not part of a {name}; leave it out"))),
    };
    let swaps = booster == Booster::FreeSwap;
    let swap = Swap { from: cell("from", from, swaps)?, to: cell("to", to, swaps)? };
    let at = cell("at", at, !swaps && booster != Booster::Shuffle)?;
    Ok(Action::Boost(match booster {
        Booster::Hammer => Boost::Hammer(at),
        Booster::Shuffle => Boost::Shuffle,
        Booster::Row => Boost::Row(at),
        Booster::Column => Boost::Column(at),
        Booster::FreeSwap => Boost::FreeSwap(swap),
    }))
}
