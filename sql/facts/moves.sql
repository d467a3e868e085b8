-- A row per action of each play (hands that were played alike share one), with
-- who made it and how the hand's betting went.
WITH acts AS (
    SELECT
        *,
        action IN ('fold', 'check', 'call', 'bet', 'raise') AS decided,
        action IN ('bet', 'raise') AS wagered,
        can_raise OR wagered AS could_or_did_raise  -- also a shove that nobody could call
    FROM raw_actions
),
stories AS (
    -- Players are named by their turn after the flop, so comparing two tells who has position.
    SELECT
        play,
        min(turn) FILTER (street = 0 AND raises_before = 0) AS opener,
        min(turn) FILTER (street = 0 AND raises_before = 1) AS three_bettor,
        bool_or(street = 0 AND raises_before = 0 AND stayed = 0 AND position IN ('CO', 'BTN', 'SB')) AS stolen,
        bool_or(street = 0 AND raises_before = 1 AND stayed > 0) AS squeezed,
        min(turn) FILTER (street = 1 AND raises_before = 0) AS flop_bettor,
        min(turn) FILTER (street = 2 AND raises_before = 0) AS turn_bettor,
        min(turn) FILTER (street = 3 AND raises_before = 0) AS river_bettor,
        min(pot_before) FILTER (street = 1 AND live = 2 AND raises_before = 0) AS flop_pot,  -- before a bet in a heads-up pot
        min(pot_before) FILTER (street = 2 AND live = 2 AND raises_before = 0) AS turn_pot,
        min(pot_before) FILTER (street = 3 AND live = 2 AND raises_before = 0) AS river_pot,
        count(*) FILTER (street = 1) AS flop_wagers,
        count(*) FILTER (street = 2) AS turn_wagers,
        -- An aggressor who is all-in has no more decisions, and so is nobody's to lead into.
        arg_max(if(all_in, -1, turn), step) FILTER (street = 0) AS raiser,
        arg_max(if(all_in, -1, turn), step) FILTER (street = 1) AS flop_aggressor,
        arg_max(if(all_in, -1, turn), step) FILTER (street = 2) AS turn_aggressor
    FROM acts WHERE wagered GROUP BY play
)
SELECT
    acts.*, opener, three_bettor, stolen, squeezed, raiser, flop_wagers,
    action = 'fold' AS folded,
    decided AND raises_before = 0 AND could_or_did_raise AS may_open,
    decided AND raises_before = 1 AS faces_one,
    CASE street WHEN 1 THEN flop_bettor WHEN 2 THEN turn_bettor WHEN 3 THEN river_bettor END AS bettor,
    CASE street WHEN 1 THEN flop_pot WHEN 2 THEN turn_pot WHEN 3 THEN river_pot END AS heads_up_pot,
    CASE
        WHEN street = 1 THEN raiser
        WHEN flop_bettor = raiser AND flop_wagers = 1
            AND (street = 2 OR street = 3 AND turn_bettor = raiser AND turn_wagers = 1) THEN raiser
    END AS continuer,  -- whose bet on this street is a c-bet
    nullif(CASE street WHEN 1 THEN raiser WHEN 2 THEN flop_aggressor WHEN 3 THEN turn_aggressor END, -1) AS aggressor,
    nullif(CASE
        WHEN street = 2 AND flop_wagers = 0 THEN raiser
        WHEN street = 3 AND turn_wagers = 0 THEN flop_aggressor
    END, -1) AS lapsed_aggressor  -- who let the last street check through
FROM acts LEFT JOIN stories USING (play)
