-- A row per scope and table size: everyone selected, as one player.
SELECT
    scope, kind, game, table_class(players) AS table_class, count(*) AS hands,
    sum(COLUMNS(stat_columns())::INT)::BIGINT, count(COLUMNS(stat_columns())) AS '\0_chances'
FROM selected GROUP BY scope, kind, game, table_class(players) ORDER BY hands DESC, scope
