-- Turns a relation of `stat_counts` rows into a row of stats per player, money and key.
CREATE MACRO stats_from(source, names) AS TABLE
WITH totals AS (
    SELECT
        site, player, kind, game, currency, grouping_key, bool_or(is_hero) AS is_hero,
        sum(COLUMNS(['hands', 'players', 'bets_raises', 'calls', 'folds'] || names))::BIGINT,
        sum(COLUMNS(['net', 'net_bb', 'squares', 'adjusted_net_bb', 'rake_paid', 'rake_paid_bb'])),
        coalesce(arg_max(last_scope, last_at), min(min_scope)) AS scope, min(min_scope) <> max(max_scope) AS joins_scopes
    FROM query_table(source)
    GROUP BY site, player, kind, game, currency, grouping_key
),
rates AS (
    SELECT
        site, player, kind, game, currency, grouping_key, hands, is_hero, table_class(players / hands) AS table_class, net,
        100 * net_bb / hands AS bb_per_100,
        100 * adjusted_net_bb / hands AS adjusted_bb_per_100,
        10 * deviation(hands, net_bb, squares) AS std_dev,
        -- Multiplying first keeps a rate that lies on a threshold exact.
        100 * (COLUMNS(names) % 1_000_000_000) / (COLUMNS(names) // 1_000_000_000),
        ifnull(COLUMNS(names) // 1_000_000_000, 0) AS '\0_chances',
        bets_raises, calls, folds,
        aggression_factor(bets_raises, calls) AS af,
        100 * bets_raises / nullif(bets_raises + calls + folds, 0) AS afq,
        NULL AS profile, rake_paid,
        100 * rake_paid_bb / hands AS rake_bb_per_100,
        100 * (net_bb + rake_paid_bb) / hands AS bb_per_100_before_rake,
        scope, joins_scopes
    FROM totals
)
SELECT rates.* REPLACE (profile_of(hands, vpip, af, wtsd, thresholds) AS profile) FROM rates, thresholds
