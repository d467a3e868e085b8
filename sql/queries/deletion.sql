-- A row per selected hand, and per summary that would go too: with its tournament's last hand, or by itself
-- where the tournament has no hands.
WITH chosen AS (SELECT DISTINCT hand_key FROM selected),
emptied AS (
    SELECT site, tournament_id FROM hands WHERE tournament_id IS NOT NULL
    GROUP BY ALL HAVING bool_and(hand_key IN (FROM chosen))
    UNION SELECT site, tournament_id FROM selected_tournaments WHERE hands = 0
)
SELECT hand_key, false AS is_summary, h.site, h.hand_id AS id, h.played_at AS "at", h.currency, p.net
FROM hands h SEMI JOIN chosen USING (hand_key) LEFT JOIN (FROM player_hands WHERE is_hero) p USING (hand_key)
UNION ALL
SELECT hand_key, true, site, tournament_id, started_at, NULL, NULL FROM stored.summaries SEMI JOIN emptied USING (site, tournament_id)
