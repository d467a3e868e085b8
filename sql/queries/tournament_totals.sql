-- A row per currency. A tournament whose cost or result is unknown is counted apart, and in no figure.
SELECT
    currency, count(profit) AS tournaments, count(*) - count(profit) AS unknown,
    sum(cost) FILTER (profit IS NOT NULL) AS cost, sum(winnings) FILTER (profit IS NOT NULL) AS winnings, sum(profit) AS profit,
    100 * sum(profit)::DOUBLE / nullif(sum(cost) FILTER (profit IS NOT NULL), 0)::DOUBLE AS roi,
    100 * avg(in_the_money::INT) FILTER (profit IS NOT NULL) AS itm,
    avg(buy_in + fee) FILTER (profit IS NOT NULL) AS average_buy_in,
    -- The 95% margin of the ROI.
    196 * stddev_samp(profit) / sqrt(nullif(count(profit), 0)) / nullif(avg(cost) FILTER (profit IS NOT NULL), 0) AS roi_margin
FROM selected_tournaments GROUP BY currency ORDER BY count(profit) DESC, currency
