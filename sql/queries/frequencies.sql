-- A row per decision in `asked`, and action: how often that player and the pool take it when on the same street,
-- facing the same, and from the same position before the flop.
WITH counts AS (
    SELECT scope, street, facing, if(street = 'preflop', position, '') AS place, is_hero, action, player, count(*) AS n
    FROM decisions JOIN selected_hands USING (hand_key) GROUP BY ALL
),
alike AS (
    SELECT scope, street, facing, place, is_hero, action, if(player IN (SELECT player FROM asked), player, NULL) AS player, sum(n) AS n
    FROM counts GROUP BY ALL
)
SELECT
    a.hand_key, a.step, c.action,
    coalesce(sum(n) FILTER (c.player = a.player), 0)::BIGINT AS own, coalesce(sum(n) FILTER (NOT c.is_hero), 0)::BIGINT AS pool
FROM asked a JOIN alike c USING (scope, street, facing, place)
GROUP BY a.hand_key, a.step, c.action ORDER BY a.hand_key, a.step, list_position(['fold', 'check', 'call', 'bet', 'raise'], c.action)
