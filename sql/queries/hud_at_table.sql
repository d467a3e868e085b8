-- A row per seat and hand at one table, from a given hand backward.
SELECT p.hand_key, p.seat, p.stack, p.net, p.left_table
FROM selected p JOIN hands h USING (hand_key)
WHERE h.site = $site AND h.table_name IS NOT DISTINCT FROM $name AND h.tournament_id IS NOT DISTINCT FROM $tournament
    AND (h.played_at <= $played_at AND epoch(h.played_at) >= $since OR h.hand_key = $key)
ORDER BY h.hand_key = $key DESC, h.played_at DESC, h.hand_id DESC
