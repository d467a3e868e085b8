-- A row per call or fold before the flop of a tournament hand, against a raise that leaves no more betting.
SELECT
    hand_key, hand_id, site, played_at, scope, player, step, street, facing, action, position, cards, board, net_bb,
    aggressor AS opponent, to_call::DOUBLE / big_blind::DOUBLE AS call
FROM selected_decisions
WHERE kind = 'tournament' AND game = 'holdem' AND betting = 'nl' AND street = 'preflop' AND raises_before > 0
    AND NOT can_raise AND 2 * to_call >= big_blind AND cards_always_known AND length(cards) = 4
