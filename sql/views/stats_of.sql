-- Sums a relation of player_hands rows, with a `grouping_key` column, to a row per player, money and key.
CREATE MACRO stats_of(source) AS TABLE
WITH totals AS (
    SELECT
        site, player, kind, game, currency, grouping_key,
        count(*) AS hands,
        bool_or(is_hero) AS is_hero,
        table_class(avg(players)) AS table_class,
        sum(net) AS net,
        100 * avg(net_bb) AS bb_per_100,
        100 * avg(adjusted_net_bb) AS adjusted_bb_per_100,
        10 * stddev_samp(net_bb) AS std_dev,
        -- Multiplying first keeps a rate that lies on a threshold exact.
        100 * count_if(COLUMNS(stat_columns()))::DOUBLE / nullif(count(COLUMNS(stat_columns())), 0),
        count(COLUMNS(stat_columns())) AS '\0_chances',
        sum(bets_raises)::BIGINT AS bets_raises,
        sum(calls)::BIGINT AS calls,
        sum(folds)::BIGINT AS folds,
        sum(rake_paid) AS rake_paid,
        100 * avg(rake_paid_bb) AS rake_bb_per_100,
        100 * avg(net_bb + rake_paid_bb) AS bb_per_100_before_rake,
        coalesce(arg_max(scope, played_at), min(scope)) AS scope, min(scope) <> max(scope) AS joins_scopes
    FROM query_table(source)
    GROUP BY site, player, kind, game, currency, grouping_key
)
SELECT
    totals.* EXCLUDE (rake_paid, rake_bb_per_100, bb_per_100_before_rake, scope, joins_scopes),
    aggression_factor(bets_raises, calls) AS af,
    100 * bets_raises / nullif(bets_raises + calls + folds, 0) AS afq,
    profile_of(hands, vpip, aggression_factor(bets_raises, calls), wtsd, thresholds) AS profile,
    rake_paid, rake_bb_per_100, bb_per_100_before_rake, scope, joins_scopes
FROM totals, thresholds
