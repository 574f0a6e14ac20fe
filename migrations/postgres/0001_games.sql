-- Times are milliseconds since 1970, UTC. Hashes are raw SHA-256.

-- What a game was created with. It never changes.
CREATE TABLE games (
    game_key        bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    id              uuid   NOT NULL UNIQUE,
    rules           bigint NOT NULL,
    level           text   NOT NULL,
    seed            text   NOT NULL,
    seed_source     text   NOT NULL,
    reference       text,
    idempotency_key bytea,
    request_hash    bytea,
    created_at      bigint NOT NULL
);
CREATE INDEX games_by_reference ON games (reference, game_key) WHERE reference IS NOT NULL;
CREATE UNIQUE INDEX games_by_idempotency_key ON games (idempotency_key) WHERE idempotency_key IS NOT NULL;

-- What every turn changes. No index covers those columns, and pages keep room, so updates stay in place.
CREATE TABLE progress (
    game_key   bigint PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    version    bigint NOT NULL,
    turn       bigint NOT NULL,
    changed_at bigint NOT NULL
) WITH (fillfactor = 70);

-- The tables below hang from `progress`, whose row a writer has locked already.
CREATE TABLE moves (
    game_key  bigint NOT NULL REFERENCES progress ON DELETE CASCADE,
    turn      bigint NOT NULL,
    move      text   NOT NULL,
    score     bigint NOT NULL,
    digest    bytea  NOT NULL,
    played_at bigint NOT NULL,
    PRIMARY KEY (game_key, turn)
);

CREATE TABLE grants (
    game_key bigint NOT NULL REFERENCES progress ON DELETE CASCADE,
    grant_id text   NOT NULL,
    turn     bigint NOT NULL,
    PRIMARY KEY (game_key, grant_id)
);

-- The games that have not ended, so that expiry need not read the rest.
CREATE TABLE unfinished (
    game_key bigint PRIMARY KEY REFERENCES progress ON DELETE CASCADE
);

CREATE TABLE endings (
    -- The order of the feed. Taken under a lock that lasts until commit, so it is also commit order.
    position   bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    game_key   bigint NOT NULL UNIQUE REFERENCES progress ON DELETE CASCADE,
    ended_at   bigint NOT NULL,
    end_reason text   NOT NULL
);
CREATE INDEX endings_by_time ON endings (ended_at);

CREATE TABLE secrets (
    name  text  PRIMARY KEY,
    value bytea NOT NULL
);
