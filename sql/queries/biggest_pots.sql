-- A row per hand: the largest pots in big blinds, of those that the player had a real stake in.
SELECT hand_key, hand_id, played_at, player, position, cards, board, currency, pot, net, net_bb
FROM selected WHERE saw_flop OR won > 0 OR vpip
ORDER BY least(pot_bb, 3 * put_in::DOUBLE / big_blind::DOUBLE) DESC, played_at DESC LIMIT $limit
