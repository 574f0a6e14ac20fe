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
