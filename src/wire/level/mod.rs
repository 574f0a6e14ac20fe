//! Levels: read as people write them, and kept in one canonical form.

mod fields;
mod read;

use std::fmt;
use std::sync::Arc;

#[cfg(feature = "server")]
pub use fields::NewGame;
pub use fields::{GoalJson, LevelJson};
#[cfg(feature = "server")]
pub use read::read_allowed;

use self::fields::GoalKind;
use super::board::{BoardJson, PlacedDrop};
use super::hash::Hash;
use super::json;
use super::moves::Boosters;
use crate::engine::{self, Bitboard, Error, Goal, SpecialFamily, on_board};

/// A level that is known to work, whatever the seed. Clones share their data.
#[derive(Clone)]
pub struct Level(Arc<Accepted>);

struct Accepted {
    rules: engine::Level,
    hash: Hash,
}

impl Level {
    /// Reads a level in the form that `POST /games` takes, without `seed`, `reference` or `rules`.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, Error> {
        Self::accept(json::parse(json.as_ref())?)
    }

    /// The canonical form: the same text for every spelling of this level.
    pub fn to_json(&self) -> String {
        json::write(&self.canonical())
    }

    /// The `level_hash`: SHA-256 of the canonical form, in hex.
    pub fn hash(&self) -> String {
        self.0.hash.to_string()
    }

    pub(crate) fn accept(json: LevelJson) -> Result<Self, Error> {
        let rules = json.accept()?;
        let hash = Hash::of(json::write(&canonical(&rules)));
        Ok(Self(Arc::new(Accepted { rules, hash })))
    }

    pub(crate) fn canonical(&self) -> LevelJson {
        canonical(self.rules())
    }

    pub(crate) fn rules(&self) -> &engine::Level {
        &self.0.rules
    }

    pub(crate) fn raw_hash(&self) -> Hash {
        self.0.hash
    }

    /// The memory that it holds.
    #[cfg(feature = "server")]
    pub(crate) fn heap_bytes(&self) -> usize {
        let engine::Level { start, options, .. } = self.rules();
        let lists = size_of_val(&*options.refills)
            + size_of_val(&*options.goals)
            + size_of_val(&*options.stars);
        size_of::<Accepted>() + start.heap_bytes() + lists
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_json())
    }
}

fn canonical(level: &engine::Level) -> LevelJson {
    fn unless_empty<T>(list: impl IntoIterator<Item = T>) -> Option<Vec<T>> {
        Some(Vec::from_iter(list)).filter(|list| !list.is_empty())
    }
    let options = &level.options;
    let (board, drops) = on_board!(&level.start, start => (BoardJson::of(start, level), start.drops().in_reading_order()));
    LevelJson {
        allow_specials: unless_empty(
            SpecialFamily::ALL.iter().copied().filter(|&sort| options.allowed.has(sort)),
        ),
        boosters: Boosters::unless_empty(options.boosters),
        colors: Some(options.colors.into()),
        cols: None,
        continues: Some(options.continues.into()).filter(|&continues| continues > 0),
        crates: board.crates,
        drops: unless_empty(drops.iter().map(|at| PlacedDrop { col: at.col, row: at.row })),
        goals: unless_empty(options.goals.iter().map(|&goal| GoalJson::from(goal))),
        jelly: board.jelly,
        locks: board.locks,
        move_limit: options.move_limit.map(i64::from),
        play_to_limit: options.play_to_limit.then_some(true),
        refills: unless_empty(options.refills.iter().map(|color| color.letter()))
            .map(String::from_iter),
        rows: None,
        shape: Some(board.tiles.replacing(&['*', '@', '='], "#")),
        specials: board.specials.and_then(unless_empty),
        stars: unless_empty(options.stars.iter().map(|&score| score as i64)),
    }
}

impl From<Goal> for GoalJson {
    fn from(goal: Goal) -> Self {
        let (kind, color, count) = match goal {
            Goal::Score(count) => (GoalKind::Score, None, Some(count as i64)),
            Goal::Color(color, count) => {
                (GoalKind::Color, Some(color.letter().into()), Some(count.into()))
            }
            Goal::Jelly => (GoalKind::Jelly, None, None),
            Goal::Crates => (GoalKind::Crates, None, None),
            Goal::Drops => (GoalKind::Drops, None, None),
        };
        Self { color, count, kind }
    }
}
