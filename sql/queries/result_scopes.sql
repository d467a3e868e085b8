-- A row per scope of tournament results, the one played most lately first.
SELECT scope, NULL AS player, count(*) AS hands, max(started_at) AS last_at, site, 'results' AS kind, any_value(currency) AS currency
FROM selected_tournaments WHERE profit NOTNULL AND cost > 0
GROUP BY scope, site ORDER BY last_at DESC NULLS LAST, hands DESC, scope
