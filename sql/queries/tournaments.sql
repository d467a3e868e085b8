-- A row per tournament, the latest first.
SELECT * FROM selected_tournaments ORDER BY started_at DESC NULLS LAST, tournament_id DESC, site
