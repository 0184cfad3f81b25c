-- Times are microseconds since 1970. docs/storage.md describes the rest.
CREATE TABLE noughts_games (
    id           uuid     PRIMARY KEY,
    version      bigint   NOT NULL,
    created_at   bigint   NOT NULL,
    updated_at   bigint   NOT NULL,
    deadline     bigint,
    shelf        smallint NOT NULL,
    creation_key bytea,
    document     text     NOT NULL
) WITH (fillfactor = 80); -- Room on each page, so that most moves touch no index.

CREATE INDEX noughts_games_by_shelf ON noughts_games (shelf, created_at, id);
CREATE INDEX noughts_games_by_deadline ON noughts_games (deadline) WHERE deadline IS NOT NULL;
CREATE UNIQUE INDEX noughts_games_by_creation_key ON noughts_games (creation_key) WHERE creation_key IS NOT NULL;
