-- Times are milliseconds since 1970, UTC. Hashes are raw SHA-256.

-- What a game was created with. It never changes.
CREATE TABLE games (
    -- Never reused, since list cursors and caches hold it.
    game_key        INTEGER PRIMARY KEY AUTOINCREMENT,
    id              BLOB    NOT NULL UNIQUE,
    rules           INTEGER NOT NULL,
    level           TEXT    NOT NULL,
    seed            TEXT    NOT NULL,
    seed_source     TEXT    NOT NULL,
    reference       TEXT,
    idempotency_key BLOB,
    request_hash    BLOB,
    created_at      INTEGER NOT NULL
) STRICT;
CREATE INDEX games_by_reference ON games (reference) WHERE reference IS NOT NULL;
CREATE UNIQUE INDEX games_by_idempotency_key ON games (idempotency_key) WHERE idempotency_key IS NOT NULL;

-- What every turn changes, kept narrow so that many games share a page.
CREATE TABLE progress (
    game_key   INTEGER PRIMARY KEY,
    version    INTEGER NOT NULL,
    turn       INTEGER NOT NULL,
    changed_at INTEGER NOT NULL,
    last_move  INTEGER
) STRICT;

-- One log for all games, in commit order, so that a commit's moves share pages whichever games
-- they are of. An index by game would dirty a page for each; `previous` links a game's moves instead.
CREATE TABLE moves (
    move_key  INTEGER PRIMARY KEY,
    previous  INTEGER,
    game_key  INTEGER NOT NULL,
    turn      INTEGER NOT NULL,
    move      TEXT    NOT NULL,
    score     INTEGER NOT NULL,
    digest    BLOB    NOT NULL,
    played_at INTEGER NOT NULL
) STRICT;

CREATE TABLE grants (
    game_key INTEGER NOT NULL,
    grant_id TEXT    NOT NULL,
    turn     INTEGER NOT NULL,
    PRIMARY KEY (game_key, grant_id)
) STRICT, WITHOUT ROWID;

-- The games that have not ended, so that expiry need not read the rest.
CREATE TABLE unfinished (
    game_key INTEGER PRIMARY KEY
) STRICT;

CREATE TABLE endings (
    -- The order of the feed. Never reused, since feed cursors hold it.
    position   INTEGER PRIMARY KEY AUTOINCREMENT,
    game_key   INTEGER NOT NULL UNIQUE,
    ended_at   INTEGER NOT NULL,
    end_reason TEXT    NOT NULL
) STRICT;
CREATE INDEX endings_by_time ON endings (ended_at);

CREATE TABLE secrets (
    name  TEXT PRIMARY KEY,
    value BLOB NOT NULL
) STRICT;
