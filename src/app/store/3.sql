CREATE TABLE campaigns (
    id TEXT PRIMARY KEY,
    number INTEGER NOT NULL,
    name TEXT NOT NULL,
    -- The id of its live table, which is stored among the fights once something has happened there.
    live_table TEXT NOT NULL,
    -- The names of the packs that it leaves out, as a JSON list.
    packs_off TEXT NOT NULL DEFAULT '[]',
    withholds_foes INTEGER NOT NULL DEFAULT 0,
    deleted INTEGER NOT NULL DEFAULT 0
) STRICT;

-- All that was stored before there were campaigns belongs to this one.
INSERT INTO campaigns (id, number, name, live_table) VALUES ('first', 1, 'Our campaign', lower(hex(randomblob(6))));

ALTER TABLE characters ADD COLUMN campaign TEXT NOT NULL DEFAULT 'first';
ALTER TABLE encounters ADD COLUMN campaign TEXT NOT NULL DEFAULT 'first';
ALTER TABLE fights ADD COLUMN campaign TEXT NOT NULL DEFAULT 'first';
ALTER TABLE keys ADD COLUMN campaign TEXT NOT NULL DEFAULT 'first';

ALTER TABLE characters ADD COLUMN membership TEXT NOT NULL DEFAULT 'reserve';
UPDATE characters SET membership = 'party' WHERE owner IS NOT NULL;

-- A table wrote it. Such a revision is no edit, and is forgotten in time.
ALTER TABLE revisions ADD COLUMN is_from_play INTEGER NOT NULL DEFAULT 0;

-- The edits of a sheet that a table has taken back, each by the revision that it made.
CREATE TABLE undone_edits (
    character TEXT NOT NULL,
    revision INTEGER NOT NULL,
    PRIMARY KEY (character, revision)
) STRICT;

ALTER TABLE encounters ADD COLUMN position INTEGER NOT NULL DEFAULT 0;
UPDATE encounters SET position = -rowid;

-- What a party has in common, as JSON.
CREATE TABLE stashes (
    campaign TEXT PRIMARY KEY,
    revision INTEGER NOT NULL,
    goods TEXT NOT NULL
) STRICT;

-- The past of a live table: each chapter is a saved fight, compressed with zlib.
CREATE TABLE chapters (
    fight TEXT NOT NULL,
    number INTEGER NOT NULL,
    save BLOB NOT NULL,
    links TEXT NOT NULL,
    PRIMARY KEY (fight, number)
) STRICT;

CREATE TABLE pictures (
    name TEXT PRIMARY KEY,
    bytes BLOB NOT NULL
) STRICT;

-- The NPCs who are creatures with names of their own.
CREATE TABLE npcs (
    id TEXT PRIMARY KEY,
    campaign TEXT NOT NULL,
    name TEXT NOT NULL,
    creature TEXT NOT NULL,
    level INTEGER,
    notes TEXT NOT NULL,
    is_offered INTEGER NOT NULL,
    deleted INTEGER NOT NULL
) STRICT;

-- What players have given their heroes by hand, until the GM has seen it.
CREATE TABLE hand_edits (
    id INTEGER PRIMARY KEY,
    character TEXT NOT NULL,
    revision INTEGER NOT NULL,
    what TEXT NOT NULL
) STRICT;

CREATE TABLE evenings (
    campaign TEXT NOT NULL,
    number INTEGER NOT NULL,
    date TEXT NOT NULL,
    last_played TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    is_ended INTEGER NOT NULL DEFAULT 0,
    -- In the GM's own words, if he has written it.
    recap TEXT NOT NULL DEFAULT '',
    private_notes TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (campaign, number)
) STRICT;

-- The lines of the recaps. Each names the step that it came of, so that an undo takes it away.
CREATE TABLE happenings (
    id INTEGER PRIMARY KEY,
    campaign TEXT NOT NULL,
    evening INTEGER NOT NULL,
    fight TEXT NOT NULL,
    chapter INTEGER NOT NULL,
    place INTEGER NOT NULL,
    kind TEXT NOT NULL,
    for_gm TEXT NOT NULL,
    for_players TEXT,
    -- The GM's own recap has taken its place.
    is_retold INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX happenings_by_evening ON happenings (campaign, evening);
CREATE INDEX happenings_by_step ON happenings (fight, chapter, place);
