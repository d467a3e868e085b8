-- A row per scope of results: how many of its tournaments are known from a summary alone.
SELECT scope, count(*) AS tournaments FROM selected_tournaments WHERE hands = 0 GROUP BY scope
