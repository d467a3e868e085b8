-- A row per named player of `seats`: their stats over the selected play and their `lately` together.
WITH counts AS (
    WITH named AS (SELECT *, 0 AS grouping_key FROM selected WHERE NOT is_anonymous) FROM stat_counts('named', main_rates())
),
lately AS (SELECT unnest(lately) FROM seats WHERE NOT is_anonymous),
together AS (
    SELECT c.* REPLACE (l.grouping_key AS grouping_key) FROM counts c JOIN lately l USING (site, player, kind, game, currency)
    UNION ALL BY NAME FROM lately
)
SELECT unnest(grouping_key), hands, vpip, pfr, three_bet_plus, af, profile FROM stats_from('together', main_rates())
