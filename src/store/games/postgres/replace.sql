-- As `commit.sql`, for a batch that only replaces games and seats nobody. It takes a fraction of the time to start.
WITH replaced AS (
    UPDATE noughts_games AS game
    SET version = batch.version, shelf = batch.shelf, updated_at = batch.updated_at,
        deadline = batch.deadline, document = batch.document, ending = batch.ending,
        account_1 = batch.account_1, account_2 = batch.account_2, stage = batch.stage, active_at = batch.active_at
    FROM unnest(
        $1::integer[], $2::uuid[], $3::bigint[], $4::bigint[], $5::smallint[], $6::bigint[], $7::bigint[],
        $8::text[], $9::text[], $10::uuid[], $11::uuid[], $12::bigint[], $13::bigint[]
    ) AS batch (
        place, id, expected, version, shelf, updated_at, deadline,
        document, ending, account_1, account_2, stage, active_at
    )
    WHERE game.id = ANY (ARRAY[batch.id]) AND game.version = batch.expected
    RETURNING batch.place
)
SELECT places, '{}'::integer[], set_config('noughts.saved', places::text, true)
FROM (SELECT coalesce(array_agg(place), '{}') AS places FROM replaced) AS saved
