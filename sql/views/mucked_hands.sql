-- A row per holding that went to showdown unshown, with the hand that beat it unless it won a share.
SELECT
    m.hand_key, m.site, m.hand_id, m.played_at, m.kind, m.game, m.currency, m.player, m.is_hero, m.cards,
    m.board, m.made_hand, m.net,
    arg_max_null(w.player, (w.won, w.seat)) AS beaten_by,
    arg_max_null(w.cards, (w.won, w.seat)) AS winning_cards,
    arg_max_null(w.made_hand, (w.won, w.seat)) AS winning_hand
FROM player_hands m
LEFT JOIN (SELECT * FROM player_hands WHERE won_showdown) w ON w.hand_key = m.hand_key AND m.won = 0
WHERE m.mucked
GROUP BY ALL
