-- Version 4. A released migration never changes: a new one is added after it.

-- Rows that a start could not read. Each later start tries them again.
CREATE TABLE set_aside (
    -- The table that it came from.
    source TEXT NOT NULL,
    key TEXT NOT NULL,
    json TEXT NOT NULL,
    since INTEGER NOT NULL
) STRICT;

-- The words that hints have given, with spaces between them.
ALTER TABLE daily_attempts ADD COLUMN suggested TEXT NOT NULL DEFAULT '';
ALTER TABLE puzzle_attempts ADD COLUMN suggested TEXT NOT NULL DEFAULT '';

-- Whether it was played at the easy level. A daily attempt then does not rank.
ALTER TABLE daily_attempts ADD COLUMN easy INTEGER NOT NULL DEFAULT 0;
ALTER TABLE puzzle_attempts ADD COLUMN easy INTEGER NOT NULL DEFAULT 0;

-- As they are typed after /terminal.
ALTER TABLE players ADD COLUMN terminal TEXT NOT NULL DEFAULT '';
-- Those of other wins are worked out from the tallies and the daily attempts.
ALTER TABLE players ADD COLUMN puzzle_stars INTEGER NOT NULL DEFAULT 0;

-- The stars of the last seven days, which are counted from 1 January 1970, in UTC.
CREATE TABLE recent_stars (
    day INTEGER NOT NULL,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    stars INTEGER NOT NULL,
    PRIMARY KEY (day, player)
) STRICT, WITHOUT ROWID;
INSERT INTO recent_stars
    SELECT time / 86400, player, sum(1 + (guesses <= 10) + (guesses <= 5))
    FROM (SELECT ended_at AS time, player, guesses FROM results WHERE won UNION ALL
          SELECT updated_at, player, guesses FROM daily_attempts WHERE won)
    WHERE time / 86400 > unixepoch() / 86400 - 7 GROUP BY 1, 2;
