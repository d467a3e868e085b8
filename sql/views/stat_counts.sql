-- Sums a relation of player_hands rows, with a `grouping_key` column, to a row per player, money and key.
-- `stats_from` adds any number of such rows up. `names` are the stats to count, with vpip and wtsd for the profile.
CREATE MACRO stat_counts(source, names) AS TABLE
SELECT
    site, player, kind, game, currency, grouping_key, count(*) AS hands, bool_or(is_hero) AS is_hero,
    sum(players)::BIGINT AS players, sum(net) AS net, sum(net_bb) AS net_bb, sum(net_bb ** 2) AS squares,
    sum(adjusted_net_bb) AS adjusted_net_bb, sum(rake_paid) AS rake_paid, sum(rake_paid_bb) AS rake_paid_bb,
    sum(bets_raises)::BIGINT AS bets_raises, sum(calls)::BIGINT AS calls, sum(folds)::BIGINT AS folds,
    -- A billion for each chance, and one more if it was taken: a rate can be worked out of only one set of COLUMNS.
    sum(1_000_000_000 + COLUMNS(names)::BIGINT)::BIGINT,
    max(played_at) AS last_at, arg_max(scope, played_at) AS last_scope, min(scope) AS min_scope, max(scope) AS max_scope
FROM query_table(source)
GROUP BY site, player, kind, game, currency, grouping_key
