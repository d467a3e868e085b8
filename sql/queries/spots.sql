-- A row per group of the decisions in `grouped`: how often each action was taken, and what those hands won.
WITH counts AS (
    SELECT
        grouping_key, count(*) AS hands, sum(COLUMNS(['decisions', 'folds', 'checks', 'calls', 'bets', 'raises']))::BIGINT,
        sum(net_bb) AS net_bb, sum(adjusted_net_bb) AS won, sum(adjusted_net_bb ** 2) AS squares, bool_or(is_biased) AS is_biased
    FROM (
        SELECT
            grouping_key, any_value(net_bb) AS net_bb, any_value(adjusted_net_bb) AS adjusted_net_bb, count(*) AS decisions,
            count(*) FILTER (action = 'fold') AS folds, count(*) FILTER (action = 'check') AS checks,
            count(*) FILTER (action = 'call') AS calls, count(*) FILTER (action = 'bet') AS bets,
            count(*) FILTER (action = 'raise') AS raises, bool_or(is_biased) AS is_biased
        FROM grouped GROUP BY grouping_key, hand_key, seat
    ) GROUP BY grouping_key
)
SELECT
    unnest(grouping_key), sum(decisions)::BIGINT AS decisions,
    100 * sum(folds) / sum(decisions) AS fold, 100 * sum(checks) / sum(decisions) AS "check",
    100 * sum(calls) / sum(decisions) AS call, 100 * sum(bets) / sum(decisions) AS bet,
    100 * sum(raises) / sum(decisions) AS raise,
    sum(hands)::BIGINT AS hands, sum(net_bb) / sum(hands) AS bb_per_hand, sum(won) / sum(hands) AS adjusted_bb_per_hand,
    deviation(sum(hands), sum(won), sum(squares)) AS std_dev, bool_or(is_biased) AS biased
FROM counts GROUP BY grouping_key
