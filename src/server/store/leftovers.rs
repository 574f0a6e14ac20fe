//! The rows that packing has left in SQLite's log of moves.
//!
//! Games that are played side by side have their moves on the same pages. Deleting one game's moves would
//! write a page for each, so those of many games are deleted together, in the order of the log.

use super::change::Scope;
use super::rows::GameKey;
use super::time::Time;
use super::value::Row;
use super::{Reader, Result, Store};

/// About how many moves a page of the log holds.
const MOVES_A_PAGE: i64 = 32;
/// Writing this many pages holds up the writer for a millisecond or two.
pub const PAGES_A_COMMIT: usize = 128;

/// Gives the moves of whole games, the latest first, so that it reads each page once.
const SELECT: &str = "
    WITH RECURSIVE chain (link, game, is_last) AS (
        SELECT last_move, game_key, true FROM (
            SELECT game_key, leftovers.last_move, sum(turn) OVER (ORDER BY game_key) - turn AS before
            FROM (SELECT * FROM leftovers ORDER BY game_key LIMIT $1) AS leftovers JOIN heads USING (game_key)
        ) WHERE before < $1
        UNION ALL
        SELECT previous, game, false FROM chain JOIN moves ON move_key = link WHERE previous < link AND game_key = game
        ORDER BY 1 DESC
    )
    SELECT * FROM chain";

pub struct Leftover {
    move_key: i64,
    game: GameKey,
    /// Nothing of its game is left once this has gone.
    pub is_last: bool,
}

impl Leftover {
    pub fn shares_a_page(&self, other: &Self) -> bool {
        self.move_key / MOVES_A_PAGE == other.move_key / MOVES_A_PAGE
    }
}

/// Whether these moves are on too many pages to be deleted in one commit.
pub(super) fn are_scattered(move_keys: &[i64]) -> bool {
    let mut pages = Vec::from_iter(move_keys.iter().map(|key| key / MOVES_A_PAGE));
    pages.sort_unstable();
    pages.dedup();
    pages.len() > PAGES_A_COMMIT
}

impl Store {
    /// The moves of whole games, oldest first. It takes no further game once it has `enough`.
    pub async fn leftovers(&self, enough: u32) -> Result<Vec<Leftover>> {
        let Reader::Sqlite(readers) = &self.reader else { return Ok(Vec::new()) };
        let read = |row: &rusqlite::Row<'_>| {
            Ok(Leftover { move_key: row.get(0)?, game: row.get(1)?, is_last: row.get(2)? })
        };
        let mut moves = readers.query_as(SELECT, vec![enough.into()], read).await?;
        moves.reverse();
        Ok(moves)
    }

    /// When the first game that has leftovers ended.
    pub async fn leftovers_since(&self) -> Result<Option<Time>> {
        if self.is_shared() {
            return Ok(None);
        }
        let sql =
            "SELECT ended_at FROM endings WHERE game_key = (SELECT min(game_key) FROM leftovers)";
        Ok(self.one(sql, Vec::new(), Row::take).await?.map(Time))
    }

    /// A game's moves must go oldest first, so that its last one still leads to all that remain.
    pub async fn delete_leftovers(&self, moves: &[Leftover]) -> Result<()> {
        let mut script = Vec::new();
        for &Leftover { move_key, game, is_last } in moves {
            let sql = "DELETE FROM moves WHERE move_key = $1 AND game_key = $2";
            script.push((sql, vec![move_key.into(), game.into()]));
            if is_last {
                script.push(("DELETE FROM leftovers WHERE game_key = $1", vec![game.into()]));
            }
        }
        self.run(Scope::Rows(Vec::new()), script).await.map(drop)
    }
}
