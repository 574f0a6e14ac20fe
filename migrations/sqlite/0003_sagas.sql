-- Rows that were left behind when a game was deleted while it was being packed.
DELETE FROM listings WHERE game_key NOT IN (SELECT game_key FROM games);
DELETE FROM packed WHERE game_key NOT IN (SELECT game_key FROM games);

ALTER TABLE progress RENAME TO heads;
ALTER TABLE versions RENAME TO level_versions;
ALTER TABLE tallies RENAME TO counters;
ALTER TABLE marks RENAME TO watermarks;
ALTER TABLE secrets RENAME COLUMN value TO secret;
ALTER TABLE games RENAME COLUMN reference TO player_reference;

-- Every game gets a listing, and its level moves to `levels`. The hash only finds a row for new
-- games to share, so any unique bytes will do.
INSERT INTO listings (game_key, status, created_at)
SELECT game_key, 'playing', created_at FROM games WHERE game_key NOT IN (SELECT game_key FROM listings);
CREATE INDEX levels_by_text ON levels (level);
INSERT INTO levels (hash, level)
SELECT randomblob(32), level FROM games
WHERE level <> '{"shared":1}' AND level NOT IN (SELECT level FROM levels) GROUP BY level;
UPDATE listings SET level_key = (SELECT level_key FROM games JOIN levels USING (level) WHERE game_key = listings.game_key)
WHERE level_key IS NULL;
DROP INDEX levels_by_text;
DELETE FROM levels WHERE NOT EXISTS (SELECT 1 FROM listings WHERE level_key = levels.level_key);
ALTER TABLE games DROP COLUMN level;

-- Format 1 stored no status. Under its rules, the status follows from the ending or from the moves.
UPDATE listings SET status = CASE
    WHEN end_reason = 'goals_met' THEN 'won' WHEN instr(level, '"goals":') THEN 'lost' ELSE 'finished' END
FROM endings, levels, games
WHERE endings.game_key = listings.game_key AND levels.level_key = listings.level_key AND games.game_key = listings.game_key
    AND rules = 1 AND listings.game_key <= (SELECT value FROM watermarks WHERE name = 'unlisted');
UPDATE listings SET status = 'out_of_moves'
FROM levels, (
    SELECT game_key, sum((move ->> 'kind' = 'swap') - coalesce(move ->> 'moves', 0)) AS used FROM moves
    WHERE game_key <= (SELECT value FROM watermarks WHERE name = 'unlisted')
        AND game_key IN (SELECT game_key FROM unfinished JOIN games USING (game_key) WHERE rules = 1) AND json_valid(move)
    GROUP BY game_key
) AS spent
WHERE spent.game_key = listings.game_key AND levels.level_key = listings.level_key
    AND used = CASE WHEN json_valid(level) THEN level ->> 'move_limit' END;
DELETE FROM watermarks WHERE name <> 'packed';

-- 1 if the player is given the seed.
ALTER TABLE games ADD COLUMN offline INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN expires_at INTEGER;
-- A JSON object.
ALTER TABLE games ADD COLUMN tags TEXT;
-- Its number in a pass. The pass's id is the game's, with 0 in the last two bytes.
ALTER TABLE games ADD COLUMN number INTEGER;
ALTER TABLE games ADD COLUMN deal TEXT;

-- Format 2 wrapped some levels as {"needs":[…],"level":…}, with "offline" last in the list.
UPDATE games SET offline = 1 WHERE game_key IN (
    SELECT game_key FROM levels JOIN listings USING (level_key) WHERE level LIKE '{"needs":[%"offline"],"level":%');
UPDATE levels SET level = substr(substr(level, 1, length(level) - 1), instr(level, '],"level":') + 10)
WHERE level LIKE '{"needs":[%';
UPDATE level_versions SET level = substr(substr(level, 1, length(level) - 1), instr(level, '],"level":') + 10)
WHERE level LIKE '{"needs":[%';

-- Format 2 stored a game that ran out of time as expired.
UPDATE endings SET end_reason = 'time_limit' WHERE end_reason = 'expired' AND game_key IN (SELECT game_key FROM clocks);

-- A game with a deadline ends then. Any other expires once it has been idle for long enough, which
-- counts from `idle_from` at the earliest: its creation, an upgrade or a restore.
ALTER TABLE unfinished ADD COLUMN deadline INTEGER;
ALTER TABLE unfinished ADD COLUMN offline INTEGER NOT NULL DEFAULT 0;
ALTER TABLE unfinished ADD COLUMN idle_from INTEGER NOT NULL DEFAULT 0;
UPDATE unfinished SET
    deadline = (SELECT ends_at FROM clocks WHERE game_key = unfinished.game_key),
    offline = coalesce((SELECT offline FROM games WHERE game_key = unfinished.game_key), 0),
    idle_from = CAST(unixepoch('subsec') * 1000 AS INTEGER);
CREATE INDEX unfinished_by_deadline ON unfinished (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX unfinished_by_age ON unfinished (offline, idle_from) WHERE deadline IS NULL;
DROP INDEX clocks_by_deadline;
ALTER TABLE clocks DROP COLUMN running;

-- When another version became the newest.
ALTER TABLE level_versions ADD COLUMN superseded_at INTEGER;
-- The designer's own fields, as a JSON object. They are in no hash.
ALTER TABLE level_versions ADD COLUMN meta TEXT;
UPDATE level_versions SET superseded_at = pushed_at
WHERE rank < (SELECT max(rank) FROM level_versions AS same WHERE same.name = level_versions.name);
CREATE INDEX newest_versions ON level_versions (name) WHERE superseded_at IS NULL;

-- Games that ended with no move become `unplayed`, and `played` counts the games with one.
CREATE TABLE recount AS
SELECT version_key, status, turn > (SELECT count(*) FROM grants WHERE game_key = heads.game_key) AS moved, count(*) AS games
FROM listings JOIN heads USING (game_key) JOIN level_versions USING (version_key)
WHERE status IN ('playing', 'lost', 'finished') GROUP BY 1, 2, 3;
CREATE INDEX recount_by_version ON recount (version_key);
UPDATE counters SET games = max(0, games - (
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
) GROUP BY 1;
DROP TABLE recount;

-- 1 for a grant that a device gave itself out of its pass.
ALTER TABLE grants ADD COLUMN from_allowance INTEGER NOT NULL DEFAULT 0;

-- The game that an order paid. Its `turn` is 0 where a restore has taken the grant away.
ALTER TABLE orders ADD COLUMN game_id BLOB;

-- The players who have been erased, so that a restore does not bring them back.
CREATE TABLE erasures (
    reference_hash BLOB    PRIMARY KEY,
    erased_at      INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- The packed games that still have rows in `moves`.
CREATE TABLE leftovers (
    game_key  INTEGER PRIMARY KEY,
    last_move INTEGER NOT NULL
) STRICT;

-- A restore has lost the feed's positions between `last_kept` and `resumed`, and perhaps some after `last_whole`.
CREATE TABLE feed_gaps (
    last_whole INTEGER NOT NULL,
    last_kept  INTEGER NOT NULL,
    resumed    INTEGER PRIMARY KEY
) STRICT;

CREATE TABLE passes (
    id              BLOB    PRIMARY KEY,
    reference       TEXT    NOT NULL,
    secret          TEXT    NOT NULL,
    games           INTEGER NOT NULL,
    -- This and `spent` are JSON, in the form of a grant's amounts.
    allowance       TEXT    NOT NULL,
    -- The start of the names of its levels.
    levels          TEXT    NOT NULL,
    tags            TEXT,
    created_at      INTEGER NOT NULL,
    expires_at      INTEGER NOT NULL,
    idempotency_key BLOB    UNIQUE,
    request_hash    BLOB,
    -- Goes up with each change to the columns below, which is conditional on it.
    revision        INTEGER NOT NULL,
    next_number     INTEGER NOT NULL,
    spent           TEXT    NOT NULL,
    closed          INTEGER NOT NULL,
    -- What `spent` was in each database that a restore has replaced, separated by spaces.
    spent_before    TEXT    NOT NULL DEFAULT ''
) STRICT;
CREATE INDEX passes_by_reference ON passes (reference);
CREATE INDEX passes_by_expiry ON passes (expires_at);
