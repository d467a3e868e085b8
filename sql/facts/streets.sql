-- A row per hand and street after the flop: who came to it with the lead. Players are named by their order
-- of action, so comparing two tells who has position.
WITH betting AS (
    SELECT
        hand, street, count(*) AS wagers, min("order") FILTER (number = 1) AS bettor,
        -- An aggressor who is all-in has no more decisions, and so is nobody's to lead into.
        nullif(arg_max(if(all_in, -1, "order"), number), -1) AS aggressor
    FROM wagers GROUP BY ALL
),
dealt AS (SELECT hand, street, min(pot_before) AS pot FROM raw_actions WHERE street > 0 GROUP BY ALL)
SELECT
    d.hand, d.street, d.pot, own.bettor,
    pot_type_of(preflop.wagers, true) AS pot_type,
    d.street > 1 AND last.wagers IS NULL AS checked_through,
    if(checked_through, earlier.aggressor, last.aggressor) AS leader,
    -- Whose bet would be a c-bet: the preflop raiser's, while each street since has had their bet and no raise.
    CASE
        WHEN d.street = 1 THEN preflop.aggressor
        WHEN last.wagers = 1 AND last.bettor = preflop.aggressor
            AND (d.street = 2 OR earlier.wagers = 1 AND earlier.bettor = preflop.aggressor) THEN preflop.aggressor
    END AS cbettor
FROM dealt d
LEFT JOIN betting own USING (hand, street)
LEFT JOIN (FROM betting WHERE street = 0) preflop USING (hand)
LEFT JOIN betting last ON last.hand = d.hand AND last.street = d.street - 1
LEFT JOIN betting earlier ON earlier.hand = d.hand AND earlier.street = d.street - 2
