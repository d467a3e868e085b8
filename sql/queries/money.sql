-- A row per day (UTC), room, currency and kind of money that the selected play won or paid.
WITH cash AS (
    SELECT played_at::DATE AS day, site, currency, sum(net) AS net, sum(rake_paid) AS rake
    FROM selected WHERE kind <> 'tournament' GROUP BY ALL
),
results AS (
    SELECT started_at::DATE AS day, site, currency, sum(profit) AS profit, sum(fee * (1 + re_entries)) AS fees
    FROM selected_tournaments WHERE profit NOTNULL AND currency NOTNULL GROUP BY ALL
)
SELECT day, site, currency, 'cash_winnings' AS kind, net AS amount FROM cash
UNION ALL SELECT day, site, currency, 'rake_paid', rake FROM cash
UNION ALL SELECT day, site, currency, 'tournament_winnings', profit FROM results
UNION ALL SELECT day, site, currency, 'tournament_fees', fees FROM results
ORDER BY day NULLS FIRST, site, currency, kind
