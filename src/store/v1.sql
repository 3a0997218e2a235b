-- Version 1. A released migration never changes: a new one is added after it.

CREATE TABLE players (
    -- Never reused, so that a session whose name was removed cannot write to a newer one.
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    folded TEXT NOT NULL UNIQUE,
    key_hash BLOB NOT NULL,
    claimed_at INTEGER NOT NULL
) STRICT;

CREATE TABLE results (
    id INTEGER PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    mode TEXT NOT NULL,
    guesses INTEGER NOT NULL,
    hints INTEGER NOT NULL,
    won INTEGER NOT NULL,
    ranked INTEGER NOT NULL,
    ended_at INTEGER NOT NULL
) STRICT;
CREATE INDEX results_by_player ON results (player);

-- Running sums of the results, so that /stats and /top never read them all.
CREATE TABLE tallies (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    won INTEGER NOT NULL,
    guesses INTEGER NOT NULL,
    rounds INTEGER NOT NULL,
    PRIMARY KEY (player, game, won, guesses)
) STRICT, WITHOUT ROWID;

CREATE TABLE rankings (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    played INTEGER NOT NULL,
    won INTEGER NOT NULL,
    guesses INTEGER NOT NULL,
    PRIMARY KEY (player, game)
) STRICT, WITHOUT ROWID;
CREATE INDEX rankings_in_order ON rankings (game, won < 5, 1.0 * guesses / won, won DESC) WHERE won > 0;

CREATE TRIGGER sum_results AFTER INSERT ON results BEGIN
    INSERT INTO tallies VALUES (new.player, new.game, new.won, new.guesses, 1)
        ON CONFLICT DO UPDATE SET rounds = rounds + 1;
    INSERT INTO rankings SELECT new.player, new.game, 1, new.won, new.guesses WHERE new.ranked
        ON CONFLICT DO UPDATE SET played = played + 1, won = won + new.won, guesses = guesses + new.guesses;
END;

-- A day is counted from 1 January 1970, in UTC.
CREATE TABLE daily_words (
    day INTEGER PRIMARY KEY,
    word TEXT NOT NULL
) STRICT;

CREATE TABLE daily_attempts (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    day INTEGER NOT NULL REFERENCES daily_words,
    -- The guesses, with spaces between them.
    board TEXT NOT NULL,
    guesses INTEGER NOT NULL,
    hints INTEGER NOT NULL,
    won INTEGER NOT NULL,
    finished INTEGER NOT NULL,
    updated_at INTEGER NOT NULL,
    PRIMARY KEY (player, day)
) STRICT, WITHOUT ROWID;
CREATE INDEX daily_in_order ON daily_attempts (day, guesses, updated_at) WHERE won AND hints = 0;
