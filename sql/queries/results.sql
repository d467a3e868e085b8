-- A row per hand, in order of play: what the graphs and the bankroll sums are drawn from.
SELECT
    played_at, net::DOUBLE AS net, adjusted_net::DOUBLE AS adjusted_net, net_bb, adjusted_net_bb,
    wtsd IS TRUE AS showdown, COLUMNS(lambda name: list_contains($stats, name))
FROM selected ORDER BY played_at NULLS FIRST, hand_id
