-- One row: the big blind played most in the latest thousand hands (of two played as much, the larger),
-- with the percentage of all the hands that were played at it, and the win rate there.
WITH recent AS (
    SELECT big_blind FROM (SELECT big_blind FROM selected ORDER BY played_at DESC NULLS LAST, hand_id DESC LIMIT 1000)
    GROUP BY big_blind ORDER BY count(*) DESC, big_blind DESC LIMIT 1
)
SELECT
    r.big_blind::DOUBLE AS big_blind,
    100 * avg((s.big_blind = r.big_blind)::INT) AS share_at_big_blind,
    100 * avg(if($adjusted, adjusted_net_bb, net_bb)) FILTER (s.big_blind = r.big_blind) AS win_rate_at_big_blind,
    100 * avg(adjusted_net_bb) FILTER (s.big_blind = r.big_blind) AS adjusted_at_big_blind,
    r.big_blind::DOUBLE AS stake  -- as the room prints it, whatever the money is converted to
FROM selected s, recent r GROUP BY r.big_blind
