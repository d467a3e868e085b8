-- A row per day, room, currency and kind of money that the selected play won or paid. Days are the user's, and are
-- split where the day of the exchange rate (UTC) changes. Zones are slow, so hands are first summed by quarter hour.
WITH cash AS (
    SELECT min(played_at) AS played_at, site, currency, sum(net) AS net, sum(rake_paid) AS rake
    FROM selected WHERE kind <> 'tournament' GROUP BY epoch_ms(played_at) // 900000, site, currency
),
results AS (
    SELECT started_at AS played_at, site, currency, profit, fee * (1 + re_entries) AS fees
    FROM selected_tournaments WHERE profit NOTNULL AND currency NOTNULL
),
amounts AS (
    SELECT played_at, site, currency, 'cash_winnings' AS kind, net AS amount FROM cash
    UNION ALL SELECT played_at, site, currency, 'rake_paid', rake FROM cash
    UNION ALL SELECT played_at, site, currency, 'tournament_winnings', profit FROM results
    UNION ALL SELECT played_at, site, currency, 'tournament_fees', fees FROM results
)
SELECT poker_day(played_at, $zone, $day_starts_at) AS day, site, currency, kind, sum(amount) AS amount, played_at::DATE AS rate_day
FROM amounts GROUP BY ALL ORDER BY day NULLS FIRST, rate_day, site, currency, kind
