-- A row per name in the selection, the most played first.
SELECT site, player, count(*) AS hands FROM selected WHERE NOT is_anonymous GROUP BY ALL ORDER BY hands DESC, player
