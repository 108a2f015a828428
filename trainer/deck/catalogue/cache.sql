-- What each file holds. Rows outlive a rebuild for as long as their file is unchanged.
CREATE TABLE files (
    id INTEGER PRIMARY KEY,
    path TEXT NOT NULL UNIQUE,
    deck TEXT,
    rank INTEGER UNIQUE,  -- in teaching order
    outline TEXT,
    body BLOB             -- a Deck without its cards
);
CREATE INDEX files_by_deck ON files (deck);

CREATE TABLE cards (
    id INTEGER PRIMARY KEY,
    file INTEGER NOT NULL,
    line INTEGER NOT NULL,
    family TEXT NOT NULL,
    type TEXT NOT NULL,
    name TEXT NOT NULL,
    generator INTEGER NOT NULL,
    tags TEXT NOT NULL,  -- JSON list
    was TEXT NOT NULL,   -- JSON list
    requires TEXT NOT NULL,  -- JSON list
    lesson TEXT NOT NULL,
    points REAL NOT NULL,
    words TEXT NOT NULL  -- case-folded, for searching
);
CREATE INDEX cards_by_file ON cards (file, id, generator, type, name);  -- lists of names need no more
CREATE INDEX cards_by_family ON cards (family, file);
CREATE TABLE bodies (id INTEGER PRIMARY KEY, body BLOB NOT NULL);
CREATE TABLE tags (id INTEGER, tag TEXT, PRIMARY KEY (tag, id)) WITHOUT ROWID;
CREATE TABLE former (id INTEGER, name TEXT, PRIMARY KEY (name, id)) WITHOUT ROWID;
-- The cards that are set aside, in which `check` looks for more faults.
CREATE TABLE faulty (id INTEGER PRIMARY KEY, file INTEGER NOT NULL, body BLOB NOT NULL);

-- What the files add up to. Made afresh at each rebuild.
CREATE TABLE losers (id INTEGER PRIMARY KEY);  -- the cards whose name another card owns
CREATE TABLE contents (body BLOB NOT NULL);

CREATE VIEW listed AS SELECT cards.*, deck, rank, files.id AS source
FROM cards JOIN files ON files.id = file WHERE cards.id NOT IN losers;
