-- A row per player, money and group.
WITH counts AS (
    FROM stat_counts('grouped', stat_columns())
)
FROM stats_from('counts', stat_columns()) WHERE hands >= $min_hands AND contains(lower(player), lower($search))
