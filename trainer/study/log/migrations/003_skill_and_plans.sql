-- The cache of states is made afresh, with what the path, the skill model and a plan need.
DROP TABLE cards;
DROP TABLE shelves;

CREATE TABLE shelves (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused, since another window may hold it
    roots TEXT NOT NULL UNIQUE,
    outline TEXT NOT NULL DEFAULT '',   -- of the catalogue that the cards were copied from
    model TEXT NOT NULL DEFAULT '',     -- of the scheduler that replayed them
    retention REAL NOT NULL DEFAULT 0,  -- from which their due days were worked out
    plan TEXT NOT NULL DEFAULT 'null',  -- JSON: the exam that moved their due days
    seq INTEGER NOT NULL DEFAULT 0,     -- the last event taken in
    decks TEXT NOT NULL DEFAULT '{}'    -- JSON: each deck's own outline
);

CREATE TABLE cards (
    shelf INTEGER NOT NULL REFERENCES shelves ON DELETE CASCADE,
    name TEXT NOT NULL,
    deck TEXT NOT NULL,
    position INTEGER NOT NULL,   -- within the deck
    family TEXT,                 -- only for a card with siblings
    remedial INTEGER NOT NULL,   -- whether it is met only after a miss
    planned INTEGER NOT NULL,    -- whether the exam covers it
    -- The fields of catalogue.Placing:
    tags TEXT NOT NULL,          -- JSON list
    was TEXT NOT NULL,           -- JSON list
    generator INTEGER NOT NULL,
    requires TEXT NOT NULL,      -- JSON list
    lesson TEXT NOT NULL,
    points REAL NOT NULL,
    -- The fields of state.State:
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
    set_due INTEGER,
    miss_day INTEGER,
    rights REAL NOT NULL DEFAULT 0,
    wrongs REAL NOT NULL DEFAULT 0,
    latest REAL NOT NULL DEFAULT 0,
    tried_day INTEGER,
    unsure INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (shelf, name)
) WITHOUT ROWID;

-- Counts and queues are read from this index alone.
CREATE INDEX cards_waiting ON cards (
    shelf, deck, suspended, due, position,
    buried_until, family, last_day, stability, planned, remedial
);
CREATE INDEX cards_by_last_day ON cards (shelf, last_day) WHERE last_day IS NOT NULL;
CREATE INDEX cards_tried ON cards (shelf, rights, wrongs) WHERE tried_day IS NOT NULL;
