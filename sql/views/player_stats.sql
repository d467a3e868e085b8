-- A row per site, player, kind, game and currency. Anonymous opponents are nobody in particular.
WITH named AS (SELECT *, NULL AS grouping_key FROM player_hands WHERE NOT is_anonymous),
counted AS (FROM stat_counts('named', stat_columns()))
SELECT * EXCLUDE (grouping_key) FROM stats_from('counted', stat_columns())
