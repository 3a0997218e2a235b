-- Version 2. A released migration never changes: a new one is added after it.

CREATE TABLE bans (
    -- Such as 192.0.2.7/32.
    range TEXT PRIMARY KEY,
    -- Whom it was aimed at, if it was made by name.
    name TEXT,
    since INTEGER NOT NULL,
    -- NULL is for good.
    until INTEGER
) STRICT, WITHOUT ROWID;
