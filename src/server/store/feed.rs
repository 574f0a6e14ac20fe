//! The feed: ended games, in the order of their positions.
//!
//! A game takes its position in the transaction that ends it. On PostgreSQL, 8 may then commit before 7.
//! Writers do not take turns to prevent that. A reader that meets a gap waits to see whether it fills.
//! A backup does not wait, so it can hold 8 and not 7.

use super::change::Scope;
use super::rows::Listed;
use super::time::Time;
use super::value::{Row, unreadable};
use super::{Result, Store};

/// What is known of a position.
pub struct Place {
    /// When the game there ended.
    pub ended_at: Option<Time>,
    /// If a restore has undone an ending that a reader may have passed on the way here, the backup's last position.
    pub last_kept: Option<i64>,
}

impl Store {
    /// The position of the latest ended game that is still there.
    pub async fn end_of_feed(&self) -> Result<i64> {
        let sql = "SELECT coalesce(max(position), 0) FROM endings";
        Ok(self.one(sql, Vec::new(), Row::take).await?.unwrap_or(0))
    }

    /// Up to `limit` games after `position`, with the times of their ends, and whether more follow.
    /// No game will ever appear before or among them.
    pub async fn ended_after(&self, position: i64, limit: u32) -> Result<(Vec<Listed>, bool)> {
        let sql = "SELECT ended_at, position, id FROM endings JOIN games USING (game_key)
            WHERE position > $1 ORDER BY position LIMIT $2";
        let read = || self.all(sql, vec![position.into(), (limit + 1).into()], Listed::read);
        let mut listed = read().await?;
        let mut settled = listed.len();
        if let Some(last) = listed.last().map(|game| game.position).filter(|_| self.is_shared()) {
            let is_unbroken = |&(game, before): &(&Listed, i64)| game.position - 1 == before;
            let befores = [position].into_iter().chain(listed.iter().map(|game| game.position));
            settled = listed.iter().zip(befores).take_while(is_unbroken).count();
            // Whoever holds a position below `last` had begun to write before that one was read.
            if settled < listed.len() && self.outlast_writers("endings").await? {
                listed = read().await?;
                settled = listed.partition_point(|game| game.position <= last);
            }
        }
        let shown = settled.min(limit as usize);
        let has_more = listed.len() > shown;
        listed.truncate(shown);
        Ok((listed, has_more))
    }

    /// The games that ended first, of those that ended before `time`.
    pub async fn ended_before(&self, time: Time, limit: u32) -> Result<Vec<Listed>> {
        let sql = "SELECT ended_at, position, id FROM endings JOIN games USING (game_key)
            WHERE ended_at < $1 ORDER BY ended_at LIMIT $2";
        self.all(sql, vec![time.0.into(), limit.into()], Listed::read).await
    }

    pub async fn place_in_feed(&self, position: i64) -> Result<Place> {
        let sql = "SELECT (SELECT ended_at FROM endings WHERE position = $1),
            (SELECT min(last_kept) FROM feed_gaps WHERE last_whole < $1 AND resumed > $1)";
        let read = |row: &mut Row| {
            Ok(Place { ended_at: row.optional()?.map(Time), last_kept: row.optional()? })
        };
        self.one(sql, vec![position.into()], read).await?.ok_or_else(unreadable)
    }

    /// The last position that has been given out, even if its game is gone.
    pub async fn last_position(&self) -> Result<i64> {
        let sql = if self.is_shared() {
            // A role with no right to read the sequence cannot tell, and takes it as endless.
            "SELECT CASE WHEN has_sequence_privilege('endings_position_seq', 'SELECT')
                THEN coalesce(pg_sequence_last_value('endings_position_seq'), 0)
                ELSE 9223372036854775807 END"
        } else {
            "SELECT seq FROM sqlite_sequence WHERE name = 'endings'"
        };
        Ok(self.one(sql, Vec::new(), Row::take).await?.unwrap_or(0))
    }

    /// The position before the first gap that a transaction may yet have filled. The packer has waited out those that it has passed.
    async fn last_whole_position(&self) -> Result<i64> {
        let sql = "WITH settled AS (
                SELECT greatest(value, (SELECT max(resumed) FROM feed_gaps)) AS position FROM watermarks WHERE name = 'packed'
            )
            SELECT min(position) FROM (
                TABLE settled UNION ALL SELECT position FROM endings WHERE position > (TABLE settled)
            ) AS kept WHERE NOT EXISTS (SELECT FROM endings WHERE position = kept.position + 1)";
        self.one(sql, Vec::new(), Row::take).await?.ok_or_else(unreadable)
    }

    /// Moves the feed past every position that can have been given out since the backup, and marks those as lost.
    pub async fn skip_lost_positions(&self) -> Result<()> {
        const MARK: &str = "INSERT INTO feed_gaps VALUES ($1, $2, $3)";
        let (last_kept, skip): (_, &[_]) = if self.is_shared() {
            // The sequence is no guide here: after a recovery to a point in time, it runs ahead.
            (self.end_of_feed().await?, &["SELECT setval('endings_position_seq', $1)"])
        } else {
            (
                self.last_position().await?,
                &[
                    "DELETE FROM sqlite_sequence WHERE name = 'endings' AND seq < $1",
                    "INSERT INTO sqlite_sequence VALUES ('endings', $1)",
                ],
            )
        };
        let last_whole = if self.is_shared() {
            self.last_whole_position().await?.min(last_kept)
        } else {
            last_kept
        };
        // No database ends a thousand games in a millisecond, so this is later than any lost position.
        let resumed = (self.now().0 * 1000).max(last_kept + 1);
        let mut script = vec![(MARK, vec![last_whole.into(), last_kept.into(), resumed.into()])];
        script.extend(skip.iter().map(|&sql| (sql, vec![resumed.into()])));
        self.run(Scope::Everything, script).await.map(drop)
    }
}
