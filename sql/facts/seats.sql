-- A row per player dealt in: who they are, and their chips and cards. With the columns of their hand
-- and of their part, it is a row of player_hands.
SELECT
    name AS player, number AS seat, is_hero, anonymous AND NOT is_hero AS is_anonymous,
    money(stack) AS stack,
    round(least(stack, second_stack) / big_blind, 1) AS effective_stack_bb,
    if(kind = 'tournament', stack / (small_blind + big_blind + antes), NULL) AS m,
    cards,
    if(length(cards) = 4 AND game IN ('holdem', 'shortdeck'), starting_hand(cards), NULL) AS starting_hand,
    cards IS NOT NULL AND (is_hero OR all_cards_printed) AS cards_always_known,
    cards IS NOT NULL AND showdown AND NOT folded AND NOT showed AS mucked,
    made_hand, all_in, all_in_equity, money(adjusted_net) AS adjusted_net
FROM raw_seats
