-- The rows behind session stats: each wanted seat's player, within that session.
SELECT p.*, (w.key, w.seat) AS who
FROM selected p JOIN (SELECT unnest($wanted, recursive := true)) w USING (scope, player)
WHERE epoch(p.played_at) BETWEEN w.since AND w.until OR p.played_at IS NULL AND p.hand_key = w.key
