//! Finding games: searches, and the unfinished games that are due to end.

use super::change::Scope;
use super::rows::{GameKey, Listed};
use super::time::Time;
use super::value::{Row, Value};
use super::{Result, Store};
use crate::engine::Status;

#[derive(Default)]
pub struct Filter {
    pub reference: Option<String>,
    pub level: Option<String>,
    pub status: Option<Status>,
    /// Created at or after this.
    pub since: Option<Time>,
    /// Created before this.
    pub until: Option<Time>,
}

/// A place in a list of games that is in the order of some time, and then of keys.
pub type Place = (Time, GameKey);

#[derive(Clone, Copy)]
pub enum Direction {
    NewestFirst,
    OldestFirst,
}

/// Gives the statement for each [`Direction`]. It finds the games between the places `$1, $2` and `$3, $4`.
macro_rules! search {
    ($from:literal, $conditions:literal, $limit:literal) => {
        [search!($from, $conditions, $limit, " DESC"), search!($from, $conditions, $limit, "")]
    };
    ($from:literal, $conditions:literal, $limit:literal, $direction:literal) => {
        concat!(
            "SELECT found.created_at, game_key, (SELECT id FROM games WHERE game_key = found.game_key) FROM ",
            $from,
            " WHERE found.created_at >= $1 AND (found.created_at > $1 OR game_key > $2)
                AND found.created_at <= $3 AND (found.created_at < $3 OR game_key < $4) ",
            $conditions,
            " ORDER BY found.created_at", $direction, ", game_key", $direction, " LIMIT ", $limit,
        )
    };
}

impl Store {
    /// The games that follow `place`, with their times of creation.
    pub async fn search(
        &self,
        filter: &Filter,
        direction: Direction,
        place: Place,
        limit: u32,
    ) -> Result<Vec<Listed>> {
        let mut low = (filter.since.unwrap_or(Time(i64::MIN)), 0);
        let mut high = (filter.until.unwrap_or(Time(i64::MAX)), 0);
        match direction {
            Direction::NewestFirst => high = high.min(place),
            Direction::OldestFirst => low = low.max(place),
        }
        let mut parameters = Vec::from([low.0.0, low.1, high.0.0, high.1].map(Value::Integer));
        let (level, status) = (filter.level.as_deref(), filter.status.map(Status::name));
        let sql = if let Some(reference) = filter.reference.as_deref() {
            parameters.extend([level.into(), status.into(), reference.into()]);
            // One player has few games, so they are all read. No index has the times of `games`.
            search!(
                "games AS found JOIN listings USING (game_key)",
                "AND coalesce(level_name, '') = coalesce($5, level_name, '') AND status = coalesce($6, status) AND player_reference = $7",
                "$8"
            )
        } else {
            parameters.extend(level.into_iter().chain(status).map(Value::from));
            // For each of these, an index of `listings` holds the games in order.
            match (level, status) {
                (None, None) => search!("listings AS found", "", "$5"),
                (Some(_), None) => search!("listings AS found", "AND level_name = $5", "$6"),
                (None, Some(_)) => search!("listings AS found", "AND status = $5", "$6"),
                (Some(_), Some(_)) => {
                    search!("listings AS found", "AND level_name = $5 AND status = $6", "$7")
                }
            }
        };
        parameters.push(limit.into());
        self.all(sql[direction as usize], parameters, Listed::read).await
    }

    /// The games with keys below `key`, newest first.
    pub async fn created_before(
        &self,
        key: GameKey,
        limit: u32,
        reference: Option<String>,
    ) -> Result<Vec<Listed>> {
        let sql = match reference {
            Some(_) => {
                "SELECT created_at, game_key, id FROM games WHERE player_reference = $1 AND game_key < $2 ORDER BY game_key DESC LIMIT $3"
            }
            None => {
                "SELECT created_at, game_key, id FROM games WHERE game_key < $1 ORDER BY game_key DESC LIMIT $2"
            }
        };
        let parameters = reference.map(Value::Text).into_iter().chain([key.into(), limit.into()]);
        self.all(sql, parameters.collect(), Listed::read).await
    }

    /// The unfinished games after `place` that have no deadline, and have been idle since before `time`.
    pub async fn idle(
        &self,
        offline: bool,
        time: Time,
        place: Place,
        limit: u32,
    ) -> Result<Vec<Listed>> {
        // SQLite takes CROSS JOIN as the order to read in, and the index of `unfinished` must come first.
        let sql = "SELECT idle_from, unfinished.game_key, id FROM unfinished CROSS JOIN heads CROSS JOIN games
            WHERE heads.game_key = unfinished.game_key AND games.game_key = unfinished.game_key
                AND deadline IS NULL AND unfinished.offline = $1 AND idle_from < $2 AND changed_at < $2
                AND (idle_from, unfinished.game_key) > ($3, $4)
            ORDER BY idle_from, unfinished.game_key LIMIT $5";
        let parameters = [offline.into(), time.0, place.0.0, place.1, limit.into()];
        self.all(sql, parameters.map(Value::Integer).into(), Listed::read).await
    }

    /// The unfinished games after `place` whose deadlines had passed by `now`.
    pub async fn overdue(&self, now: Time, place: Place, limit: u32) -> Result<Vec<Listed>> {
        let sql = "SELECT deadline, game_key, id FROM unfinished JOIN games USING (game_key)
            WHERE deadline <= $1 AND (deadline, game_key) > ($2, $3) ORDER BY deadline, game_key LIMIT $4";
        let parameters = [now.0, place.0.0, place.1, limit.into()];
        self.all(sql, parameters.map(Value::Integer).into(), Listed::read).await
    }

    /// The unfinished games with keys above `key` whose players do not hold the seed.
    pub async fn live_with_hidden_seed(&self, key: GameKey, limit: u32) -> Result<Vec<Listed>> {
        let sql = "SELECT created_at, game_key, id FROM unfinished JOIN games USING (game_key)
            WHERE unfinished.offline = 0 AND game_key > $1 ORDER BY game_key LIMIT $2";
        self.all(sql, vec![key.into(), limit.into()], Listed::read).await
    }

    /// Counts the idle time of every offline game from now, since a restore has lost their latest moves.
    pub async fn renew_offline_games(&self) -> Result<()> {
        let sql = "UPDATE unfinished SET idle_from = $1 WHERE offline = 1";
        self.run(Scope::Everything, vec![(sql, vec![self.now().0.into()])]).await.map(drop)
    }

    /// Whether an unfinished game hides this seed from its player. It reads every such game.
    pub async fn is_seed_in_play(&self, seed: &str) -> Result<bool> {
        let sql = "SELECT game_key FROM unfinished
            WHERE offline = 0 AND (SELECT seed FROM games WHERE game_key = unfinished.game_key) = $1 LIMIT 1";
        Ok(self.one(sql, vec![seed.into()], Row::take::<i64>).await?.is_some())
    }
}
