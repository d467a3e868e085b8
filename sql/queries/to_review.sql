-- A row per selected decision, with what it really made, and why it cannot be valued if it cannot.
SELECT
    hand_key, seat::BIGINT AS seat, step::BIGINT AS step, hand_id, site, scope, kind, tournament_id, played_at, player,
    coalesce(epoch_ms(played_at) // 3600000, 0) AS hour, street, facing, action, all_in, position, in_position, initiative,
    aggressor_position, players_left, hand_stack_bb, size, faced_size, cards, starting_hand, board, made, flush_draw,
    straight_draw, net_bb, adjusted_net_bb + put_in_before::DOUBLE / big_blind::DOUBLE AS realised_bb,
    CASE
        WHEN game <> 'holdem' OR betting <> 'nl' THEN 'Only no-limit hold''em is valued.'
        WHEN NOT cards_always_known OR length(cards) <> 4 THEN 'The player''s cards are not known in every hand.'
    END AS why_outside
FROM selected_decisions
