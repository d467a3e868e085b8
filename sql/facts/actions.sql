-- A row per action.
SELECT
    h.hand_key, a.step, ['preflop', 'flop', 'turn', 'river'][a.street + 1] AS street, p.player, a.action,
    money(a.amount) AS amount, money(a.to_call) AS to_call, money(a.pot_before) AS pot_before,
    a.all_in, a.raises_before, a.live AS players_left
FROM raw_actions a JOIN raw_players p USING (row) JOIN raw_hands h ON h.hand = a.hand
ORDER BY a.hand, a.step
