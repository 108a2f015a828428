-- A released migration is never edited, even in its comments: stores are checked against it.

-- The log. Rows are only ever added.
CREATE TABLE events (
    seq INTEGER PRIMARY KEY,  -- order of arrival on this machine
    id TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    card TEXT NOT NULL,
    at INTEGER NOT NULL,
    offset INTEGER NOT NULL,
    day INTEGER NOT NULL,
    rating INTEGER,
    supersedes TEXT,
    detail TEXT NOT NULL,      -- JSON
    slipped INTEGER NOT NULL,  -- whether an answer has a named mistake
    checksum INTEGER NOT NULL  -- of the columns from id to slipped
);
CREATE INDEX events_by_card ON events (card, at);
CREATE INDEX events_superseding ON events (supersedes) WHERE supersedes IS NOT NULL;
CREATE INDEX events_slipped ON events (at) WHERE slipped;

CREATE VIEW standing AS
SELECT * FROM events
WHERE NOT EXISTS (SELECT 1 FROM events AS later WHERE later.supersedes = events.id);

-- Standing reviews by study day. A merge may bring an event after the one that supersedes it.
CREATE TABLE days (day INTEGER PRIMARY KEY, reviews INTEGER NOT NULL);

CREATE TRIGGER count_review AFTER INSERT ON events
WHEN new.kind = 'review' AND NOT EXISTS (SELECT 1 FROM events WHERE supersedes = new.id)
BEGIN
    INSERT INTO days VALUES (new.day, 1) ON CONFLICT (day) DO UPDATE SET reviews = reviews + 1;
END;

CREATE TRIGGER discount_review AFTER INSERT ON events
WHEN new.supersedes IS NOT NULL
    AND (SELECT count(*) FROM events WHERE supersedes = new.supersedes) = 1
BEGIN
    UPDATE days SET reviews = reviews - 1
    WHERE day = (SELECT day FROM events WHERE id = new.supersedes AND kind = 'review');
END;
