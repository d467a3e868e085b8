-- A row per scope and, if `$by_person`, per person in it: the one played most lately first.
WITH counts AS (
    SELECT scope, site, kind, if($by_person, player, '') AS player, currency, count(*) AS hands, max(played_at) AS last_at
    FROM selected GROUP BY ALL
)
SELECT
    scope, coalesce(a.alias, if($by_person, s.player, NULL)) AS player, sum(hands)::BIGINT AS hands, max(last_at) AS last_at,
    site, kind, any_value(currency) AS currency
FROM counts s LEFT JOIN aliases a USING (site, player)
GROUP BY scope, site, kind, 2 ORDER BY 4 DESC NULLS LAST, 3 DESC, scope, 2
