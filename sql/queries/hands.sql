-- A row per hand and selected player, in the order asked for.
SELECT
    played_at, site, hand_id, player, kind, game, betting, currency, small_blind, big_blind, position, cards, board,
    pot_type, pot, net, net_bb, adjusted_net, made_hand, m, m_zone, hand_key, scope
FROM selected
ORDER BY
    CASE $sort WHEN 'pot' THEN pot_bb WHEN 'won' THEN net_bb WHEN 'lost' THEN -net_bb END DESC,
    played_at DESC NULLS LAST, hand_id DESC, seat
LIMIT $limit
