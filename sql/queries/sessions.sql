-- A row per session and money, the latest first. A tournament's result counts for the session of its first hand.
WITH begun AS (SELECT site, tournament_id, min(played_at) AS first_at FROM hands WHERE tournament_id NOTNULL AND has_hero GROUP BY ALL),
by_currency AS (
    SELECT s.session_id, currency, count(*) AS played, count(profit) AS known, sum(profit) AS profit
    FROM selected_tournaments JOIN begun USING (site, tournament_id) ASOF JOIN session_spans s ON first_at >= s.started_at
    GROUP BY s.session_id, currency
),
-- The currency with most results is summed, real money before play money.
results AS (
    SELECT
        session_id, 'tournament' AS kind, (sum(played) OVER same)::BIGINT AS tournaments, profit AS tournament_profit,
        if(profit NOTNULL, currency, NULL) AS tournament_currency, tournaments - known AS tournaments_left_out
    FROM by_currency
    WINDOW same AS (PARTITION BY session_id)
    QUALIFY row_number() OVER (PARTITION BY session_id ORDER BY known = 0, currency = 'play', known DESC, currency) = 1
)
SELECT * FROM sessions_of('selected') LEFT JOIN results USING (session_id, kind)
ORDER BY min(started_at) OVER (PARTITION BY session_id) DESC, hands DESC, kind, currency
