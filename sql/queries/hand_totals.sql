-- A row per kind of money and, if `$by_person`, per person.
SELECT
    if($by_person, coalesce(alias, player), NULL) AS person, kind, currency, count(*) AS hands, sum(net) AS net,
    100 * avg(net_bb) AS bb_per_100, 10 * stddev_samp(net_bb) AS std_dev
FROM selected LEFT JOIN aliases USING (site, player)
GROUP BY person, kind, currency ORDER BY kind = 'play', hands DESC, currency, person
