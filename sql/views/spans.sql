-- A row per session, worked out from the hands: the hero's, across tables, until a long enough gap.
WITH stretches AS (
    -- Hands within one stretch of a gap's length cannot be a gap apart; this shrinks the sort.
    SELECT min(played_at) AS first_at, max(played_at) AS last_at, min((played_at, hand_key)) AS first
    FROM stored.hands, thresholds WHERE has_hero AND played_at IS NOT NULL
    GROUP BY stretch_of(played_at, session_gap)
),
marked AS (
    SELECT *, coalesce(epoch_ms(first_at) - epoch_ms(lag(last_at) OVER (ORDER BY first_at)) >= 60000 * session_gap, true) AS opens
    FROM stretches, (SELECT session_gap FROM thresholds)
),
counted AS (SELECT *, sum(opens::INT) OVER (ORDER BY first_at) AS nth FROM marked)
SELECT min(first_at) AS started_at, max(last_at) AS ended_at, min(first)[2] AS first_hand FROM counted GROUP BY nth
