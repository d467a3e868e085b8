-- A row per day played, in the user's zone. Zones are slow, so hands are first summed by quarter hour.
WITH quarters AS (
    SELECT min(played_at) AS played_at, count(*) AS hands, sum(net) AS net, sum(net_bb) AS net_bb
    FROM selected WHERE played_at IS NOT NULL GROUP BY epoch_ms(played_at) // 900000
)
SELECT poker_day(played_at, $zone, $day_starts_at) AS day, sum(hands)::BIGINT AS hands, sum(net) AS net, sum(net_bb) AS net_bb
FROM quarters GROUP BY day ORDER BY day
