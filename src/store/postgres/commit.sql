-- One batch of writes, as one statement and so one transaction. Returns the places of those that won.
-- `expected` is null for an insert, and `document` for a delete. A rematch has its parent's place.
WITH batch AS (
    SELECT * FROM unnest(
        $1::integer[], $2::uuid[], $3::bigint[], $4::boolean[], $5::bigint[], $6::smallint[],
        $7::bigint[], $8::bigint[], $9::bigint[], $10::bytea[], $11::text[]
    ) AS batch (
        place, id, expected, is_rematch, version, shelf,
        created_at, updated_at, deadline, creation_key, document
    )
),
-- Rows are locked in id order, and keys taken in key order, or replicas would deadlock.
locked AS MATERIALIZED (
    SELECT id FROM noughts_games
    WHERE id = ANY (ARRAY(SELECT id FROM batch WHERE expected IS NOT NULL))
    ORDER BY id FOR UPDATE
),
replaced AS (
    UPDATE noughts_games AS game
    SET version = batch.version, shelf = batch.shelf, updated_at = batch.updated_at,
        deadline = batch.deadline, document = batch.document
    FROM batch
    WHERE (SELECT count(*) FROM locked) > 0 -- Takes every lock before the first change.
        AND game.id = batch.id AND game.version = batch.expected AND batch.document IS NOT NULL
    RETURNING batch.place
),
deleted AS (
    DELETE FROM noughts_games AS game
    USING batch
    WHERE (SELECT count(*) FROM locked) > 0
        AND game.id = batch.id AND game.version = batch.expected AND batch.document IS NULL
    RETURNING batch.place
),
inserted AS (
    INSERT INTO noughts_games (id, version, shelf, created_at, updated_at, deadline, creation_key, document)
    SELECT id, version, shelf, created_at, updated_at, deadline, creation_key, document
    FROM batch
    WHERE expected IS NULL AND (NOT is_rematch OR place IN (SELECT place FROM replaced))
    ORDER BY creation_key, place
    ON CONFLICT DO NOTHING
    RETURNING id
)
SELECT place FROM replaced
UNION ALL SELECT place FROM deleted
UNION ALL SELECT $1[array_position($2, id)] FROM inserted
