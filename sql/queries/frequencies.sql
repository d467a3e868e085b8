-- A row per decision of the hands `$keys`: how often that player and the pool take
-- each action when on the same street, facing the same, and from the same position before the flop.
WITH asked AS MATERIALIZED (
    SELECT hand_key, step, scope, street, facing, player, if(street = 'preflop', position, '') AS place
    FROM decisions JOIN selected_hands USING (hand_key) WHERE hand_key IN (SELECT unnest($keys::BIGINT[]))
),
counts AS (
    SELECT scope, street, facing, if(street = 'preflop', position, '') AS place, is_hero, action,
        if(player IN (SELECT player FROM asked), player, NULL) AS player, count(*) AS n
    FROM decisions JOIN selected_hands USING (hand_key) WHERE scope IN (SELECT scope FROM asked) GROUP BY ALL
)
SELECT
    a.hand_key, a.step, c.action,
    coalesce(sum(n) FILTER (c.player = a.player), 0)::BIGINT AS own, coalesce(sum(n) FILTER (NOT c.is_hero), 0)::BIGINT AS pool
FROM asked a JOIN counts c USING (scope, street, facing, place)
GROUP BY a.hand_key, a.step, c.action ORDER BY a.hand_key, a.step, list_position(['fold', 'check', 'call', 'bet', 'raise'], c.action)
