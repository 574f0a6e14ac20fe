-- Of each timed game that has been started.
CREATE TABLE clocks (
    game_key INTEGER PRIMARY KEY,
    -- The game's turn at the start.
    turn     INTEGER NOT NULL,
    ends_at  INTEGER NOT NULL,
    -- 1 until the game has ended, and then 0.
    running  INTEGER NOT NULL
) STRICT;
CREATE INDEX clocks_by_deadline ON clocks (ends_at) WHERE running = 1;

-- Each level that games are played on, once. It goes when the last of them is deleted.
CREATE TABLE levels (
    level_key INTEGER PRIMARY KEY,
    -- Of `level`, which is spelt as `games.level` would be.
    hash      BLOB    NOT NULL UNIQUE,
    level     TEXT    NOT NULL
) STRICT;

-- What a game is found by. One that format 1 stored has no row until it has been replayed.
CREATE TABLE listings (
    game_key    INTEGER PRIMARY KEY,
    status      TEXT    NOT NULL,
    created_at  INTEGER NOT NULL,
    -- If set, it stands in for `games.level`.
    level_key   INTEGER,
    -- Both are set for a level of the catalogue, and outlast its place there.
    level_name  TEXT,
    version_key INTEGER
) STRICT;
CREATE INDEX listings_by_time ON listings (created_at);
CREATE INDEX listings_by_status ON listings (status, created_at);
CREATE INDEX listings_by_name ON listings (level_name, created_at) WHERE level_name IS NOT NULL;
CREATE INDEX listings_by_name_and_status ON listings (level_name, status, created_at) WHERE level_name IS NOT NULL;
CREATE INDEX listings_by_level ON listings (level_key) WHERE level_key IS NOT NULL;

-- An ended game's moves, in place of its rows of `moves`.
CREATE TABLE packed (
    game_key INTEGER PRIMARY KEY,
    moves    BLOB    NOT NULL
) STRICT;

-- The catalogue. A name's newest version has the highest `rank`.
CREATE TABLE versions (
    -- Never reused, since games hold it.
    version_key INTEGER PRIMARY KEY AUTOINCREMENT,
    name        TEXT    NOT NULL,
    rank        INTEGER NOT NULL,
    level_hash  BLOB    NOT NULL,
    pushed_at   INTEGER NOT NULL,
    rules       INTEGER NOT NULL,
    level       TEXT    NOT NULL,
    UNIQUE (name, level_hash)
) STRICT;
CREATE INDEX versions_by_rank ON versions (name, rank);

-- A version's statistics. They change in the transaction that changes a game.
CREATE TABLE tallies (
    version_key INTEGER NOT NULL,
    counter     TEXT    NOT NULL,
    bucket      INTEGER NOT NULL,
    games       INTEGER NOT NULL,
    PRIMARY KEY (version_key, counter, bucket)
) STRICT, WITHOUT ROWID;

-- The orders that have paid. They outlast their games, and so hold only hashes.
CREATE TABLE orders (
    order_hash BLOB    PRIMARY KEY,
    -- Of the game and the amounts.
    terms      BLOB    NOT NULL,
    turn       INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- How far the work in the background has come.
CREATE TABLE marks (
    name  TEXT    PRIMARY KEY,
    value INTEGER NOT NULL
) STRICT;
-- Games up to this key may have no listing, or a stale one.
INSERT INTO marks SELECT 'unlisted', coalesce(max(game_key), 0) FROM games;
-- The feed has been packed up to this position.
INSERT INTO marks VALUES ('packed', 0);
-- One server at a time opens the file, so no node of format 1 is left.
INSERT INTO marks VALUES ('upgrading', 0);
