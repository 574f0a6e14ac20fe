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
