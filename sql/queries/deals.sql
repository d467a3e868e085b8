-- A row per no-limit hold'em hand that the model can follow, in order of play, with amounts in big blinds.
-- An undated hand is in hour 0. Seats count from the first to act after the flop.
WITH chosen AS (
    SELECT *, coalesce(epoch_ms(played_at) // 3600000, 0) AS hour, big_blind::DOUBLE AS bb FROM selected_hands
    WHERE game = 'holdem' AND betting = 'nl' AND players BETWEEN 2 AND 10
        AND hour >= coalesce($first_hour, 0) AND hour <= coalesce($last_hour, hour)
),
seated AS (
    SELECT
        hand_key, bool_and(coalesce(stack > 0, false)) AS has_stacks,
        list({
            'turn': list_position(['SB', 'BB', 'UTG', 'UTG+1', 'UTG+2', 'UTG+3', 'UTG+4', 'UTG+5', 'LJ', 'HJ', 'CO', 'BTN'], position),
            'seat': seat, 'player': player, 'is_hero': is_hero, 'stack': stack::DOUBLE / big_blind::DOUBLE,
            'cards': if(cards_always_known, cards, NULL), 'result': adjusted_net_bb, 'bounty': bounty::DOUBLE
        }) AS seats
    FROM player_hands SEMI JOIN chosen USING (hand_key) GROUP BY hand_key
),
acted AS (
    SELECT
        hand_key, max(length(a.board)) AS shown, max(list_position(['flop', 'turn', 'river'], street)) AS last_street,
        list({
            'step': step, 'seat': seat, 'street': list_position(['preflop', 'flop', 'turn', 'river'], street) - 1,
            'move': CASE
                WHEN action IN ('fold', 'forfeit') THEN 0 WHEN decision IN ('check', 'call') THEN 1
                WHEN decision NOTNULL THEN 2 WHEN action IN ('ante', 'dead_blind') THEN 4 ELSE 3 END,
            'chips': if(decision = 'call', least(amount, to_call), amount)::DOUBLE / bb, 'decides': decision NOTNULL
        }) AS actions
    FROM stored.actions a JOIN chosen USING (hand_key)
    WHERE action <> 'return'
    GROUP BY hand_key
)
SELECT
    hand_key, hour, site, kind, tournament_id, source_file, bb AS big_blind, board, house_money::DOUBLE / bb AS house_money,
    pot::DOUBLE / bb AS pot, rake::DOUBLE / bb AS rake, list_sort(seats) AS seats, list_sort(actions) AS actions
FROM chosen JOIN seated USING (hand_key) JOIN acted USING (hand_key)
WHERE has_stacks AND shown >= coalesce(2 * last_street + 4, 0)
ORDER BY hour, hand_key
