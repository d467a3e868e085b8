-- A row per filter and value that the hands offer for it, the commonest first.
WITH counts AS (
    SELECT hero, scope, site, currency, kind, small_blind, big_blind, max_seats, count(*) AS hands FROM selected_hands GROUP BY ALL
),
games AS (
    SELECT
        hero AS player, scope, site, currency, kind, max_seats::VARCHAR AS table_size, hands,
        if(kind = 'tournament', NULL, stakes_of(small_blind, big_blind)) AS stakes
    FROM counts
    UNION ALL BY NAME SELECT site, 'tournament' AS kind, 1 AS hands FROM stored.summaries
    UNION ALL BY NAME SELECT tag, 1 AS hands FROM tags
)
SELECT name, value FROM (UNPIVOT games ON COLUMNS(* EXCLUDE (hands)) INTO NAME name VALUE value)
GROUP BY ALL ORDER BY sum(hands) DESC, value
