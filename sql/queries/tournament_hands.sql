-- A row per hand of one tournament, in order of play.
WITH shown AS (
    SELECT hand_key, list(cards ORDER BY seat) FILTER (cards NOTNULL) AS against
    FROM player_hands SEMI JOIN selected USING (hand_key) WHERE at_showdown AND NOT is_hero GROUP BY ALL
)
SELECT
    row_number() OVER (ORDER BY played_at, length(hand_id), hand_id) AS number, hand_key, hand_id, played_at, position, players,
    cards, board, stack, (stack / big_blind)::DOUBLE AS stack_bb, m, m_zone, net, net_bb, adjusted_net, all_in_equity, against,
    at_showdown AND hand_key IN (SELECT hand_key FROM actions SEMI JOIN selected USING (hand_key) WHERE all_in) AS was_all_in
FROM selected LEFT JOIN shown USING (hand_key) ORDER BY number
