-- A row per quarter of an hour into a session; everything from four hours on is one row.
SELECT
    15 * least((epoch_ms(p.played_at) - epoch_ms(s.started_at)) // 900000, 16) AS minutes,
    100 * avg(COLUMNS(lambda name: list_contains($stats, name))::INT),
    count(COLUMNS(lambda name: list_contains($stats, name))) AS '\0_chances'
FROM selected p ASOF JOIN session_spans s ON p.played_at >= s.started_at
WHERE p.has_hero AND p.played_at IS NOT NULL
GROUP BY minutes ORDER BY minutes
