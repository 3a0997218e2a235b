-- Version 3. A released migration never changes: a new one is added after it.

-- What is going on, for the next start. Each row is JSON, and is deleted when its subject ends.
CREATE TABLE rooms (key TEXT PRIMARY KEY, json TEXT NOT NULL) STRICT;
CREATE TABLE visits (key TEXT PRIMARY KEY, json TEXT NOT NULL) STRICT;
-- Apart from its visit, since a room adds to it.
CREATE TABLE guest_results (key TEXT PRIMARY KEY, json TEXT NOT NULL) STRICT;
CREATE TABLE reports (key TEXT PRIMARY KEY, json TEXT NOT NULL) STRICT;

-- The times in rooms and visits are on this clock, which stands still while the server is down.
CREATE TABLE uptime (milliseconds INTEGER NOT NULL) STRICT;
INSERT INTO uptime VALUES (0);

-- The places that clues have shown, as a JSON array.
ALTER TABLE daily_attempts ADD COLUMN placed TEXT NOT NULL DEFAULT '[]';

CREATE TABLE puzzles (
    code TEXT PRIMARY KEY,
    key_hash BLOB NOT NULL,
    owner INTEGER REFERENCES players ON DELETE CASCADE,
    -- JSON: its words with their notes, its level, and for a challenge how its setter did.
    contents TEXT NOT NULL,
    closed INTEGER NOT NULL,
    set_at INTEGER NOT NULL,
    played_at INTEGER NOT NULL
) STRICT;
CREATE INDEX puzzles_by_owner ON puzzles (owner);
CREATE INDEX puzzles_by_age ON puzzles (played_at);

CREATE TABLE entrants (
    -- Never reused, so that a removed attempt cannot write to a newer one.
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    puzzle TEXT NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    name TEXT NOT NULL,
    folded TEXT NOT NULL,
    ticket_hash BLOB NOT NULL,
    player INTEGER REFERENCES players ON DELETE CASCADE,
    -- Twelve bits of a hash of their address: enough to count by, and too few to tell it.
    origin INTEGER NOT NULL,
    UNIQUE (puzzle, folded)
) STRICT;
CREATE INDEX entrants_by_player ON entrants (player);

-- As daily_attempts. A word is its place in the puzzle, from 0.
CREATE TABLE puzzle_attempts (
    entrant INTEGER NOT NULL REFERENCES entrants ON DELETE CASCADE,
    word INTEGER NOT NULL,
    board TEXT NOT NULL,
    guesses INTEGER NOT NULL,
    hints INTEGER NOT NULL,
    won INTEGER NOT NULL,
    finished INTEGER NOT NULL,
    updated_at INTEGER NOT NULL,
    placed TEXT NOT NULL,
    PRIMARY KEY (entrant, word)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER keep_played_puzzles AFTER INSERT ON puzzle_attempts BEGIN
    UPDATE puzzles SET played_at = max(played_at, new.updated_at)
        WHERE code = (SELECT puzzle FROM entrants WHERE id = new.entrant);
END;
CREATE TRIGGER keep_resumed_puzzles AFTER UPDATE ON puzzle_attempts BEGIN
    UPDATE puzzles SET played_at = max(played_at, new.updated_at)
        WHERE code = (SELECT puzzle FROM entrants WHERE id = new.entrant);
END;
