-- What the log means for each set of decks. Replaying the log rebuilds all of it.
CREATE TABLE shelves (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused, since another window may hold it
    roots TEXT NOT NULL UNIQUE,
    outline TEXT NOT NULL DEFAULT '',   -- of the catalogue that the cards were copied from
    settings TEXT NOT NULL DEFAULT '',  -- of the scheduler that replayed them
    seq INTEGER NOT NULL DEFAULT 0,     -- the last event taken in
    decks TEXT NOT NULL DEFAULT '{}'    -- JSON: each deck's own outline
);

CREATE TABLE cards (
    shelf INTEGER NOT NULL REFERENCES shelves ON DELETE CASCADE,
    name TEXT NOT NULL,
    deck TEXT NOT NULL,
    position INTEGER NOT NULL,  -- within the deck
    family TEXT,                -- only for a card with siblings
    tags TEXT NOT NULL,         -- JSON list
    was TEXT NOT NULL,          -- JSON list
    -- The fields of schedule.State:
    stability REAL,
    difficulty REAL,
    due INTEGER,
    first_day INTEGER,
    last_day INTEGER,
    reviews INTEGER NOT NULL DEFAULT 0,
    tested INTEGER NOT NULL DEFAULT 0,
    lapses INTEGER NOT NULL DEFAULT 0,
    predicted REAL NOT NULL DEFAULT 0,
    suspended INTEGER NOT NULL DEFAULT 0,
    buried_until INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (shelf, name)
) WITHOUT ROWID;

-- Counts and queues are read from this index alone.
CREATE INDEX cards_waiting
ON cards (shelf, deck, suspended, due, position, buried_until, family, last_day, stability);
CREATE INDEX cards_by_last_day ON cards (shelf, last_day) WHERE last_day IS NOT NULL;
