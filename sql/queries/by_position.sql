-- A row per position.
SELECT
    position, count(*) AS hands, sum(net) AS net, 100 * avg(net_bb) AS bb_per_100, 10 * stddev_samp(net_bb) AS std_dev,
    100 * avg(vpip::INT) AS vpip, 100 * avg(pfr::INT) AS pfr, 100 * avg(three_bet_plus::INT) AS three_bet_plus,
    100 * avg(cbet::INT) AS cbet, 100 * avg(wtsd::INT) AS wtsd
FROM selected GROUP BY position
ORDER BY list_position(['LJ', 'HJ', 'CO', 'BTN', 'SB', 'BB'], position) NULLS FIRST, position
