-- A row per hold'em starting hand and position, and one over all positions.
-- Only holdings known whatever the outcome count: those seen at showdown are a biased sample.
SELECT
    starting_hand, coalesce(position, 'All') AS position, count(*) AS hands,
    100 * avg(vpip::INT) AS vpip, avg(adjusted_net_bb) AS ev, stddev_samp(adjusted_net_bb) AS std_dev
FROM selected WHERE game = 'holdem' AND cards_always_known AND starting_hand IS NOT NULL
GROUP BY GROUPING SETS ((starting_hand, position), (starting_hand))
