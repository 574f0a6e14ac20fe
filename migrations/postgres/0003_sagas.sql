-- Nodes of format 2 may be in a transaction. All locks are taken at once, and again after a deadlock with one.
DO $$
BEGIN
    FOR attempt IN 1..60 LOOP
        BEGIN
            LOCK games, progress, moves, grants, unfinished, endings, secrets, clocks, levels, listings, packed, versions, tallies, orders, marks;
            RETURN;
        EXCEPTION WHEN deadlock_detected THEN
        END;
    END LOOP;
END $$;

-- Every request of a node of format 2 uses one of these names, so such a node answers 503 from here on.
ALTER TABLE progress RENAME TO heads;
ALTER TABLE versions RENAME TO level_versions;
ALTER TABLE tallies RENAME TO counters;
ALTER TABLE marks RENAME TO watermarks;
ALTER TABLE secrets RENAME COLUMN value TO secret;
ALTER TABLE games RENAME COLUMN reference TO player_reference;

-- Every game gets a listing, and its level moves to `levels`.
INSERT INTO levels (hash, level)
SELECT sha256(convert_to(level, 'UTF8')), level FROM games WHERE level <> '{"shared":1}' GROUP BY level
ON CONFLICT DO NOTHING;
INSERT INTO listings (game_key, status, created_at, level_key)
SELECT game_key, 'playing', created_at, level_key FROM games JOIN heads USING (game_key) JOIN levels USING (level)
ON CONFLICT (game_key) DO UPDATE SET level_key = excluded.level_key WHERE listings.level_key IS NULL;
DELETE FROM levels WHERE NOT EXISTS (SELECT FROM listings WHERE level_key = levels.level_key);
ALTER TABLE games DROP COLUMN level;
ANALYZE listings, levels;

-- Format 1 stored no status. Under its rules, the status follows from the ending or from the moves.
CREATE TABLE unlisted AS
SELECT game_key, level_key FROM games JOIN listings USING (game_key) WHERE rules = 1 AND level_name IS NULL
    AND (game_key <= (SELECT value FROM watermarks WHERE name = 'unlisted') OR (SELECT value FROM watermarks WHERE name = 'upgrading') = 1);
ANALYZE unlisted;
UPDATE listings SET status = CASE
    WHEN end_reason = 'goals_met' THEN 'won' WHEN strpos(level, '"goals":') > 0 THEN 'lost' ELSE 'finished' END
FROM unlisted JOIN endings USING (game_key) JOIN levels USING (level_key) WHERE unlisted.game_key = listings.game_key;
UPDATE listings SET status = CASE WHEN substring(level FROM '"move_limit":(\d{1,9})')::int = (
    SELECT sum((move LIKE '{"kind":"swap"%')::int - coalesce(substring(move FROM ',"moves":(\d{1,9})')::int, 0))
    FROM moves WHERE game_key = listings.game_key
) THEN 'out_of_moves' ELSE 'playing' END
FROM unlisted JOIN unfinished USING (game_key) JOIN levels USING (level_key) WHERE unlisted.game_key = listings.game_key;
DROP TABLE unlisted;
DELETE FROM watermarks WHERE name <> 'packed';

ALTER TABLE games
    -- 1 if the player is given the seed.
    ADD COLUMN offline    bigint NOT NULL DEFAULT 0,
    ADD COLUMN expires_at bigint,
    -- A JSON object.
    ADD COLUMN tags       text,
    -- Its number in a pass. The pass's id is the game's, with 0 in the last two bytes.
    ADD COLUMN number     bigint,
    ADD COLUMN deal       text;

-- Format 2 wrapped some levels as {"needs":[…],"level":…}, with "offline" last in the list.
UPDATE games SET offline = 1 WHERE game_key IN (
    SELECT game_key FROM levels JOIN listings USING (level_key) WHERE level LIKE '{"needs":[%"offline"],"level":%');
UPDATE levels SET level = substr(left(level, -1), strpos(level, '],"level":') + 10) WHERE level LIKE '{"needs":[%';
UPDATE level_versions SET level = substr(left(level, -1), strpos(level, '],"level":') + 10) WHERE level LIKE '{"needs":[%';

-- Format 2 stored a game that ran out of time as expired.
UPDATE endings SET end_reason = 'time_limit' WHERE end_reason = 'expired' AND game_key IN (SELECT game_key FROM clocks);

-- A game with a deadline ends then. Any other expires once it has been idle for long enough, which
-- counts from `idle_from` at the earliest: its creation, an upgrade or a restore.
ALTER TABLE unfinished
    ADD COLUMN deadline  bigint,
    ADD COLUMN offline   bigint NOT NULL DEFAULT 0,
    ADD COLUMN idle_from bigint NOT NULL DEFAULT 0;
UPDATE unfinished SET
    deadline = (SELECT ends_at FROM clocks WHERE game_key = unfinished.game_key),
    offline = (SELECT offline FROM games WHERE game_key = unfinished.game_key),
    idle_from = extract(epoch FROM clock_timestamp()) * 1000;
CREATE INDEX unfinished_by_deadline ON unfinished (deadline, game_key) WHERE deadline IS NOT NULL;
CREATE INDEX unfinished_by_age ON unfinished (offline, idle_from, game_key) WHERE deadline IS NULL;
ALTER TABLE clocks DROP COLUMN running;

ALTER TABLE level_versions
    -- When another version became the newest.
    ADD COLUMN superseded_at bigint,
    -- The designer's own fields, as a JSON object. They are in no hash.
    ADD COLUMN meta          text;
UPDATE level_versions SET superseded_at = pushed_at
WHERE rank < (SELECT max(rank) FROM level_versions AS same WHERE same.name = level_versions.name);
CREATE INDEX newest_versions ON level_versions (name) WHERE superseded_at IS NULL;

-- Games that ended with no move become `unplayed`, and `played` counts the games with one.
CREATE TABLE recount AS
SELECT version_key, status, turn > (SELECT count(*) FROM grants WHERE game_key = heads.game_key) AS moved, count(*) AS games
FROM listings JOIN heads USING (game_key) JOIN level_versions USING (version_key)
WHERE status IN ('playing', 'lost', 'finished') GROUP BY 1, 2, 3;
CREATE INDEX ON recount (version_key);
UPDATE counters SET games = greatest(0, games - (
    SELECT coalesce(sum(games), 0) FROM recount
    WHERE version_key = counters.version_key AND NOT moved AND status <> 'playing'
        AND (status = counter OR counter NOT IN ('lost', 'finished'))))
WHERE counter IN ('lost', 'finished', 'goal_missed') OR (counter IN ('score', 'stars') AND bucket = 0);
INSERT INTO counters
SELECT version_key, 'unplayed', 0, sum(games) FROM recount WHERE NOT moved AND status <> 'playing' GROUP BY 1;
INSERT INTO counters
SELECT version_key, 'played', 0, sum(games) FROM (
    SELECT version_key, games FROM counters WHERE counter IN ('out_of_moves', 'won', 'lost', 'finished')
    UNION ALL SELECT version_key, games FROM recount WHERE moved AND status = 'playing'
) AS played GROUP BY 1;
DROP TABLE recount;

-- A counter is the sum of its shards. Each open transaction adds to a shard of its own, so that none waits for another.
ALTER TABLE counters
    ADD COLUMN shard bigint NOT NULL DEFAULT 0,
    DROP CONSTRAINT tallies_pkey,
    ADD PRIMARY KEY (version_key, counter, bucket, shard);

-- Checking this key cost a swap as much as storing its move. A delete removes a game's moves by itself.
ALTER TABLE moves DROP CONSTRAINT moves_game_key_fkey;

-- 1 for a grant that a device gave itself out of its pass.
ALTER TABLE grants ADD COLUMN from_allowance bigint NOT NULL DEFAULT 0;

-- The game that an order paid. Its `turn` is 0 where a restore has taken the grant away.
ALTER TABLE orders ADD COLUMN game_id uuid;

-- The players who have been erased, so that a restore does not bring them back.
CREATE TABLE erasures (
    reference_hash bytea  PRIMARY KEY,
    erased_at      bigint NOT NULL
);

-- A restore has lost the feed's positions between `last_kept` and `resumed`, and perhaps some after `last_whole`.
CREATE TABLE feed_gaps (
    last_whole bigint NOT NULL,
    last_kept  bigint NOT NULL,
    resumed    bigint PRIMARY KEY
);

CREATE TABLE passes (
    id              uuid   PRIMARY KEY,
    reference       text   NOT NULL,
    secret          text   NOT NULL,
    games           bigint NOT NULL,
    -- This and `spent` are JSON, in the form of a grant's amounts.
    allowance       text   NOT NULL,
    -- The start of the names of its levels.
    levels          text   NOT NULL,
    tags            text,
    created_at      bigint NOT NULL,
    expires_at      bigint NOT NULL,
    idempotency_key bytea  UNIQUE,
    request_hash    bytea,
    -- Goes up with each change to the columns below, which is conditional on it.
    revision        bigint NOT NULL,
    next_number     bigint NOT NULL,
    spent           text   NOT NULL,
    closed          bigint NOT NULL,
    -- What `spent` was in each database that a restore has replaced, separated by spaces.
    spent_before    text   NOT NULL DEFAULT ''
);
CREATE INDEX passes_by_reference ON passes (reference);
CREATE INDEX passes_by_expiry ON passes (expires_at);
