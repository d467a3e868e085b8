-- A row per session and money, the latest first. A tournament's result counts for the session of its first hand.
WITH begun AS (SELECT site, tournament_id, min(played_at) AS first_at FROM selected WHERE tournament_id NOTNULL GROUP BY ALL),
results AS (
    SELECT
        s.session_id, 'tournament' AS kind, count(*) AS tournaments,
        if(count(profit) = count(*) AND count(DISTINCT currency) = 1, sum(profit), NULL) AS tournament_profit,
        if(tournament_profit NOTNULL, min(currency), NULL) AS tournament_currency
    FROM selected_tournaments JOIN begun USING (site, tournament_id) ASOF JOIN session_spans s ON first_at >= s.started_at
    GROUP BY s.session_id
)
SELECT * FROM sessions_of('selected') LEFT JOIN results USING (session_id, kind)
ORDER BY min(started_at) OVER (PARTITION BY session_id) DESC, hands DESC, kind, currency
