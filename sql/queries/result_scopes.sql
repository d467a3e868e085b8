-- A row per scope of tournament results and, if `$by_person`, per person in it: the one played most lately first.
SELECT
    scope, if($by_person, coalesce(alias, counts_for), NULL) AS player, count(*) AS hands, max(started_at) AS last_at,
    t.site, 'results' AS kind, any_value(currency) AS currency
FROM selected_tournaments t LEFT JOIN aliases a ON (a.site, a.player) = (t.site, counts_for) WHERE profit NOTNULL AND cost > 0
GROUP BY scope, t.site, 2 ORDER BY last_at DESC NULLS LAST, hands DESC, scope, 2
