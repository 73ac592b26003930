-- A character is its TOML text. Every change adds a revision; nothing is ever overwritten.
CREATE TABLE characters (
    id TEXT PRIMARY KEY,
    revision INTEGER NOT NULL,
    -- Copied from the latest text, so that a list need not read every character.
    name TEXT NOT NULL,
    about TEXT NOT NULL,
    owner TEXT,
    deleted INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX characters_by_owner ON characters (owner);

CREATE TABLE revisions (
    character TEXT NOT NULL,
    revision INTEGER NOT NULL,
    text TEXT NOT NULL,
    note TEXT NOT NULL,
    -- The revision that an undo goes back to.
    parent INTEGER,
    saved TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    PRIMARY KEY (character, revision)
) STRICT;

CREATE TABLE encounters (
    id TEXT PRIMARY KEY,
    revision INTEGER NOT NULL,
    name TEXT NOT NULL,
    text TEXT NOT NULL,
    deleted INTEGER NOT NULL DEFAULT 0
) STRICT;

-- A table's fight, in the parts of a saved fight.
CREATE TABLE fights (
    id TEXT PRIMARY KEY,
    number INTEGER NOT NULL,
    name TEXT NOT NULL,
    format INTEGER NOT NULL,
    live TEXT NOT NULL,
    links TEXT NOT NULL,
    deleted INTEGER NOT NULL DEFAULT 0
) STRICT;

-- Apart from the fight's row, which every action rewrites.
CREATE TABLE rosters (
    fight TEXT PRIMARY KEY,
    roster TEXT NOT NULL
) STRICT;

CREATE TABLE steps (
    fight TEXT NOT NULL,
    place INTEGER NOT NULL,
    step TEXT NOT NULL,
    PRIMARY KEY (fight, place)
) STRICT;

-- The requests that have been applied, so that one sent again is not.
CREATE TABLE requests (
    fight TEXT NOT NULL,
    request TEXT NOT NULL,
    PRIMARY KEY (fight, request)
) STRICT, WITHOUT ROWID;

-- Who may come in over the network. A revoked key is kept, so that an old backup cannot bring it back.
CREATE TABLE keys (
    secret TEXT PRIMARY KEY,
    id TEXT NOT NULL,
    role TEXT NOT NULL,
    name TEXT NOT NULL,
    revoked INTEGER NOT NULL DEFAULT 0
) STRICT;
