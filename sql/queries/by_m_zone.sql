-- A row per M-zone.
SELECT
    m_zone, count(*) AS hands, 100 * avg(adjusted_net_bb) AS bb_per_100, 10 * stddev_samp(adjusted_net_bb) AS std_dev,
    100 * avg(vpip::INT) AS vpip, 100 * avg(pfr::INT) AS pfr, 100 * avg(steal::INT) AS steal,
    100 * avg(fold_to_steal::INT) AS fold_to_steal
FROM selected WHERE m_zone IS NOT NULL GROUP BY m_zone ORDER BY min(m) DESC
