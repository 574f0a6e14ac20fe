//! A level as a server stores it, which says what a release must know to play it.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::{Accepted, Level, LevelJson, check_rules, features};
use crate::wire::{Error, json};

/// The one feature that is a game's own, and not its level's.
const OFFLINE: &str = "offline";

/// A game that needs nothing beyond its rules is stored bare, as the first release reads it.
#[derive(Serialize, Deserialize)]
struct WithNeeds<'a> {
    #[serde(borrow)]
    needs: Vec<&'a str>,
    level: &'a RawValue,
}

impl Level {
    pub(crate) fn to_stored(&self, offline: bool) -> String {
        let needs: Vec<_> =
            features::used_by(&self.compiled().options).chain(offline.then_some(OFFLINE)).collect();
        if needs.is_empty() {
            return self.to_json();
        }
        json::write(&WithNeeds { needs, level: &self.0.canonical })
    }

    /// Also returns whether the game is offline.
    pub(crate) fn from_stored(rules: i64, text: &str) -> Result<(Self, bool), Error> {
        check_rules(Some(rules))?;
        let (needs, level) = match serde_json::from_str(text) {
            Ok(WithNeeds { needs, level }) => (needs, level.get()),
            Err(_) => (Vec::new(), text),
        };
        if let Some(feature) =
            needs.iter().find(|&&feature| feature != OFFLINE && !features::is_known(feature))
        {
            return Err(Error { names_the_unknown: true, ..Error::request("needs", *feature) });
        }
        let level =
            Self::accept(LevelJson { rules: Some(rules), ..LevelJson::parse(level.as_bytes())? })?;
        Ok((level, needs.contains(&OFFLINE)))
    }

    /// The memory that it holds.
    pub(crate) fn heap_bytes(&self) -> usize {
        size_of::<Accepted>() + self.0.canonical.get().len() + self.compiled().heap_bytes()
    }
}
