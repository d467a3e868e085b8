-- A row per named opponent in `selected` who was met in the hands of `met`, with their preflop counts.
SELECT
    site, player, kind, game, currency, count(*) AS hands, count(m.hand_key) AS hands_together,
    coalesce(arg_max(scope, played_at), min(scope)) AS scope, table_class(avg(players)) AS table_class,
    count(vpip) AS chances, count(*) FILTER (vpip) AS played, count(*) FILTER (pfr) AS raised
FROM selected LEFT JOIN met m USING (hand_key)
WHERE NOT is_anonymous AND NOT is_hero
GROUP BY site, player, kind, game, currency HAVING hands_together > 0
