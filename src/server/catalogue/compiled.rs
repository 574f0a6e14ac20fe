//! Levels that have been compiled, for their games to share.

use quick_cache::Weighter;
use quick_cache::sync::Cache;

use crate::lab::lint::check_goals;
use crate::wire::hash::Hash;
use crate::wire::level::{Level, LevelJson};
use crate::wire::{Error, json};

/// Past this, the least used levels are dropped. Games keep those that they hold.
const MAX_BYTES: u64 = 16 << 20;
/// The cache splits its room between shards by this guess. A low one keeps room for the largest level.
const USUAL_LEVELS: usize = 128;

/// The rules of a stored level, and the hash of the text that it was read from.
type Source = (Option<i64>, [u8; 32]);

pub struct Compiled(Cache<Source, Level, Bytes>);

#[derive(Clone)]
struct Bytes;

impl Weighter<Source, Level> for Bytes {
    fn weight(&self, _: &Source, level: &Level) -> u64 {
        level.heap_bytes() as u64
    }
}

impl Compiled {
    pub fn new() -> Self {
        Self(Cache::with_weighter(USUAL_LEVELS, MAX_BYTES, Bytes))
    }

    /// Compiles a level that comes in, which must pass more checks than a stored one.
    pub fn sent(&self, level: LevelJson) -> Result<Level, Error> {
        self.0.get_or_insert_with(&(None, Hash::of(json::write(&level)).0), || {
            Level::accept(level).and_then(|level| check_goals(&level).map(|()| level))
        })
    }

    pub fn stored(&self, rules: i64, text: &str) -> Result<Level, Error> {
        self.0.get_or_insert_with(&(Some(rules), Hash::of(text).0), || {
            Level::accept(LevelJson { rules: Some(rules), ..json::parse_loosely(text.as_bytes())? })
        })
    }
}

#[test]
fn a_level_is_compiled_once_and_no_more_are_kept_than_fit() {
    let levels = Compiled::new();
    let [first, second] = [(); 2].map(|()| levels.stored(1, "{}").unwrap());
    assert!(std::ptr::eq(first.compiled(), second.compiled()));
    assert_eq!(levels.stored(2, "{}").unwrap().rules(), 2);
    let refills = "RGB".repeat(3000);
    for move_limit in 1..=1200 {
        levels
            .stored(1, &format!(r#"{{"move_limit":{move_limit},"refills":"{refills}"}}"#))
            .unwrap();
    }
    assert!(levels.0.len() < 1200);
}
