-- A row per session and money, the latest first.
SELECT * FROM sessions_of('selected') ORDER BY session_id DESC, hands DESC, kind, currency
