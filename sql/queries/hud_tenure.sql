-- The rows behind an anonymous seat's stats: the wanted hands of that seat.
SELECT p.*, (w.key, w.seat) AS who
FROM selected p JOIN (SELECT unnest($wanted, recursive := true)) w USING (hand_key, seat)
