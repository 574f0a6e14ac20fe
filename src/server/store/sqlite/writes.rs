//! A batch of changes as one transaction.

use rusqlite::{
    CachedStatement, Connection, ErrorCode, OptionalExtension, Params, Result, TransactionBehavior,
    params_from_iter,
};

use crate::server::store::{
    Advance, Change, Commit, Compact, Create, GameKey, StoreError, Version, effects,
};

/// Links only lead backward, and only within the game, even if they have been damaged.
const DELETE_MOVES: &str = "
    WITH RECURSIVE chain (link) AS (
        SELECT last_move FROM progress WHERE game_key = ?1
        UNION ALL
        SELECT previous FROM chain JOIN moves ON move_key = link WHERE previous < link
    )
    DELETE FROM moves WHERE move_key IN chain AND game_key = ?1";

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

    /// The last statement's first number, if it returns any row.
    fn run(&self, statements: Vec<effects::Statement>) -> Result<Commit> {
        let mut last = None;
        for (sql, parameters) in statements {
            let mut statement = self.connection.prepare_cached(sql)?;
            last =
                statement.query_row(params_from_iter(parameters), |row| row.get(0)).optional()?;
        }
        Ok(last.map_or(Commit::Conflict, Commit::Done))
    }

    fn apply(&mut self, change: &Change) -> Result<Commit> {
        let shared = self.run(effects::first(change))?;
        match change {
            Change::Create(create) => self.create(create),
            Change::Advance(advance) => self.advance(advance),
            Change::Delete(key) => self.delete(*key),
            Change::Compact(tidy) => self.tidy(tidy),
            Change::Push(_)
            | Change::Withdraw(_)
            | Change::Watermark { .. }
            | Change::FinishUpgrade => Ok(shared),
        }
    }

    /// Nothing, unless the game is at this version.
    fn last_move(&mut self, key: GameKey, version: Version) -> Result<Option<Option<i64>>> {
        self.last_move.query_row((key, version.0), |row| row.get(0)).optional()
    }

    fn create(&self, create: &Create) -> Result<Commit> {
        let Create { origin, version, idempotency, .. } = create;
        let inserted = self.execute(
            "INSERT INTO games (id, rules, level, seed, seed_source, reference, idempotency_key, request_hash, created_at)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
            (
                origin.id.as_bytes(),
                origin.rules,
                create.own_level(),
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
        let Some(mut last_move) = self.last_move(key, advance.from)? else {
            return Ok(Commit::Conflict);
        };
        if let Some(order) = &advance.order {
            let sql = "INSERT INTO orders (order_hash, terms, turn) VALUES (?, ?, ?) ON CONFLICT DO NOTHING";
            if self.execute(sql, (order.id.0, order.terms.0, turn))? == 0 {
                return Ok(Commit::Conflict);
            }
        }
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

    fn tidy(&self, &Compact { key, version, ref packed, .. }: &Compact) -> Result<Commit> {
        let sql =
            "SELECT game_key FROM progress WHERE game_key = $1 AND version = coalesce($2, version)";
        let found =
            self.run(vec![(sql, vec![key.into(), packed.as_ref().map(|_| version.0).into()])])?;
        if packed.is_some() && found != Commit::Conflict {
            self.execute(DELETE_MOVES, [key])?;
            self.execute("UPDATE progress SET last_move = NULL WHERE game_key = ?", [key])?;
        }
        Ok(found)
    }

    fn delete(&self, key: GameKey) -> Result<Commit> {
        const DELETES: [&str; 8] = [
            DELETE_MOVES,
            "DELETE FROM packed WHERE game_key = ?",
            "DELETE FROM listings WHERE game_key = ?",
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
