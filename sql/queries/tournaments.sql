-- A row per tournament, the latest first.
SELECT t.*, c.* EXCLUDE (site, tournament_id)
FROM selected_tournaments t LEFT JOIN tournament_chips c USING (site, tournament_id)
ORDER BY started_at DESC NULLS LAST, tournament_id DESC, site
