-- The requests from pages that have changed something, so that one sent again after a crash does not.
CREATE TABLE receipts (
    request TEXT PRIMARY KEY,
    saved TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP
) STRICT, WITHOUT ROWID;

-- The highest revision that each character and encounter had before a restore, so that no number is given twice.
CREATE TABLE spent_revisions (
    id TEXT PRIMARY KEY,
    revision INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
