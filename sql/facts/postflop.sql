-- A row per player of a play who made a decision after the flop. Stats are defined as in preflop.sql.
SELECT
    part,
    count(*) FILTER (wagered) AS bets_raises,
    count(*) FILTER (action = 'call') AS calls,
    count(*) FILTER (folded) AS folds,
    min(to_call / heads_up_pot) FILTER (street = 1 AND faces_one) AS flop_bet_faced,
    min(to_call + heads_up_pot) FILTER (street = 1 AND faces_one) AS flop_pot_faced,
    min(to_call / heads_up_pot) FILTER (street = 2 AND faces_one) AS turn_bet_faced,
    min(to_call + heads_up_pot) FILTER (street = 2 AND faces_one) AS turn_pot_faced,
    min(to_call / heads_up_pot) FILTER (street = 3 AND faces_one) AS river_bet_faced,
    min(to_call + heads_up_pot) FILTER (street = 3 AND faces_one) AS river_pot_faced,
    -- C-bet | Bet the flop as the last preflop raiser | could bet the flop, with no bet yet
    bool_or(wagered) FILTER (street = 1 AND may_continue) AS cbet,
    -- Fold to c-bet | Folded to a flop c-bet | facing that bet, unraised
    bool_or(folded) FILTER (street = 1 AND faces_cbet) AS fold_to_cbet,
    -- Turn c-bet | Bet the turn after a flop c-bet | could bet first, the flop c-bet having gone unraised
    bool_or(wagered) FILTER (street = 2 AND may_continue) AS cbet_turn,
    -- Fold to turn c-bet | Folded to a turn c-bet | facing that bet, unraised
    bool_or(folded) FILTER (street = 2 AND faces_cbet) AS fold_to_cbet_turn,
    -- River c-bet | Bet the river after a turn c-bet | could bet first, the turn c-bet having gone unraised
    bool_or(wagered) FILTER (street = 3 AND may_continue) AS cbet_river,
    -- Fold to river c-bet | Folded to a river c-bet | facing that bet, unraised
    bool_or(folded) FILTER (street = 3 AND faces_cbet) AS fold_to_cbet_river,
    -- Delayed c-bet | Bet the turn after passing up a c-bet | could bet first, the flop having checked through
    bool_or(wagered) FILTER (street = 2 AND may_open AND turn = lapsed_aggressor) AS delayed_cbet,
    -- Raise c-bet | Raised a flop c-bet | facing that bet, unraised, and able to raise
    bool_or(wagered) FILTER (street = 1 AND faces_cbet AND can_raise) AS raise_cbet,
    -- Fold to c-bet raise | Folded a flop c-bet to a raise | the c-bettor, facing one raise of that bet
    bool_or(folded) FILTER (street = 1 AND raises_before = 2 AND turn = continuer AND turn = bettor) AS fold_to_cbet_raise,
    -- Donk bet | Bet into the last street's aggressor | could bet first, before that player had acted
    bool_or(wagered) FILTER (may_open AND turn < aggressor) AS donk_bet,
    -- Float | Bet when the aggressor checked | could bet first, in position, after the last street's aggressor checked
    bool_or(wagered) FILTER (may_open AND turn > aggressor) AS float_bet,
    -- Probe | Bet after the aggressor checked behind | could bet first, out of position, on the next street
    bool_or(wagered) FILTER (may_open AND turn < lapsed_aggressor) AS probe,
    -- Check-raise flop | Check-raised the flop | checked, then faced one bet and could raise
    bool_or(wagered) FILTER (street = 1 AND may_check_raise) AS check_raise_flop,
    -- Check-raise turn | Check-raised the turn | checked, then faced one bet and could raise
    bool_or(wagered) FILTER (street = 2 AND may_check_raise) AS check_raise_turn,
    -- Check-raise river | Check-raised the river | checked, then faced one bet and could raise
    bool_or(wagered) FILTER (street = 3 AND may_check_raise) AS check_raise_river,
    -- Fold to flop bet | Folded to a flop bet | facing the street's first bet, unraised
    bool_or(folded) FILTER (street = 1 AND faces_one) AS fold_to_bet_flop,
    -- Fold to turn bet | Folded to a turn bet | facing the street's first bet, unraised
    bool_or(folded) FILTER (street = 2 AND faces_one) AS fold_to_bet_turn,
    -- Fold to river bet | Folded to a river bet | facing the street's first bet, unraised
    bool_or(folded) FILTER (street = 3 AND faces_one) AS fold_to_bet_river
FROM (
    SELECT
        *,
        may_open AND turn = continuer AS may_continue,
        faces_one AND bettor = continuer AS faces_cbet,
        faces_one AND turn < bettor AND can_raise AS may_check_raise
    FROM moves WHERE street > 0 AND decided
)
GROUP BY part
