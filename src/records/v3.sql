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
