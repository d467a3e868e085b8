-- A row per fold, check, call, bet or raise, with what was true just before it.
SELECT
    * EXCLUDE (decision) REPLACE (decision AS action),
    -- Preflop unopened, limp, raise, 3-bet or 4-bet (or more); later none, bet or raise.
    CASE
        WHEN street <> 'preflop' THEN CASE raises_before WHEN 0 THEN 'none' WHEN 1 THEN 'bet' ELSE 'raise' END
        WHEN raises_before = 0 THEN if(callers > 0, 'limp', 'unopened')
        ELSE CASE raises_before WHEN 1 THEN 'raise' WHEN 2 THEN '3-bet' ELSE '4-bet' END
    END AS facing,
    -- A bet as a share of the pot (0.5 is half); for a raise, the chips beyond the call as a share of the pot after calling.
    if(decision IN ('bet', 'raise'), (amount - to_call)::DOUBLE / nullif(pot_before + to_call, 0)::DOUBLE, NULL) AS size,
    -- Which of the player's decisions in the hand this is, from 1.
    length(replace(line, '/', '')) AS nth,
    -- A blind faces a raise from the cutoff, button or small blind, with only folds before it and since.
    (position IN ('SB', 'BB') AND aggressor_position IN ('CO', 'BTN', 'SB') AND replace(history, 'f', '') = 'r') IS TRUE AS facing_steal
FROM stored.actions WHERE decision IS NOT NULL
