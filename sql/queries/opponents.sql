-- A row per opponent in `met`, with their main stats over the selected play.
WITH counts AS (
    WITH named AS (SELECT *, 0 AS grouping_key FROM selected WHERE NOT is_anonymous) FROM stat_counts('named', main_rates())
),
known AS (FROM counts SEMI JOIN met USING (site, player, kind, game, currency))
FROM stats_from('known', main_rates()) JOIN met USING (site, player, kind, game, currency)
