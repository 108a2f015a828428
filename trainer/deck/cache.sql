-- What each file holds. Rows outlive a rebuild for as long as their file is unchanged.
CREATE TABLE cards (
    id INTEGER PRIMARY KEY,
    file TEXT NOT NULL,
    line INTEGER NOT NULL,
    name TEXT NOT NULL,
    type TEXT NOT NULL,
    generator INTEGER NOT NULL,
    tags TEXT NOT NULL,  -- JSON list
    was TEXT NOT NULL,   -- JSON list
    words TEXT NOT NULL  -- case-folded, for searching
);
CREATE INDEX cards_by_file ON cards (file);
CREATE TABLE bodies (id INTEGER PRIMARY KEY, body BLOB NOT NULL);
CREATE TABLE files (file TEXT PRIMARY KEY, deck BLOB NOT NULL);  -- a Deck without its cards

-- What the files add up to. Made afresh at each rebuild.
CREATE TABLE listed (position INTEGER PRIMARY KEY, id INTEGER NOT NULL);
CREATE TABLE filters (filter TEXT, position INTEGER, PRIMARY KEY (filter, position)) WITHOUT ROWID;
CREATE TABLE former (name TEXT PRIMARY KEY, position INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE contents (body BLOB NOT NULL);
