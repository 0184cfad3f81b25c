-- Accounts, ratings, pairing, tournaments and outages. docs/stored-format.md describes the tables.
ALTER TABLE games ADD COLUMN board INTEGER;
ALTER TABLE games ADD COLUMN account_1 BLOB;
ALTER TABLE games ADD COLUMN account_2 BLOB;
ALTER TABLE games ADD COLUMN stage INTEGER;
ALTER TABLE games ADD COLUMN active_at INTEGER;
ALTER TABLE games ADD COLUMN tournament BLOB;

UPDATE games SET board = CAST(document ->> 'rows' AS INTEGER) * 100 + CAST(document ->> 'columns' AS INTEGER)
WHERE shelf >= 4 AND json_valid(document);

CREATE INDEX games_by_board ON games (board, shelf, created_at, id) WHERE shelf >= 4;
CREATE INDEX games_by_tournament ON games (tournament, shelf, created_at, id) WHERE tournament IS NOT NULL;
CREATE INDEX games_by_account_1 ON games (account_1, shelf, created_at, id) WHERE account_1 IS NOT NULL;
CREATE INDEX games_by_account_2 ON games (account_2, shelf, created_at, id) WHERE account_2 IS NOT NULL;
CREATE INDEX games_by_activity_1 ON games (account_1, stage, active_at, id) WHERE account_1 IS NOT NULL;
CREATE INDEX games_by_activity_2 ON games (account_2, stage, active_at, id) WHERE account_2 IS NOT NULL;

CREATE TABLE noughts_accounts (
    id                BLOB    PRIMARY KEY,
    name              TEXT    NOT NULL,
    folded_name       TEXT    UNIQUE,
    created_at        INTEGER NOT NULL,
    key_hash          BLOB    UNIQUE, -- Null while the account is being removed.
    key_salt          BLOB    NOT NULL,
    key_made_at       INTEGER NOT NULL,
    previous_key_hash BLOB,
    creation_key      BLOB,
    creation_request  BLOB
) STRICT;
CREATE INDEX noughts_accounts_by_previous_key ON noughts_accounts (previous_key_hash) WHERE previous_key_hash IS NOT NULL;
CREATE UNIQUE INDEX noughts_accounts_by_creation_key ON noughts_accounts (creation_key) WHERE creation_key IS NOT NULL;

CREATE TABLE noughts_challenges (
    sender    BLOB    NOT NULL,
    recipient BLOB    NOT NULL,
    game      BLOB, -- Null once it has been declined.
    ends_at   INTEGER NOT NULL,
    PRIMARY KEY (sender, recipient)
) STRICT, WITHOUT ROWID;
CREATE INDEX noughts_challenges_by_recipient ON noughts_challenges (recipient, ends_at);

CREATE TABLE noughts_finishes (
    game        BLOB    PRIMARY KEY,
    finished_at INTEGER NOT NULL,
    rules       INTEGER NOT NULL,
    account_1   BLOB    NOT NULL,
    account_2   BLOB    NOT NULL,
    half_points INTEGER NOT NULL,
    change_1    INTEGER, -- Null until it has been counted.
    change_2    INTEGER
) STRICT, WITHOUT ROWID;
CREATE INDEX noughts_finishes_to_count ON noughts_finishes (finished_at, game) WHERE change_1 IS NULL;
CREATE INDEX noughts_finishes_to_show ON noughts_finishes (finished_at, game) WHERE change_1 IS NOT NULL;

CREATE TABLE noughts_ratings (
    account    BLOB    NOT NULL,
    rules      INTEGER NOT NULL,
    rating     REAL    NOT NULL,
    deviation  REAL    NOT NULL,
    volatility REAL    NOT NULL,
    won        INTEGER NOT NULL,
    drawn      INTEGER NOT NULL,
    lost       INTEGER NOT NULL,
    place      INTEGER NOT NULL,
    PRIMARY KEY (account, rules)
) STRICT, WITHOUT ROWID;
CREATE INDEX noughts_ratings_by_place ON noughts_ratings (rules, place, account);

CREATE TABLE noughts_versus (
    account  BLOB    NOT NULL, -- The lesser id.
    opponent BLOB    NOT NULL,
    won      INTEGER NOT NULL,
    drawn    INTEGER NOT NULL,
    lost     INTEGER NOT NULL,
    PRIMARY KEY (account, opponent)
) STRICT, WITHOUT ROWID;
CREATE INDEX noughts_versus_by_opponent ON noughts_versus (opponent);

CREATE TABLE noughts_seeks (
    id         BLOB    PRIMARY KEY,
    request    BLOB    NOT NULL,
    replica    BLOB    NOT NULL,
    conditions TEXT    NOT NULL,
    account    BLOB,
    name       TEXT,
    token_hash BLOB,
    rating     INTEGER NOT NULL,
    since      INTEGER NOT NULL,
    game       BLOB,
    expires_at INTEGER NOT NULL
) STRICT;
CREATE INDEX noughts_seeks_waiting ON noughts_seeks (since) WHERE game IS NULL;
CREATE INDEX noughts_seeks_by_expiry ON noughts_seeks (expires_at);

CREATE TABLE noughts_replicas (
    id         BLOB    PRIMARY KEY,
    seen_at    INTEGER NOT NULL,
    expires_at INTEGER NOT NULL
) STRICT;

CREATE TABLE noughts_tournaments (
    id           BLOB    PRIMARY KEY,
    version      INTEGER NOT NULL,
    is_running   INTEGER NOT NULL,
    is_deleted   INTEGER NOT NULL,
    creation_key BLOB    UNIQUE,
    document     TEXT    NOT NULL
) STRICT;
CREATE INDEX noughts_tournaments_deleted ON noughts_tournaments (id) WHERE is_deleted = 1;

CREATE TABLE noughts_entries (
    tournament BLOB    NOT NULL,
    account    BLOB    NOT NULL,
    is_owner   INTEGER NOT NULL,
    is_open    INTEGER NOT NULL,
    PRIMARY KEY (tournament, account, is_owner)
) STRICT, WITHOUT ROWID;
CREATE INDEX noughts_entries_by_account ON noughts_entries (account, is_open, is_owner);

CREATE TABLE noughts_results (
    game        BLOB    PRIMARY KEY,
    tournament  BLOB    NOT NULL,
    finished_at INTEGER NOT NULL,
    half_points INTEGER -- Null for a game without a result.
) STRICT, WITHOUT ROWID;
CREATE INDEX noughts_results_in_order ON noughts_results (finished_at);

CREATE TABLE noughts_removals (
    id         BLOB    NOT NULL,
    account    BLOB,
    expires_at INTEGER NOT NULL
) STRICT;
CREATE INDEX noughts_removals_by_expiry ON noughts_removals (expires_at);

CREATE TABLE noughts_uptime (
    id       INTEGER PRIMARY KEY,
    alive_at INTEGER NOT NULL,
    outages  TEXT    NOT NULL
) STRICT;
INSERT INTO noughts_uptime VALUES (1, CAST(unixepoch('subsec') * 1000000 AS INTEGER), '[]');
