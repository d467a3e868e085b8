-- A row per starting hand, position and pair of the two: the result of playing, above that of folding.
WITH played AS (
    SELECT
        kind, game, position, if(cards_always_known, starting_hand, NULL) AS starting_hand,
        adjusted_net_bb + posted::DOUBLE / big_blind::DOUBLE AS gain
    FROM selected WHERE vpip
)
SELECT kind, game, position, starting_hand, count(*) AS hands, avg(gain) AS gain, stddev_samp(gain) AS std_dev
FROM played
GROUP BY kind, game, CUBE (position, starting_hand)
HAVING starting_hand IS NOT NULL OR grouping(starting_hand) = 1
ORDER BY ALL
