-- A row per player, money and group.
WITH keyed AS (FROM grouped WHERE NOT is_anonymous AND ($search = '' OR contains(lower(player), lower($search))))
SELECT * REPLACE (t.grouping_key.label AS grouping_key) FROM stats_of('keyed') t
WHERE hands >= $min_hands
ORDER BY sum(hands) OVER (PARTITION BY site, player, kind, game, currency, t.grouping_key.games) DESC,
    player, site, kind, game, currency, t.grouping_key.games,
    t.grouping_key.rank, t.grouping_key.label
