-- A row per scope and hour: a digest of the hands up to its end, and the first hour that counts as evidence for it.
WITH counts AS (
    SELECT scope, coalesce(epoch_ms(played_at) // 3600000, 0) AS hour, count(*) AS hands, bit_xor(hash(hand_key, hero, played_at, rake)) AS digest
    FROM selected_hands GROUP BY ALL
),
hours AS (
    SELECT scope, hour, sum(hands)::BIGINT AS hands, bit_xor(digest) AS digest FROM counts
    WHERE list_contains($scopes::VARCHAR[], scope) GROUP BY ALL
),
running AS (
    SELECT scope, hour, (bit_xor(digest) OVER so_far >> 1)::BIGINT AS basis, (sum(hands) OVER so_far - hands) // $block AS block
    FROM hours WINDOW so_far AS (PARTITION BY scope ORDER BY hour)
)
SELECT scope, hour, basis, min(hour) OVER (PARTITION BY scope ORDER BY block RANGE BETWEEN 1 PRECEDING AND CURRENT ROW) AS first_hour
FROM running
