//! Levels that have been compiled, for their games to share.

use std::collections::HashMap;
use std::sync::Mutex;

use crate::server::admission::lane::lock;
use crate::wire::hash::Hash;
use crate::wire::level::{Level, LevelJson};
use crate::wire::{Error, json};

/// Past this, all are forgotten. Games keep those that they hold.
const MAX_BYTES: usize = 16 << 20;

/// The rules of a stored level, and the hash of the text that it was read from.
type Source = (Option<i64>, [u8; 32]);

#[derive(Default)]
pub struct Compiled(Mutex<Known>);

#[derive(Default)]
struct Known {
    /// With whether its games are offline.
    levels: HashMap<Source, (Level, bool)>,
    bytes: usize,
}

impl Compiled {
    pub fn sent(&self, level: LevelJson) -> Result<Level, Error> {
        let source = (None, Hash::of(json::write(&level)).0);
        Ok(self.get(source, || Ok((Level::accept(level)?, false)))?.0)
    }

    /// Also returns whether the game is offline.
    pub fn stored(&self, rules: i64, text: &str) -> Result<(Level, bool), Error> {
        self.get((Some(rules), Hash::of(text).0), || Level::from_stored(rules, text))
    }

    fn get(
        &self,
        source: Source,
        compile: impl FnOnce() -> Result<(Level, bool), Error>,
    ) -> Result<(Level, bool), Error> {
        if let Some(known) = lock(&self.0).levels.get(&source) {
            return Ok(known.clone());
        }
        let compiled = compile()?;
        let mut known = lock(&self.0);
        let forgotten = (known.bytes > MAX_BYTES).then(|| std::mem::take(&mut *known));
        known.bytes += compiled.0.heap_bytes();
        let shared = known.levels.entry(source).or_insert(compiled).clone();
        // Freeing them takes a while, and nobody need wait for that.
        drop((known, forgotten));
        Ok(shared)
    }
}

#[test]
fn a_level_is_compiled_once_and_no_more_are_kept_than_fit() {
    let levels = Compiled::default();
    let [first, second] = [(); 2].map(|()| levels.stored(1, "{}").unwrap().0);
    assert!(std::ptr::eq(first.compiled(), second.compiled()));
    assert_eq!(levels.stored(2, "{}").unwrap().0.rules(), 2);
    let refills = "RGB".repeat(3000);
    for move_limit in 1..=1200 {
        levels
            .stored(1, &format!(r#"{{"move_limit":{move_limit},"refills":"{refills}"}}"#))
            .unwrap();
    }
    assert!(lock(&levels.0).levels.len() < 1200);
}
