-- A row per kind of money: the headline figures.
SELECT
    kind, currency, count(*) AS hands,
    sum(net) AS net, sum(adjusted_net) AS adjusted_net,
    coalesce(sum(net) FILTER (wtsd), 0) AS showdown_net, coalesce(sum(net) FILTER (wtsd IS NOT TRUE), 0) AS non_showdown_net,
    sum(net_bb) AS total_bb, sum(adjusted_net_bb) AS adjusted_bb,
    100 * avg(net_bb) AS bb_per_100, 100 * avg(adjusted_net_bb) AS adjusted_bb_per_100,
    10 * stddev_samp(net_bb) AS std_dev, 10 * stddev_samp(adjusted_net_bb) AS adjusted_std_dev,
    count(*) FILTER (all_in = 'adjusted') AS all_ins, count(*) FILTER (all_in <> 'adjusted') AS all_ins_unadjusted,
    min(played_at) AS first_at, max(played_at) AS last_at,
    sum(rake_paid) AS rake_paid, 100 * avg(rake_paid_bb) AS rake_bb_per_100,
    list_sort(list(DISTINCT game)) AS games, list_sort(list(DISTINCT scope)) AS scopes
FROM selected GROUP BY kind, currency ORDER BY kind = 'play', hands DESC, currency
