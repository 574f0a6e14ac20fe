//! A batch of changes as one transaction.

use rusqlite::{
    CachedStatement, Connection, ErrorCode, OptionalExtension, Params, Result, TransactionBehavior,
    params_from_iter,
};

use crate::store::{
    Advance, Change, Commit, GameKey, Idempotency, Origin, StoreError, Version, effects,
};

pub fn commit(connection: &mut Connection, changes: &[&Change]) -> Result<Vec<Commit>, StoreError> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let mut statements = Statements::new(&transaction)?;
    let results =
        changes.iter().map(|change| statements.apply(change)).collect::<Result<Vec<_>>>()?;
    for (sql, parameters) in effects::of(changes, &results) {
        statements.execute(sql, params_from_iter(parameters))?;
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
            last_move: connection.prepare_cached("SELECT last_move FROM progress WHERE game_key = ? AND version = ?")?,
            append: connection.prepare_cached(
                "INSERT INTO moves (previous, game_key, turn, move, score, digest, played_at) VALUES (?, ?, ?, ?, ?, ?, ?)",
            )?,
            advance: connection.prepare_cached(
                "UPDATE progress SET version = ?, turn = ?, changed_at = ?, last_move = ? WHERE game_key = ?",
            )?,
        })
    }

    fn execute(&self, sql: &str, parameters: impl Params) -> Result<usize> {
        self.connection.prepare_cached(sql)?.execute(parameters)
    }

    fn apply(&mut self, change: &Change) -> Result<Commit> {
        match change {
            Change::Create { origin, version, idempotency } => {
                self.create(origin, *version, *idempotency)
            }
            Change::Advance(advance) => self.advance(advance),
            Change::Delete(key) => self.delete(*key),
        }
    }

    fn create(
        &self,
        origin: &Origin,
        version: Version,
        idempotency: Option<Idempotency>,
    ) -> Result<Commit> {
        let inserted = self.execute(
            "INSERT INTO games (id, rules, level, seed, seed_source, reference, idempotency_key, request_hash, created_at)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
            (
                origin.id.as_bytes(),
                origin.rules,
                &origin.level,
                &origin.seed.0,
                origin.seed_source.name(),
                &origin.reference,
                idempotency.map(|idempotency| idempotency.key.0),
                idempotency.map(|idempotency| idempotency.request.0),
                origin.created_at.0,
            ),
        )?;
        if inserted == 0 {
            return Ok(Commit::Conflict);
        }
        let key = self.connection.last_insert_rowid();
        self.execute(
            "INSERT INTO progress (game_key, version, turn, changed_at) VALUES (?, ?, 0, ?)",
            (key, version.0, origin.created_at.0),
        )?;
        self.execute("INSERT INTO unfinished (game_key) VALUES (?)", [key])?;
        Ok(Commit::Done(key))
    }

    fn advance(&mut self, advance: &Advance) -> Result<Commit> {
        let Advance { key, turn, .. } = *advance;
        let current =
            self.last_move.query_row((key, advance.from.0), |row| row.get::<_, Option<i64>>(0));
        let Some(mut last_move) = current.optional()? else { return Ok(Commit::Conflict) };
        for (turn, played) in advance.turns() {
            self.append.execute((
                last_move,
                key,
                turn,
                &played.json,
                played.score,
                &played.digest.0,
                played.played_at.0,
            ))?;
            last_move = Some(self.connection.last_insert_rowid());
        }
        self.advance.execute((advance.to.0, turn, advance.at.0, last_move, key))?;
        for (grant_id, turn) in &advance.grants {
            self.execute(
                "INSERT INTO grants (game_key, grant_id, turn) VALUES (?, ?, ?)",
                (key, grant_id, turn),
            )?;
        }
        if let Some(ending) = advance.ending {
            self.execute("DELETE FROM unfinished WHERE game_key = ?", [key])?;
            self.execute(
                "INSERT INTO endings (game_key, ended_at, end_reason) VALUES (?, ?, ?)",
                (key, ending.at.0, ending.stored_reason()),
            )?;
        }
        Ok(Commit::Done(key))
    }

    fn delete(&self, key: GameKey) -> Result<Commit> {
        // Links only lead backward, and only within the game, even if they have been damaged.
        const DELETES: [&str; 6] = [
            "WITH RECURSIVE chain (link) AS (
                 SELECT last_move FROM progress WHERE game_key = ?1
                 UNION ALL
                 SELECT previous FROM chain JOIN moves ON move_key = link WHERE previous < link
             )
             DELETE FROM moves WHERE move_key IN chain AND game_key = ?1",
            "DELETE FROM clocks WHERE game_key = ?",
            "DELETE FROM grants WHERE game_key = ?",
            "DELETE FROM unfinished WHERE game_key = ?",
            "DELETE FROM endings WHERE game_key = ?",
            "DELETE FROM progress WHERE game_key = ?",
        ];
        for sql in DELETES {
            self.execute(sql, [key])?;
        }
        let existed = self.execute("DELETE FROM games WHERE game_key = ?", [key])? > 0;
        Ok(if existed { Commit::Done(key) } else { Commit::Conflict })
    }
}
