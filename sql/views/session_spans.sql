-- A row per session: the hero's hands, across tables, until a long enough gap.
WITH stretches AS (
    -- Hands within one stretch of a gap's length cannot be a gap apart; this shrinks the sort.
    SELECT min(played_at) AS first_at, max(played_at) AS last_at
    FROM stored.hands, thresholds WHERE has_hero AND played_at IS NOT NULL
    GROUP BY stretch_of(played_at, session_gap)
),
marked AS (
    SELECT *, coalesce(epoch_ms(first_at) - epoch_ms(lag(last_at) OVER (ORDER BY first_at)) >= 60000 * session_gap, true) AS opens
    FROM stretches, (SELECT session_gap FROM thresholds)
),
counted AS (SELECT *, sum(opens::INT) OVER (ORDER BY first_at) AS nth FROM marked),
spans AS (SELECT min(first_at) AS started_at, max(last_at) AS ended_at FROM counted GROUP BY nth)
-- A session keeps its number, so the numbers need not be in order of time.
SELECT session_id, started_at, ended_at FROM spans LEFT JOIN session_numbers ON epoch_ms(started_at) = started_ms
