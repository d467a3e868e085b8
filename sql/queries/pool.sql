-- A row per scope and table size: everyone selected, as one player.
WITH counts AS (
    SELECT
        scope, kind, game, table_class(players) AS table_class, count(*) AS hands,
        count_if(COLUMNS(stat_columns()))::BIGINT, count(COLUMNS(stat_columns())) AS '\0_chances'
    FROM selected GROUP BY scope, kind, game, table_class(players)
)
SELECT scope, kind, game, table_class, sum(COLUMNS(* EXCLUDE (scope, kind, game, table_class)))::BIGINT
FROM counts GROUP BY scope, kind, game, table_class
