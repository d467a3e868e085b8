-- Sums a relation of player_hands rows to a row per session and money, since those are never added.
CREATE MACRO sessions_of(source) AS TABLE
SELECT
    s.session_id,
    min(p.played_at) AS started_at,
    max(p.played_at) AS ended_at,
    (epoch_ms(max(p.played_at)) - epoch_ms(min(p.played_at))) / 3600000 AS hours,
    p.kind,
    p.currency,
    if(min(p.site) = max(p.site), min(p.site), 'several') AS site,
    count(*) AS hands,
    sum(p.net) AS net,
    sum(p.adjusted_net) AS adjusted_net,
    sum(p.net_bb) AS net_bb,
    100 * avg(p.net_bb) AS bb_per_100,
    100 * avg(p.vpip::INT) AS vpip,
    100 * avg(p.pfr::INT) AS pfr
FROM query_table(source) p
ASOF JOIN session_spans s ON p.played_at >= s.started_at
WHERE p.has_hero AND p.played_at IS NOT NULL
GROUP BY s.session_id, p.kind, p.currency
