-- A row per player, money and group. The most played come first.
WITH counts AS (
    FROM stat_counts('grouped', stat_columns())
)
FROM stats_from('counts', stat_columns()) WHERE hands >= $min_hands AND contains(lower(player), lower($search))
ORDER BY sum(hands) OVER (PARTITION BY site, player, kind, game, currency, grouping_key.games) DESC,
    player, site, kind, game, currency, grouping_key
