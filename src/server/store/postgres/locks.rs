//! The locks of a batch. A writer only ever tries a lock, so no node waits for another's flush, or for a
//! node that has been cut off, and none can deadlock. A change that does not get its locks is set aside.
//!
//! They are advisory locks, which end with the transaction. Whoever writes a row holds the lock that guards it.

use crate::server::store::Change;
use crate::server::store::change::{Lock, Scope};

/// Gives the backend's process id, and the first shard of the counters that no other transaction has.
/// Shard 0 is the catalogue's. It waits only for [`LOCK_EVERYTHING`].
pub const OPEN: &str = "SELECT pg_backend_pid()::bigint, (
        SELECT shard::bigint FROM (SELECT generate_series(1, 1000000) AS shard) AS shards
        WHERE pg_try_advisory_xact_lock(1295205443, shard) LIMIT 1
    ) FROM pg_advisory_xact_lock_shared(1295205442, 3)";
pub const LOCK_EVERYTHING: &str = "SELECT FROM pg_advisory_xact_lock(1295205442, 3)";

/// Gives the locks that are taken.
pub const TRY: &str =
    "SELECT lock FROM unnest($1::bigint[]) AS lock WHERE NOT pg_try_advisory_xact_lock(lock)";

/// Creates share the lock of a level that is stored, and have it alone to store it. Gives the hashes whose locks are taken.
pub const TRY_LEVELS_TO_USE: &str = "
    SELECT used FROM unnest($1::bytea[]) AS used, LATERAL (SELECT ('x' || encode(used, 'hex'))::bit(64)::bigint AS lock) AS level
    WHERE NOT CASE WHEN (SELECT true FROM levels WHERE hash = used) THEN pg_try_advisory_xact_lock_shared(lock)
        ELSE pg_try_advisory_xact_lock(lock) END";

/// A level goes with its last game, so a delete that may be the last needs the level's lock alone. Any
/// other shares it. The first statement marks the games that are going, which sets their rows' `xmax`.
/// The second looks for a game of the level that nobody has marked: whoever deletes that one comes
/// later, and will see these marks. It gives the games whose locks are taken.
pub const TRY_LEVELS_TO_LEAVE: [&str; 2] = [
    "SELECT FROM listings WHERE game_key = ANY ($1::bigint[]) FOR UPDATE",
    "SELECT game_key FROM listings AS going,
        LATERAL (SELECT ('x' || encode(hash, 'hex'))::bit(64)::bigint AS lock FROM levels WHERE level_key = going.level_key LIMIT 1) AS level
    WHERE game_key = ANY ($1::bigint[]) AND CASE WHEN NOT pg_try_advisory_xact_lock_shared(lock) THEN true
        WHEN (SELECT true FROM listings WHERE level_key = going.level_key AND xmax = '0' LIMIT 1) THEN false
        ELSE NOT pg_try_advisory_xact_lock(lock) END",
];

/// The locks that a change needs alone, apart from its level's.
pub fn of(change: &Change) -> Vec<Lock> {
    let (game, row, pass) = match change {
        Change::Create(create) => {
            (None, create.idempotency.map(|idempotency| idempotency.key), create.pass.as_ref())
        }
        Change::Advance(key, advance) => {
            (Some(*key), advance.order.as_ref().map(|order| order.id), advance.pass.as_deref())
        }
        Change::Delete(key) | Change::Pack(key, _) => (Some(*key), None, None),
        Change::Script(Scope::Rows(locks), _) => return locks.clone(),
        Change::Script(..) => return Vec::new(),
    };
    let locks = [game.map(Lock::game), row.map(Lock::row), pass.map(|pass| Lock::pass(pass.id))];
    locks.into_iter().flatten().collect()
}
