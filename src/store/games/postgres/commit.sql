-- The games of one batch of writes. Returns the places of those that were saved, and of those that would have
-- seated a removed account. `expected` is null for an insert, and `document` for a delete. A game that
-- `needs_swap` is made only if the swap with its place wins.
-- As with a foreign key, the lock holds off an account's removal, which then finds the game.
WITH present AS MATERIALIZED (
    SELECT id FROM noughts_accounts
    WHERE id = ANY ($20::uuid[]) AND removed_at IS NULL AND key_hash IS NOT NULL
    ORDER BY id FOR KEY SHARE
),
refused AS MATERIALIZED (
    SELECT place FROM unnest($20, $21::integer[]) AS newcomer (id, place) WHERE id NOT IN (SELECT id FROM present)
),
batch AS (
    SELECT * FROM unnest(
        $1::integer[], $2::uuid[], $3::bigint[], $4::bigint[], $5::smallint[], $6::bigint[], $7::bigint[],
        $8::text[], $9::text[], $10::uuid[], $11::uuid[], $12::bigint[], $13::bigint[],
        $14::boolean[], $15::bigint[], $16::bytea[], $17::bigint[], $18::uuid[], $19::text[]
    ) AS batch (
        place, id, expected, version, shelf, updated_at, deadline,
        document, ending, account_1, account_2, stage, active_at,
        needs_swap, created_at, creation_key, board, tournament, additions
    )
    WHERE place NOT IN (SELECT place FROM refused)
),
-- Rows are locked in id order, and keys taken in key order, or replicas would deadlock. The batch comes in id order,
-- which is enough unless it both replaces and deletes.
locked AS MATERIALIZED (
    SELECT id FROM noughts_games
    WHERE EXISTS (SELECT FROM batch WHERE document IS NULL)
        AND id = ANY (ARRAY(SELECT id FROM batch WHERE expected IS NOT NULL))
    ORDER BY id FOR UPDATE
),
-- With a plain `=` on the id, a plan made while the table was tiny would read all of it for every batch.
replaced AS (
    UPDATE noughts_games AS game
    SET version = batch.version, shelf = batch.shelf, updated_at = batch.updated_at,
        deadline = batch.deadline, document = batch.document, ending = batch.ending,
        account_1 = batch.account_1, account_2 = batch.account_2, stage = batch.stage, active_at = batch.active_at
    FROM batch
    WHERE (SELECT count(*) FROM locked) >= 0 -- Takes those locks before the first change.
        AND game.id = ANY (ARRAY[batch.id]) AND game.version = batch.expected AND batch.document IS NOT NULL
    RETURNING batch.place
),
deleted AS (
    DELETE FROM noughts_games AS game
    USING batch
    WHERE (SELECT count(*) FROM locked) > 0
        AND game.id = ANY (ARRAY[batch.id]) AND game.version = batch.expected AND batch.document IS NULL
    RETURNING batch.place
),
inserted AS (
    INSERT INTO noughts_games (
        id, version, shelf, created_at, updated_at, deadline, creation_key, document,
        board, account_1, account_2, stage, active_at, tournament, ending, additions
    )
    SELECT id, version, shelf, created_at, updated_at, deadline, creation_key, document,
        board, account_1, account_2, stage, active_at, tournament, ending, additions
    FROM batch
    WHERE expected IS NULL AND (NOT needs_swap OR place IN (SELECT place FROM replaced))
    ORDER BY creation_key, place
    ON CONFLICT DO NOTHING
    RETURNING id
),
saved AS MATERIALIZED (
    SELECT ARRAY(
        SELECT place FROM replaced
        UNION ALL SELECT place FROM deleted
        UNION ALL SELECT $1[array_position($2, id)] FROM inserted
    ) AS places
)
-- The setting is for the statements that are sent behind this one.
SELECT places, ARRAY(SELECT place FROM refused), set_config('noughts.saved', places::text, true) FROM saved
