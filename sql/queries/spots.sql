-- A row per group of the decisions in `grouped`: how often each action was taken, and what those hands won.
WITH hands_of AS (
    SELECT
        grouping_key, any_value(net_bb) AS net_bb, any_value(adjusted_net_bb) AS adjusted_net_bb, count(*) AS decisions,
        count(*) FILTER (action = 'fold') AS folds, count(*) FILTER (action = 'check') AS checks,
        count(*) FILTER (action = 'call') AS calls, count(*) FILTER (action = 'bet') AS bets,
        count(*) FILTER (action = 'raise') AS raises, bool_or(is_biased) AS is_biased
    FROM grouped GROUP BY grouping_key, hand_key, seat
)
SELECT
    unnest(grouping_key), sum(decisions)::BIGINT AS decisions,
    100 * sum(folds) / sum(decisions) AS fold, 100 * sum(checks) / sum(decisions) AS "check",
    100 * sum(calls) / sum(decisions) AS call, 100 * sum(bets) / sum(decisions) AS bet,
    100 * sum(raises) / sum(decisions) AS raise,
    count(*) AS hands, avg(net_bb) AS bb_per_hand, avg(adjusted_net_bb) AS adjusted_bb_per_hand,
    stddev_samp(adjusted_net_bb) AS std_dev, bool_or(is_biased) AS biased
FROM hands_of GROUP BY grouping_key
