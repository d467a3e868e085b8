-- A row per action.
SELECT hand_key, step, street, player, action, amount, to_call, pot_before, all_in, raises_before, players_left
FROM stored.actions
