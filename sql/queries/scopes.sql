-- A row per scope and, if `$by_person`, per person in it: the one played most lately first.
SELECT
    scope, if($by_person, coalesce(a.alias, s.player), NULL) AS player, count(*) AS hands, max(played_at) AS last_at,
    site, kind, any_value(currency) AS currency
FROM selected s LEFT JOIN aliases a USING (site, player)
GROUP BY scope, site, kind, 2 ORDER BY last_at DESC NULLS LAST, hands DESC, scope, 2
