-- Rows are in order of creation, not of id, so that live games share pages.
-- Times are microseconds since 1970. docs/storage.md describes the rest.
CREATE TABLE games (
    sequence     INTEGER PRIMARY KEY,
    id           BLOB    NOT NULL UNIQUE,
    version      INTEGER NOT NULL,
    shelf        INTEGER NOT NULL,
    created_at   INTEGER NOT NULL,
    updated_at   INTEGER NOT NULL,
    deadline     INTEGER,
    creation_key BLOB,
    document     TEXT    NOT NULL
) STRICT;

CREATE INDEX games_by_shelf ON games (shelf, created_at, id);
CREATE INDEX games_by_deadline ON games (deadline) WHERE deadline IS NOT NULL;
CREATE UNIQUE INDEX games_by_creation_key ON games (creation_key) WHERE creation_key IS NOT NULL;
