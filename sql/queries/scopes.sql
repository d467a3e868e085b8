-- A row per scope and, if `$by_person`, per person in it: the one played most lately first.
WITH names AS (
    SELECT scope, site, kind, if($by_person, player, NULL) AS player, currency, count(*) AS hands, max(played_at) AS last_at
    FROM selected GROUP BY ALL
)
SELECT
    scope, coalesce(a.alias, s.player) AS player, sum(hands)::BIGINT AS hands, max(last_at) AS last_at,
    site, kind, any_value(currency) AS currency
FROM names s LEFT JOIN aliases a USING (site, player)
GROUP BY scope, site, kind, 2 ORDER BY 4 DESC NULLS LAST, 3 DESC, scope, 2
