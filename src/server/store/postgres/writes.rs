//! The writes of a batch: one statement for each kind of row, which takes an array for each column.

use crate::server::store::effects::{Effects, EffectsSql, Rows};
use crate::server::store::value::{Statement, Value};
use crate::server::store::{Advance, Change, Commit, GameKey, PassUpdate};

const INSERT_HEADS: &str = "INSERT INTO heads (game_key, version, turn, changed_at)
    SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::bigint[], $4::bigint[])";
/// Updates look their values up by position. A join with the arrays could be planned as a scan of the table.
const UPDATE_HEADS: &str = "UPDATE heads SET version = ($2::bigint[])[array_position($1, game_key)],
        turn = ($3::bigint[])[array_position($1, game_key)], changed_at = ($4::bigint[])[array_position($1, game_key)]
    WHERE game_key = ANY ($1::bigint[])";
const INSERT_MOVES: &str = "INSERT INTO moves (game_key, turn, move, score, digest, played_at)
    SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::text[], $4::bigint[], $5::bytea[], $6::bigint[])";
const INSERT_GRANTS: &str = "INSERT INTO grants (game_key, grant_id, turn, from_allowance)
    SELECT * FROM unnest($1::bigint[], $2::text[], $3::bigint[], $4::bigint[])";
const PAY_ORDERS: &str = "INSERT INTO orders (order_hash, terms, game_id, turn)
    SELECT * FROM unnest($1::bytea[], $2::bytea[], $3::uuid[], $4::bigint[])
    ON CONFLICT (order_hash) DO UPDATE SET turn = excluded.turn";
const UPDATE_PASSES: &str = "UPDATE passes SET revision = revision + 1,
        next_number = ($2::bigint[])[array_position($1, id)], spent = ($3::text[])[array_position($1, id)]
    WHERE id = ANY ($1::uuid[])";
const INSERT_PACKED: &str =
    "INSERT INTO packed SELECT * FROM unnest($1::bigint[], $2::bytea[]) ON CONFLICT DO NOTHING";
const DELETE_MOVES: &str = "DELETE FROM moves WHERE game_key = ANY ($1::bigint[])";

/// Takes the games that are deleted while they are `playing` out of that count, since they will never end.
const UNCOUNT: &str = "INSERT INTO counters (counter, bucket, games, version_key, shard)
    SELECT 'playing', 0, -count(*), version_key, $2 FROM listings
    WHERE game_key = ANY ($1::bigint[]) AND (SELECT status = 'playing' FROM level_versions WHERE version_key = listings.version_key)
    GROUP BY version_key
    ON CONFLICT (version_key, counter, bucket, shard) DO UPDATE SET games = counters.games + excluded.games";
/// Deletes the rows of these games' levels, unless other games use them.
const RELEASE_LEVELS: &str = "DELETE FROM levels
    WHERE level_key = ANY (ARRAY(SELECT level_key FROM listings WHERE game_key = ANY ($1::bigint[])))
        AND (SELECT true FROM listings WHERE level_key = levels.level_key AND game_key <> ALL ($1) LIMIT 1) IS NULL";
/// Foreign keys take all of a game's other rows with it, but for its moves.
const DELETE_GAMES: &str = "DELETE FROM games WHERE game_key = ANY ($1::bigint[])";

const EFFECTS: EffectsSql = EffectsSql {
    keep_level: "INSERT INTO levels (hash, level) SELECT * FROM unnest($1::bytea[], $2::text[]) AS new (hash, level)
        WHERE (SELECT true FROM levels WHERE hash = new.hash) IS NULL ON CONFLICT DO NOTHING",
    list: "INSERT INTO listings (game_key, status, created_at, level_key, level_name, version_key)
        SELECT game, status, at, (SELECT level_key FROM levels WHERE hash = new.hash), name, version
        FROM unnest($1::bigint[], $2::text[], $3::bigint[], $4::bytea[], $5::text[], $6::bigint[]) AS new (game, status, at, hash, name, version)",
    open: "INSERT INTO unfinished (game_key, deadline, offline, idle_from)
        SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::bigint[], $4::bigint[])",
    start_clock: "INSERT INTO clocks (game_key, turn, ends_at) SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::bigint[])",
    set_deadline: "UPDATE unfinished SET deadline = ($1::bigint[])[array_position($2, game_key)] WHERE game_key = ANY ($2::bigint[])",
    set_status: "UPDATE listings SET status = ($1::text[])[array_position($2, game_key)] WHERE game_key = ANY ($2::bigint[])",
    close: "DELETE FROM unfinished WHERE game_key = ANY ($1::bigint[])",
    count: "INSERT INTO counters (counter, bucket, games, version_key, shard)
        SELECT *, $5::bigint FROM unnest($1::text[], $2::bigint[], $3::bigint[], $4::bigint[]) AS new (counter, bucket, games, version)
        WHERE (SELECT true FROM level_versions WHERE version_key = version)
        ON CONFLICT (version_key, counter, bucket, shard) DO UPDATE SET games = counters.games + excluded.games",
    end: "INSERT INTO endings (game_key, ended_at, end_reason) SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::text[])",
};

#[derive(Default)]
struct Writes {
    new_heads: Rows,
    heads: Rows,
    moves: Rows,
    grants: Rows,
    orders: Rows,
    passes: Rows,
    packed: Rows,
    /// The games that are packed or deleted.
    without_moves: Rows,
    deleted: Rows,
}

/// The statements for the changes that are done. Scripts and the rows of `games` are the caller's.
pub fn statements(changes: &[&Change], results: &[Commit], shard: i64) -> Vec<Statement> {
    let mut writes = Writes::default();
    for (change, result) in changes.iter().zip(results) {
        if let &Commit::Done(key) = result {
            writes.add(key, change);
        }
    }
    let own = [
        (UNCOUNT, writes.deleted.clone()),
        (RELEASE_LEVELS, writes.deleted.clone()),
        (DELETE_GAMES, writes.deleted),
        (DELETE_MOVES, writes.without_moves),
        (INSERT_PACKED, writes.packed),
        (INSERT_HEADS, writes.new_heads),
        (UPDATE_HEADS, writes.heads),
        (INSERT_MOVES, writes.moves),
        (INSERT_GRANTS, writes.grants),
        (PAY_ORDERS, writes.orders),
        (UPDATE_PASSES, writes.passes),
    ];
    let all = own.into_iter().chain(Effects::of(changes, results).into_writes(&EFFECTS));
    let statement = |(sql, rows): (_, Rows)| {
        let mut parameters = Value::columns(&rows);
        parameters.extend([UNCOUNT, EFFECTS.count].contains(&sql).then_some(shard.into()));
        (sql, parameters)
    };
    all.filter(|(_, rows)| !rows.is_empty()).map(statement).collect()
}

impl Writes {
    fn add(&mut self, key: GameKey, change: &Change) {
        let head = |Advance { to, turn, at, .. }: &Advance| {
            vec![key.into(), to.0.into(), (*turn).into(), at.0.into()]
        };
        match change {
            Change::Create(create) => {
                let dealt = [key, create.version.0, 0, create.row.details.created_at.0];
                let dealt = || dealt.map(Value::Integer).into();
                self.new_heads.push(create.first_turns.as_ref().map_or_else(dealt, head));
                create.first_turns.iter().for_each(|turns| self.play(key, turns));
                self.spend(create.pass.as_ref());
            }
            Change::Advance(_, advance) => {
                self.heads.push(head(advance));
                self.play(key, advance);
            }
            Change::Delete(_) => {
                self.deleted.push(vec![key.into()]);
                self.without_moves.push(vec![key.into()]);
            }
            Change::Pack(_, pack) => {
                self.packed.push(vec![key.into(), Value::Bytes(pack.bytes.clone())]);
                self.without_moves.push(vec![key.into()]);
            }
            Change::Script(..) => {}
        }
    }

    fn play(&mut self, key: GameKey, advance: &Advance) {
        self.moves.extend(advance.turns().map(|(turn, played)| {
            let (json, score, digest) = (played.json.as_str(), played.score, played.digest);
            vec![
                key.into(),
                turn.into(),
                json.into(),
                score.into(),
                digest.into(),
                advance.at.0.into(),
            ]
        }));
        self.grants.extend(advance.grants.iter().map(|(id, turn)| {
            vec![key.into(), id.as_str().into(), (*turn).into(), advance.from_allowance.into()]
        }));
        self.orders.extend(advance.order.iter().map(|order| {
            vec![order.id.into(), order.terms.into(), order.game.into(), advance.turn.into()]
        }));
        self.spend(advance.pass.as_deref());
    }

    fn spend(&mut self, pass: Option<&PassUpdate>) {
        let row = |pass: &PassUpdate| vec![pass.id.into(), pass.next.into(), (&*pass.spent).into()];
        self.passes.extend(pass.map(row));
    }
}
