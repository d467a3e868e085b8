-- A row per price of a tournament, as the filter takes it, the commonest first.
SELECT rtrim(rtrim((buy_in + fee)::VARCHAR, '0'), '.') AS buy_in FROM selected_tournaments
WHERE buy_in + fee NOTNULL GROUP BY 1 ORDER BY count(*) DESC, 1
