-- A row per action of each play.
SELECT
    step, ['preflop', 'flop', 'turn', 'river'][street + 1] AS street, action, money(amount) AS amount,
    money(to_call) AS to_call, money(pot_before) AS pot_before, all_in, raises_before, live AS players_left
FROM raw_actions
