-- A row per last bet or raise of a river that was called and shown. The bettor must show whatever they hold,
-- so these are a fair sample of what people bet with.
SELECT hand_key, step, seat
FROM (SELECT hand_key, max(step) AS step, arg_max(seat, step) AS seat FROM decisions WHERE street = 'river' AND action IN ('bet', 'raise') GROUP BY ALL)
SEMI JOIN (FROM stored.player_hands WHERE at_showdown AND cards NOTNULL) USING (hand_key, seat)
