-- A row per kind, game and table size: everyone selected, as one player.
SELECT
    kind, game, table_class(players) AS table_class, count(*) AS hands,
    sum(COLUMNS(stat_columns())::INT)::BIGINT, count(COLUMNS(stat_columns())) AS '\0_chances'
FROM selected GROUP BY kind, game, table_class(players) ORDER BY hands DESC
