-- Nodes of format 1 go on running meanwhile. So this alters no table, and locks only `progress`, briefly.

-- Of each timed game that has been started.
CREATE TABLE clocks (
    game_key bigint PRIMARY KEY REFERENCES progress ON DELETE CASCADE,
    -- The game's turn at the start.
    turn     bigint NOT NULL,
    ends_at  bigint NOT NULL,
    -- 1 until the game has ended, and then 0.
    running  bigint NOT NULL
);
CREATE INDEX clocks_by_deadline ON clocks (ends_at, game_key) WHERE running = 1;

-- Each level that games are played on, once. It goes when the last of them is deleted.
CREATE TABLE levels (
    level_key bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    -- Of `level`, which is spelt as `games.level` would be.
    hash      bytea  NOT NULL UNIQUE,
    level     text   NOT NULL
);

-- What a game is found by. One that format 1 stored has no row until it has been replayed.
CREATE TABLE listings (
    game_key    bigint PRIMARY KEY REFERENCES progress ON DELETE CASCADE,
    status      text   NOT NULL,
    created_at  bigint NOT NULL,
    -- If set, it stands in for `games.level`.
    level_key   bigint,
    -- Both are set for a level of the catalogue, and outlast its place there.
    level_name  text,
    version_key bigint
);
CREATE INDEX listings_by_time ON listings (created_at, game_key);
CREATE INDEX listings_by_status ON listings (status, created_at, game_key);
CREATE INDEX listings_by_name ON listings (level_name, created_at, game_key) WHERE level_name IS NOT NULL;
CREATE INDEX listings_by_name_and_status ON listings (level_name, status, created_at, game_key) WHERE level_name IS NOT NULL;
CREATE INDEX listings_by_level ON listings (level_key) WHERE level_key IS NOT NULL;

-- An ended game's moves, in place of its rows of `moves`.
CREATE TABLE packed (
    game_key bigint PRIMARY KEY REFERENCES progress ON DELETE CASCADE,
    moves    bytea  NOT NULL
);

-- The catalogue. A name's newest version has the highest `rank`.
CREATE TABLE versions (
    -- Never reused, since games hold it.
    version_key bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name        text   COLLATE "C" NOT NULL,
    rank        bigint NOT NULL,
    level_hash  bytea  NOT NULL,
    pushed_at   bigint NOT NULL,
    rules       bigint NOT NULL,
    level       text   NOT NULL,
    UNIQUE (name, level_hash)
);
CREATE INDEX versions_by_rank ON versions (name, rank);

-- A version's statistics. They change in the transaction that changes a game.
CREATE TABLE tallies (
    version_key bigint NOT NULL,
    counter     text   NOT NULL,
    bucket      bigint NOT NULL,
    games       bigint NOT NULL,
    PRIMARY KEY (version_key, counter, bucket)
);

-- The orders that have paid. They outlast their games, and so hold only hashes.
CREATE TABLE orders (
    order_hash bytea  PRIMARY KEY,
    -- Of the game and the amounts.
    terms      bytea  NOT NULL,
    turn       bigint NOT NULL
);

-- How far the work in the background has come.
CREATE TABLE marks (
    name  text   PRIMARY KEY,
    value bigint NOT NULL
);
-- Games up to this key may have no listing, or a stale one.
INSERT INTO marks SELECT 'unlisted', coalesce(max(game_key), 0) FROM games;
-- The feed has been packed up to this position.
INSERT INTO marks VALUES ('packed', 0);
-- 1 while nodes of format 1 may be running. A database that none has used has no secret yet.
INSERT INTO marks SELECT 'upgrading', least(count(*), 1) FROM secrets;
