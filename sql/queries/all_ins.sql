-- A row per all-in that could be adjusted, in order of play.
SELECT all_in_equity AS equity, net_bb - adjusted_net_bb AS luck_bb, net > 0 AS won
FROM selected WHERE all_in = 'adjusted' ORDER BY played_at NULLS FIRST, hand_id
