//! A batch of changes as one transaction.

use rusqlite::{
    CachedStatement, Connection, ErrorCode, OptionalExtension, Params, Result, TransactionBehavior,
    params_from_iter,
};

use crate::server::store::effects::{Effects, EffectsSql};
use crate::server::store::value::Statement;
use crate::server::store::{
    Advance, Change, Commit, Create, GameKey, Pack, PassUpdate, StoreError, Version,
};

/// Deletes a game's moves by following their links: only backward and within the game, even if they are damaged.
const DELETE_MOVES: &str = "
    WITH RECURSIVE chain (link) AS (
        SELECT coalesce(heads.last_move, leftovers.last_move) FROM heads LEFT JOIN leftovers USING (game_key) WHERE game_key = ?1
        UNION ALL
        SELECT previous FROM chain JOIN moves ON move_key = link WHERE previous < link
    )
    DELETE FROM moves WHERE move_key IN chain AND game_key = ?1";

/// Takes a game that is deleted while it is `playing` out of that count, since it will never end.
const UNCOUNT: &str = "UPDATE counters SET games = games - 1 WHERE counter = 'playing'
    AND version_key = (SELECT version_key FROM listings WHERE game_key = ? AND status = 'playing')";
/// Deletes the level's row unless another game uses it.
const RELEASE_LEVEL: &str =
    "DELETE FROM levels WHERE level_key = (SELECT level_key FROM listings WHERE game_key = ?1)
    AND NOT EXISTS (SELECT 1 FROM listings WHERE level_key = levels.level_key AND game_key <> ?1)";

const EFFECTS: EffectsSql = EffectsSql {
    keep_level: "INSERT INTO levels (hash, level) SELECT ?1, ?2 WHERE NOT EXISTS (SELECT 1 FROM levels WHERE hash = ?1)",
    list: "INSERT INTO listings (game_key, status, created_at, level_key, level_name, version_key)
        VALUES (?, ?, ?, (SELECT level_key FROM levels WHERE hash = ?), ?, ?)",
    open: "INSERT INTO unfinished (game_key, deadline, offline, idle_from) VALUES (?, ?, ?, ?)",
    start_clock: "INSERT INTO clocks (game_key, turn, ends_at) VALUES (?, ?, ?)",
    set_deadline: "UPDATE unfinished SET deadline = ? WHERE game_key = ?",
    set_status: "UPDATE listings SET status = ? WHERE game_key = ?",
    close: "DELETE FROM unfinished WHERE game_key = ?",
    count: "INSERT INTO counters (counter, bucket, games, version_key)
        SELECT ?, ?, ?, version_key FROM level_versions WHERE version_key = ?
        ON CONFLICT DO UPDATE SET games = games + excluded.games",
    end: "INSERT INTO endings (game_key, ended_at, end_reason) VALUES (?, ?, ?)",
};

pub fn commit(connection: &mut Connection, changes: &[&Change]) -> Result<Vec<Commit>, StoreError> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let mut statements = Statements::new(&transaction)?;
    let results =
        changes.iter().map(|change| statements.apply(change)).collect::<Result<Vec<_>>>()?;
    for (sql, rows) in Effects::of(changes, &results).into_writes(&EFFECTS) {
        for row in rows {
            statements.execute(sql, params_from_iter(row))?;
        }
    }
    drop(statements);
    transaction.commit().map_err(|error| {
        // A write that failed left no commit mark. After a failed sync, the mark may be on disk.
        let unwritten = error.sqlite_error_code() == Some(ErrorCode::DiskFull)
            || error.sqlite_extended_error_code() == Some(rusqlite::ffi::SQLITE_IOERR_WRITE);
        if unwritten { error.into() } else { StoreError::Unknown(error.to_string()) }
    })?;
    Ok(results)
}

struct Statements<'a> {
    connection: &'a Connection,
    // Every turn runs these three, so they are looked up once a batch.
    last_move: CachedStatement<'a>,
    append: CachedStatement<'a>,
    advance: CachedStatement<'a>,
}

impl<'a> Statements<'a> {
    fn new(connection: &'a Connection) -> Result<Self> {
        Ok(Self {
            connection,
            last_move: connection.prepare_cached("SELECT last_move FROM heads WHERE game_key = ? AND version = ?")?,
            append: connection.prepare_cached(
                "INSERT INTO moves (previous, game_key, turn, move, score, digest, played_at) VALUES (?, ?, ?, ?, ?, ?, ?)",
            )?,
            advance: connection.prepare_cached(
                "UPDATE heads SET version = ?, turn = ?, changed_at = ?, last_move = ? WHERE game_key = ?",
            )?,
        })
    }

    fn execute(&self, sql: &str, parameters: impl Params) -> Result<usize> {
        self.connection.prepare_cached(sql)?.execute(parameters)
    }

    /// Gives the first number that the last statement returns, or a conflict if it returns no row.
    fn run(&self, statements: &[Statement]) -> Result<Commit> {
        let mut last = None;
        for (sql, parameters) in statements {
            let mut statement = self.connection.prepare_cached(sql)?;
            last =
                statement.query_row(params_from_iter(parameters), |row| row.get(0)).optional()?;
        }
        Ok(last.map_or(Commit::Conflict, Commit::Done))
    }

    fn apply(&mut self, change: &Change) -> Result<Commit> {
        match change {
            Change::Create(create) => self.create(create),
            Change::Advance(key, advance) => self.advance(*key, advance),
            Change::Delete(key) => self.delete(*key),
            Change::Pack(key, pack) => self.pack(*key, pack),
            Change::Script(_, script) => self.run(script),
        }
    }

    /// The key of the game's last move, if it has one. Gives nothing unless the game is at this version.
    fn last_move(&mut self, key: GameKey, version: Version) -> Result<Option<Option<i64>>> {
        self.last_move.query_row((key, version.0), |row| row.get(0)).optional()
    }

    fn is_unchanged(&self, pass: Option<&PassUpdate>) -> Result<bool> {
        let Some(pass) = pass else { return Ok(true) };
        let sql = "SELECT 1 FROM passes WHERE id = ? AND revision = ?";
        self.connection.prepare_cached(sql)?.exists((pass.id.as_bytes(), pass.revision))
    }

    fn update(&self, pass: Option<&PassUpdate>) -> Result<()> {
        let Some(PassUpdate { id, next, spent, .. }) = pass else { return Ok(()) };
        let sql =
            "UPDATE passes SET revision = revision + 1, next_number = ?, spent = ? WHERE id = ?";
        self.execute(sql, (next, spent, id.as_bytes())).map(drop)
    }

    fn create(&mut self, create: &Create) -> Result<Commit> {
        let Create { row, version, idempotency, pass, first_turns } = create;
        let sql = "INSERT INTO games (id, rules, seed, seed_source, player_reference, offline, tags, number, created_at, expires_at, idempotency_key, request_hash, deal)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING";
        if !self.is_unchanged(pass.as_ref())?
            || self.execute(sql, params_from_iter(row.parameters(*idempotency)))? == 0
        {
            return Ok(Commit::Conflict);
        }
        let key = self.connection.last_insert_rowid();
        self.execute(
            "INSERT INTO heads (game_key, version, turn, changed_at) VALUES (?, ?, 0, ?)",
            (key, version.0, row.details.created_at.0),
        )?;
        self.update(pass.as_ref())?;
        first_turns.as_ref().map_or(Ok(Commit::Done(key)), |turns| self.advance(key, turns))
    }

    fn advance(&mut self, key: GameKey, advance: &Advance) -> Result<Commit> {
        let (turn, at, pass) = (advance.turn, advance.at.0, advance.pass.as_deref());
        let Some(mut last_move) = self.last_move(key, advance.from)? else {
            return Ok(Commit::Conflict);
        };
        if !self.is_unchanged(pass)? {
            return Ok(Commit::Conflict);
        }
        if let Some(order) = &advance.order {
            let sql = "INSERT INTO orders (order_hash, terms, game_id, turn) VALUES (?, ?, ?, ?)
                ON CONFLICT DO UPDATE SET turn = excluded.turn WHERE turn = 0 AND terms = excluded.terms";
            let game = order.game.map(uuid::Uuid::into_bytes);
            if self.execute(sql, (order.id.0, order.terms.0, game, turn))? == 0 {
                return Ok(Commit::Conflict);
            }
        }
        self.update(pass)?;
        for (turn, played) in advance.turns() {
            let (json, score, digest) = (&played.json, played.score, &played.digest.0);
            self.append.execute((last_move, key, turn, json, score, digest, at))?;
            last_move = Some(self.connection.last_insert_rowid());
        }
        self.advance.execute((advance.to.0, turn, at, last_move, key))?;
        for (grant_id, turn) in &advance.grants {
            self.execute(
                "INSERT INTO grants (game_key, grant_id, turn, from_allowance) VALUES (?, ?, ?, ?)",
                (key, grant_id, turn, advance.from_allowance),
            )?;
        }
        Ok(Commit::Done(key))
    }

    fn pack(&mut self, key: GameKey, pack: &Pack) -> Result<Commit> {
        let Some(last_move) = self.last_move(key, pack.version)? else {
            return Ok(Commit::Conflict);
        };
        match last_move {
            Some(last) if pack.leaves_rows => {
                self.execute("INSERT OR REPLACE INTO leftovers VALUES (?, ?)", [key, last])?
            }
            _ => self.execute(DELETE_MOVES, [key])?,
        };
        self.execute("UPDATE heads SET last_move = NULL WHERE game_key = ?", [key])?;
        self.execute(
            "INSERT INTO packed VALUES (?, ?) ON CONFLICT DO NOTHING",
            (key, &pack.bytes),
        )?;
        Ok(Commit::Done(key))
    }

    fn delete(&self, key: GameKey) -> Result<Commit> {
        const DELETES: [&str; 11] = [
            UNCOUNT,
            RELEASE_LEVEL,
            DELETE_MOVES,
            "DELETE FROM leftovers WHERE game_key = ?",
            "DELETE FROM packed WHERE game_key = ?",
            "DELETE FROM listings WHERE game_key = ?",
            "DELETE FROM clocks WHERE game_key = ?",
            "DELETE FROM grants WHERE game_key = ?",
            "DELETE FROM unfinished WHERE game_key = ?",
            "DELETE FROM endings WHERE game_key = ?",
            "DELETE FROM heads WHERE game_key = ?",
        ];
        for sql in DELETES {
            self.execute(sql, [key])?;
        }
        let existed = self.execute("DELETE FROM games WHERE game_key = ?", [key])? > 0;
        Ok(if existed { Commit::Done(key) } else { Commit::Conflict })
    }
}
