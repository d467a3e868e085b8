-- A row per day, room, player, currency and kind of money that the selected play won or paid. Days are the user's, and
-- are split where the day of the exchange rate (UTC) changes. Zones are slow, so hands are first summed by quarter hour.
WITH cash AS (
    SELECT
        min(p.played_at) AS played_at, p.site, player, p.currency, count(*) AS played, sum(net) AS net, sum(rake_paid) AS rake,
        sum(rake_paid * coalesce(jackpot_share, 0))::DECIMAL(18, 4) AS jackpot
    FROM selected p LEFT JOIN (SELECT hand_key, jackpot / rake AS jackpot_share FROM hands WHERE jackpot > 0) USING (hand_key)
    WHERE kind <> 'tournament' GROUP BY epoch_ms(p.played_at) // 900000, p.site, player, p.currency
),
results AS MATERIALIZED (
    SELECT started_at AS played_at, site, counts_for AS player, currency, profit, fee * (1 + re_entries) AS fees
    FROM selected_tournaments
),
amounts AS (
    -- In telling the main play, a tournament weighs as much as 50 hands.
    SELECT played_at, site, player, currency, 'cash_winnings' AS kind, net AS amount, played FROM cash
    UNION ALL SELECT played_at, site, player, currency, 'rake_paid', rake, 0 FROM cash
    UNION ALL SELECT played_at, site, player, currency, 'rakeback', rake - jackpot, 0 FROM cash
    UNION ALL SELECT played_at, site, player, currency, 'tournament_winnings', profit, 50 FROM results WHERE profit NOTNULL
    UNION ALL SELECT played_at, site, player, currency, 'tournament_fees', fees, 0 FROM results WHERE profit NOTNULL
    -- No money, but a count.
    UNION ALL SELECT played_at, site, player, coalesce(currency, ''), 'unknown_results', 1, 0 FROM results WHERE profit ISNULL
)
SELECT
    poker_day(played_at, $zone, $day_starts_at) AS day, site, coalesce(alias, player) AS player, currency, kind,
    sum(amount) AS amount, played_at::DATE AS rate_day, sum(played)::BIGINT AS played
FROM amounts LEFT JOIN aliases USING (site, player) WHERE currency NOTNULL
GROUP BY 1, 2, 3, 4, 5, 7 ORDER BY day NULLS FIRST, rate_day, site, 3, currency, kind
