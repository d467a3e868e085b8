-- Sums a relation of player_hands rows to a row per session and money, since those are never added.
CREATE MACRO sessions_of(source) AS TABLE
WITH stretches AS (
    SELECT
        kind, currency, site, min(played_at) AS first_at, max(played_at) AS last_at, count(*) AS hands,
        sum(net) AS net, sum(adjusted_net) AS adjusted_net, sum(net_bb) AS net_bb,
        count(vpip) AS chances, sum(vpip::INT) AS played, sum(pfr::INT) AS raised
    FROM query_table(source), thresholds WHERE has_hero AND played_at IS NOT NULL
    GROUP BY kind, currency, site, stretch_of(played_at, session_gap)
)
SELECT
    s.session_id,
    min(p.first_at) AS started_at,
    max(p.last_at) AS ended_at,
    (epoch_ms(max(p.last_at)) - epoch_ms(min(p.first_at))) / 3600000 AS hours,
    p.kind,
    p.currency,
    if(min(p.site) = max(p.site), min(p.site), 'several') AS site,
    sum(p.hands)::BIGINT AS hands,
    sum(p.net) AS net,
    sum(p.adjusted_net) AS adjusted_net,
    sum(p.net_bb) AS net_bb,
    100 * sum(p.net_bb) / sum(p.hands) AS bb_per_100,
    100 * sum(p.played) / sum(p.chances) AS vpip,
    100 * sum(p.raised) / sum(p.chances) AS pfr
FROM stretches p
ASOF JOIN session_spans s ON p.first_at >= s.started_at
GROUP BY s.session_id, p.kind, p.currency
