-- Accounts, ratings, pairing, tournaments and outages. docs/stored-format.md describes the tables.
ALTER TABLE noughts_games
    ADD COLUMN board bigint, ADD COLUMN account_1 uuid, ADD COLUMN account_2 uuid,
    ADD COLUMN stage bigint, ADD COLUMN active_at bigint, ADD COLUMN tournament uuid;

UPDATE noughts_games
SET board = substring(document FROM '"rows":(\d\d?)')::bigint * 100 + substring(document FROM '"columns":(\d\d?)')::bigint
WHERE shelf >= 4;

-- During a rolling upgrade, replicas of the release before this one insert games without the column. A trigger could
-- fill it, but `pg_dump --table` would leave out its function.
ALTER TABLE noughts_games ALTER board SET DEFAULT 0;

-- Each `+ 0` leaves a query only the index that is meant for it. Where most games are alike, the planner would
-- otherwise walk a broader one, and read every game to find a rare kind.
CREATE INDEX noughts_games_by_board ON noughts_games (board, (shelf + 0), created_at, id) WHERE shelf + 0 >= 4;
CREATE INDEX noughts_games_by_tournament ON noughts_games (tournament, (shelf + 0), created_at, id) WHERE tournament IS NOT NULL;
CREATE INDEX noughts_games_by_account_1 ON noughts_games (account_1, (shelf + 0), created_at, id) WHERE account_1 IS NOT NULL;
CREATE INDEX noughts_games_by_account_2 ON noughts_games (account_2, (shelf + 0), created_at, id) WHERE account_2 IS NOT NULL;
-- `active_at` repeats `updated_at` in games that have an account. An index on `updated_at` itself, even a
-- partial one, would make every move of every game rewrite all its index entries.
CREATE INDEX noughts_games_by_activity_1 ON noughts_games (account_1, stage, active_at, id) WHERE account_1 IS NOT NULL;
CREATE INDEX noughts_games_by_activity_2 ON noughts_games (account_2, stage, active_at, id) WHERE account_2 IS NOT NULL;
CREATE INDEX noughts_games_by_activity ON noughts_games ((active_at + 0)) WHERE active_at + 0 IS NOT NULL;

CREATE TABLE noughts_accounts (
    id                uuid   PRIMARY KEY,
    name              text   NOT NULL,
    folded_name       text   UNIQUE,
    created_at        bigint NOT NULL,
    key_hash          bytea  UNIQUE, -- Null while the account is being removed.
    key_salt          bytea  NOT NULL,
    key_made_at       bigint NOT NULL,
    previous_key_hash bytea,
    creation_key      bytea,
    creation_request  bytea
);
CREATE INDEX noughts_accounts_by_previous_key ON noughts_accounts (previous_key_hash) WHERE previous_key_hash IS NOT NULL;
CREATE UNIQUE INDEX noughts_accounts_by_creation_key ON noughts_accounts (creation_key) WHERE creation_key IS NOT NULL;

CREATE TABLE noughts_challenges (
    sender    uuid   NOT NULL,
    recipient uuid   NOT NULL,
    game      uuid, -- Null once it has been declined.
    ends_at   bigint NOT NULL,
    PRIMARY KEY (sender, recipient)
);
CREATE INDEX noughts_challenges_by_recipient ON noughts_challenges (recipient, ends_at);

CREATE TABLE noughts_finishes (
    game        uuid   PRIMARY KEY,
    finished_at bigint NOT NULL,
    rules       bigint NOT NULL,
    account_1   uuid   NOT NULL,
    account_2   uuid   NOT NULL,
    half_points bigint NOT NULL,
    change_1    bigint, -- Null until it has been counted.
    change_2    bigint
);
CREATE INDEX noughts_finishes_to_count ON noughts_finishes (finished_at, game) WHERE change_1 IS NULL;
CREATE INDEX noughts_finishes_to_show ON noughts_finishes (finished_at, game) WHERE change_1 IS NOT NULL;

CREATE TABLE noughts_ratings (
    account    uuid   NOT NULL,
    rules      bigint NOT NULL,
    rating     float8 NOT NULL,
    deviation  float8 NOT NULL,
    volatility float8 NOT NULL,
    won        bigint NOT NULL,
    drawn      bigint NOT NULL,
    lost       bigint NOT NULL,
    place      bigint NOT NULL,
    PRIMARY KEY (account, rules)
);
CREATE INDEX noughts_ratings_by_place ON noughts_ratings (rules, place, account);

CREATE TABLE noughts_versus (
    account  uuid   NOT NULL, -- The lesser id.
    opponent uuid   NOT NULL,
    won      bigint NOT NULL,
    drawn    bigint NOT NULL,
    lost     bigint NOT NULL,
    PRIMARY KEY (account, opponent)
);
CREATE INDEX noughts_versus_by_opponent ON noughts_versus (opponent);

CREATE TABLE noughts_seeks (
    id         uuid   PRIMARY KEY,
    request    bytea  NOT NULL,
    replica    uuid   NOT NULL,
    conditions text   NOT NULL,
    account    uuid,
    name       text,
    token_hash bytea,
    rating     bigint NOT NULL,
    since      bigint NOT NULL,
    game       uuid,
    expires_at bigint NOT NULL
);
CREATE INDEX noughts_seeks_waiting ON noughts_seeks (since) WHERE game IS NULL;
CREATE INDEX noughts_seeks_by_expiry ON noughts_seeks (expires_at);

CREATE TABLE noughts_replicas (
    id         uuid   PRIMARY KEY,
    seen_at    bigint NOT NULL,
    expires_at bigint NOT NULL
);

CREATE TABLE noughts_tournaments (
    id           uuid   PRIMARY KEY,
    version      bigint NOT NULL,
    is_running   bigint NOT NULL,
    is_deleted   bigint NOT NULL,
    creation_key bytea  UNIQUE,
    document     text   NOT NULL
);
CREATE INDEX noughts_tournaments_deleted ON noughts_tournaments (id) WHERE is_deleted = 1;

CREATE TABLE noughts_entries (
    tournament uuid   NOT NULL,
    account    uuid   NOT NULL,
    is_owner   bigint NOT NULL,
    is_open    bigint NOT NULL,
    PRIMARY KEY (tournament, account, is_owner)
);
CREATE INDEX noughts_entries_by_account ON noughts_entries (account, is_open, is_owner);

CREATE TABLE noughts_results (
    game        uuid   PRIMARY KEY,
    tournament  uuid   NOT NULL,
    finished_at bigint NOT NULL,
    half_points bigint -- Null for a game without a result.
);
CREATE INDEX noughts_results_in_order ON noughts_results (finished_at);

CREATE TABLE noughts_removals (
    id         uuid   NOT NULL,
    account    uuid,
    expires_at bigint NOT NULL
);
CREATE INDEX noughts_removals_by_expiry ON noughts_removals (expires_at);

CREATE TABLE noughts_uptime (
    id       bigint PRIMARY KEY,
    alive_at bigint NOT NULL,
    outages  text   NOT NULL
);
INSERT INTO noughts_uptime VALUES (1, (extract(epoch FROM clock_timestamp()) * 1000000)::bigint, '[]');
