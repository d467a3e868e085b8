-- A row per hand, in order of play: what the graphs and the bankroll sums are drawn from.
SELECT
    played_at, net::DOUBLE AS net, adjusted_net::DOUBLE AS adjusted_net, net_bb, adjusted_net_bb,
    wtsd IS TRUE AS showdown, vpip, pfr, three_bet_plus, cbet, wtsd, steal, fold_to_cbet, m, tournament_id
FROM selected ORDER BY played_at NULLS FIRST, hand_id
