//! Records that repeat another's level, seed and moves.

use std::collections::HashMap;

use super::rivals::undirected;
use super::screened::Screened;
use crate::verify::record::Record;
use crate::wire::hash::Hash;
use crate::wire::moves::{Move, MoveKind};

/// Finds the copies among records. It keeps about 130 bytes for each, and remembers the first 10 million.
///
/// ```
/// use match3::{Copies, Game, Level, Record, screen};
///
/// let level = Level::from_json("{}")?;
/// let mut record = Record::new(&level, "daily")?;
/// record.push(Game::new(&level, "daily")?.hints()[0]);
/// let (mut copies, mut screened) = (Copies::default(), [0, 1].map(|_| screen(record.to_json(), "a secret")));
/// screened.iter_mut().for_each(|one| copies.mark(one));
/// assert_eq!(screened[1].screen().unwrap().copy_of.as_deref(), Some("#1"));
/// # Ok::<(), match3::Error>(())
/// ```
#[derive(Default)]
pub struct Copies {
    /// The name of the first record with each [`likeness`].
    originals: HashMap<[u8; 32], Box<str>>,
    records: u64,
}

impl Copies {
    pub(crate) const MAX_REMEMBERED: usize = 10_000_000;

    /// Gives a record its `copy_of`, if an earlier one with another id has its level, seed and moves.
    pub fn mark(&mut self, screened: &mut Screened) {
        self.records += 1;
        let Some(found) = &mut screened.found else { return };
        let Some(Hash(likeness)) = found.likeness else { return };
        let name = screened.verdict.0.id.clone().unwrap_or_else(|| format!("#{}", self.records));
        if let Some(original) = self.originals.get(&likeness) {
            found.screen.copy_of = (**original != name).then(|| original.to_string());
        } else if !self.is_full() {
            self.originals.insert(likeness, name.into());
        }
    }

    pub(crate) fn is_full(&self) -> bool {
        self.originals.len() >= Self::MAX_REMEMBERED
    }
}

/// A hash that is the same for copies, or `None` for a game with no move. It ignores grants, since
/// each game has its own, and the direction in which a swap was dragged.
pub(super) fn likeness(record: &Record, commitment: Hash) -> Option<Hash> {
    let own = record.moves().iter().filter(|played| played.kind() != MoveKind::Grant);
    let moves: String = own.map(|played| Move(undirected(&played.0)).to_json()).collect();
    let (level, deal) = (record.level().raw_hash(), Hash::of(record.deal().unwrap_or("")));
    (!moves.is_empty()).then(|| Hash::of(format!("{commitment}{level}{deal}{moves}")))
}
