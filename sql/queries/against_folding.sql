-- A row per position: the result of playing a hand, above that of folding it.
WITH played AS (SELECT position, adjusted_net_bb + posted::DOUBLE / big_blind::DOUBLE AS gain FROM selected WHERE vpip)
SELECT position, count(*) AS hands, avg(gain) AS gain, stddev_samp(gain) AS std_dev FROM played GROUP BY position ORDER BY position
