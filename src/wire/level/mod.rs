//! Levels: read as people write them, and kept in one canonical form.

mod canonical;
mod features;
mod fields;
mod flaws;
mod flow;
mod kind_parts;
mod notes;
mod parts;
mod read;
mod read_board;
mod read_course;
mod read_entries;
mod read_kinds;
mod read_reactions;
mod schema;
mod set_up;

use std::any::Any;
use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::{Arc, OnceLock};

use serde_json::value::{RawValue, to_raw_value};

pub use features::check_rules;
pub use fields::{LevelJson, NewGame};
pub use flow::FlowJson;
pub use notes::Notes;
pub use read::read_allowed;

use super::board::{Board, BoardJson, Shown};
use super::hash::Hash;
use super::{Error, Reason, json};
use crate::engine::{self, Bitboard, Rules, Switch};

/// A level that is known to work, whatever the seed. Clones share their data.
#[derive(Clone)]
pub struct Level(Arc<Accepted>);

/// What the lab has learnt of a level. Its type is the lab's, which this module cannot name.
type Memo = Arc<OnceLock<Box<dyn Any + Send + Sync + RefUnwindSafe + UnwindSafe>>>;

struct Accepted {
    compiled: engine::Level,
    canonical: Box<RawValue>,
    notes: Notes,
    hash: Hash,
    shown: Shown,
    memo: Memo,
}

impl Level {
    /// Reads a level in the form that `POST /games` takes, without `seed` or `reference`.
    /// It may have comments and trailing commas. With no `rules`, it plays by the newest.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, Error> {
        Self::accept(LevelJson::parse(&json::as_typed(json.as_ref()))?)
    }

    /// The way that tiles take on a level, as `POST /flow` sends it. The level need not be playable.
    pub fn flow_json(json: impl AsRef<[u8]>) -> Result<String, Error> {
        let flow: FlowJson = LevelJson::parse(&json::as_typed(json.as_ref()))?.flow()?;
        Ok(json::write(&flow))
    }

    /// A level's JSON Schema, as `GET /level.schema.json` sends it.
    pub fn json_schema() -> String {
        json::write(&schema::level_schema())
    }

    /// The text to save: it is read back as this level by any later release. That is the canonical form, with its
    /// `meta` and `$schema`, and with `rules` even where the canonical form leaves that out.
    pub fn to_json(&self) -> String {
        self.standalone(&self.0.notes).0.get().into()
    }

    /// The canonical form: the same text for every spelling of this level.
    pub fn canonical_json(&self) -> &str {
        self.0.canonical.get()
    }

    /// The `level_hash`: SHA-256 of the canonical form, in hex.
    pub fn hash(&self) -> String {
        self.0.hash.to_string()
    }

    /// The version of the rules that it is played by.
    pub fn rules(&self) -> u32 {
        self.compiled().rules() as u32
    }

    pub(crate) fn accept(mut json: LevelJson) -> Result<Self, Error> {
        let notes = Notes { schema: json.schema.take(), meta: json.meta.take() };
        notes.check()?;
        let (compiled, canonical) = json.compile()?;
        let canonical = to_raw_value(&canonical).expect("our types have only string keys");
        Ok(Self(Arc::new(Accepted {
            hash: Hash::of(canonical.get()),
            shown: Shown::of(&compiled),
            compiled,
            canonical,
            notes,
            memo: Memo::default(),
        })))
    }

    /// Accepts a level that names no rules under the earliest that have all of its fields, as a record's is.
    pub(crate) fn accept_as_earliest(json: &LevelJson) -> Result<Self, Error> {
        let mut versions = Rules::ALL.into_iter();
        loop {
            let rules = versions.next().map(|rules| rules as i64);
            match Self::accept(LevelJson { rules, ..json.clone() }) {
                Err(error) if error.reason == Some(Reason::NeedsLaterRules) && rules.is_some() => {}
                result => return result,
            }
        }
    }

    #[doc(hidden)]
    pub fn notes(&self) -> &Notes {
        &self.0.notes
    }

    /// What [`Self::to_json`] gives, as a value.
    pub(crate) fn to_value(&self) -> serde_json::Value {
        serde_json::from_str(&self.to_json()).expect("a level is JSON")
    }

    /// The level with these notes, for wherever it stands without a record to name its rules.
    pub(crate) fn standalone(&self, notes: &Notes) -> LevelText {
        if notes.is_empty() && self.compiled().rules().has(Switch::CanonicalFormNamesRules) {
            return self.canonical();
        }
        LevelText(to_raw_value(&self.written_with(notes)).expect("our types have only string keys"))
    }

    fn written_with(&self, notes: &Notes) -> LevelJson {
        let Notes { schema, meta } = notes.clone();
        let canonical = self.canonical().parse().expect("the canonical form is a level");
        LevelJson { schema, meta, rules: Some(self.rules().into()), ..canonical }
    }

    /// The same level with this move limit and these stars. They must be within their bounds.
    pub(crate) fn with_limit_and_stars(&self, move_limit: Option<u32>, stars: &[u64]) -> Self {
        let changed = LevelJson {
            move_limit: move_limit.map(i64::from),
            stars: Some(stars.iter().map(|&score| score as i64).collect()),
            ..self.written_with(&self.0.notes)
        };
        Self::accept(changed).expect("neither has a say in what is accepted").with_memo_of(self)
    }

    /// The value that `make` gave when this was first called. Every caller must ask for the same type.
    #[inline]
    pub(crate) fn memo<T: Any + Send + Sync + RefUnwindSafe + UnwindSafe>(
        &self,
        make: impl FnOnce() -> T,
    ) -> &T {
        let memo: &dyn Any = &**self.0.memo.get_or_init(|| Box::new(make()));
        memo.downcast_ref().expect("only the lab keeps one")
    }

    pub(crate) fn has_memo(&self) -> bool {
        self.0.memo.get().is_some()
    }

    /// Shares another level's memo. This one must have no clone yet.
    pub(crate) fn with_memo_of(mut self, other: &Self) -> Self {
        Arc::get_mut(&mut self.0).expect("it is new").memo = other.0.memo.clone();
        self
    }

    pub(crate) fn canonical(&self) -> LevelText {
        LevelText(self.0.canonical.clone())
    }

    pub(crate) fn compiled(&self) -> &engine::Level {
        &self.0.compiled
    }

    pub(crate) fn raw_hash(&self) -> Hash {
        self.0.hash
    }

    /// The memory that it holds.
    pub(crate) fn heap_bytes(&self) -> usize {
        size_of::<Accepted>()
            + self.0.notes.heap_bytes()
            + self.0.canonical.get().len()
            + self.compiled().heap_bytes()
    }

    /// A board of one of its games, with the fields that it uses.
    pub(crate) fn show<B: Bitboard>(&self, board: &engine::Board<B>) -> Board {
        Board(BoardJson::of(board, &self.compiled().options, self.0.shown))
    }
}

/// A level inside other JSON, as it is written there.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
pub struct LevelText(Box<RawValue>);

impl LevelText {
    pub fn parse(&self) -> Result<LevelJson, Error> {
        LevelJson::parse(self.0.get().as_bytes()).map_err(|error| error.in_field("level"))
    }
}

impl Default for LevelText {
    fn default() -> Self {
        Self(RawValue::from_string("{}".into()).expect("this is JSON"))
    }
}

impl LevelJson {
    #[inline(never)]
    fn parse(json: &[u8]) -> Result<Self, Error> {
        json::parse_loosely(json)
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.canonical.get())
    }
}
