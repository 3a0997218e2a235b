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
