//! The games that earlier runs have screened, kept in a file so that none is screened twice.
//!
//! The file is JSON Lines: a header, and then a summary of each game. A game that is played on is
//! screened again, with the same made-up streams, so its peak can only rise. A player's evidence from
//! the file is therefore at most what the finished games would give, and keeps the same bound.

use std::collections::BTreeMap;
use std::io::{self, BufRead, Write};

use serde::{Deserialize, Serialize};

use super::players::Players;
use super::screened::{GameKey, GameSummary};
use super::screening::Screening;
use crate::verify::verdict::VerdictJson;
use crate::wire::hash::Hash;
use crate::wire::json;

#[derive(PartialEq, Serialize, Deserialize)]
struct Header {
    /// A hash of the settings that decide the evidence. Other settings would be a new chance of a
    /// false alarm.
    screening_history: String,
}

impl Header {
    fn of(Screening { seed, thorough, .. }: &Screening) -> Self {
        Self { screening_history: Hash::of(format!("history/{seed}/{thorough}")).to_string() }
    }
}

#[derive(Serialize, Deserialize)]
struct Line<Reference, Game> {
    reference: Reference,
    #[serde(flatten)]
    game: Game,
}

/// How many turns of each game have been screened.
#[derive(Default)]
pub struct Known(BTreeMap<GameKey, u32>);

impl Known {
    /// Whether this verdict's record has no move that is new.
    pub fn has(&self, verdict: &VerdictJson) -> bool {
        let screened = GameKey::of(verdict).and_then(|key| self.0.get(&key));
        screened.is_some_and(|&turns| Some(turns) >= verdict.turn)
    }
}

/// Adds the games of a history to `players`. An empty file is an empty history.
pub fn read(file: impl BufRead, screening: &Screening, players: &mut Players) -> io::Result<Known> {
    let (mut lines, mut known) = (file.lines(), Known::default());
    let Some(first) = lines.next().transpose()? else { return Ok(known) };
    let header: Header = serde_json::from_str(&first)
        .map_err(|_| io::Error::other("this is not a history that match3 screen wrote"))?;
    if header != Header::of(screening) {
        return Err(io::Error::other(
            "this history was made with another --seed or --thorough; give the same ones, or a new file",
        ));
    }
    for (line, number) in lines.zip(2_u64..) {
        let Line::<String, GameSummary> { reference, game } = serde_json::from_str(&line?)
            .ok()
            .filter(|line: &Line<_, GameSummary>| !line.game.peaks.is_empty())
            .ok_or_else(|| io::Error::other(format!("line {number} is damaged")))?;
        known.0.insert(game.key, game.turns);
        if !players.insert(&reference, game) {
            return Err(io::Error::other("it has over 10 million games, which is the limit"));
        }
    }
    Ok(known)
}

/// Writes the games of `players` as a history.
pub fn write(file: &mut impl Write, screening: &Screening, players: &Players) -> io::Result<()> {
    writeln!(file, "{}", json::write(&Header::of(screening)))?;
    players.games().try_for_each(|(reference, game)| {
        writeln!(file, "{}", json::write(&Line { reference, game }))
    })
}
