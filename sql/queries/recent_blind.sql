-- One row: the big blind played most in the latest thousand hands; of two played as much, the larger.
SELECT big_blind FROM (SELECT big_blind FROM selected ORDER BY played_at DESC NULLS LAST, hand_id DESC LIMIT 1000)
GROUP BY big_blind ORDER BY count(*) DESC, big_blind DESC LIMIT 1
