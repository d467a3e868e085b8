-- A row per hand of the longest few tournaments selected.
WITH longest AS (
    SELECT site, tournament_id FROM selected WHERE m IS NOT NULL
    GROUP BY ALL ORDER BY count(*) DESC, tournament_id LIMIT $limit
)
SELECT tournament_id, m, row_number() OVER (PARTITION BY site, tournament_id ORDER BY played_at, length(hand_id), hand_id) AS hand
FROM selected SEMI JOIN longest USING (site, tournament_id)
ORDER BY count(*) OVER (PARTITION BY site, tournament_id) DESC, tournament_id, hand
