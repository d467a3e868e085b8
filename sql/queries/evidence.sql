-- A row per decision of the players in `wanted` (hand_key, player), with how the pool and that player acted in
-- the same situation in earlier hours. Nothing of the hand itself, or of a later one, is counted.
WITH situated AS NOT MATERIALIZED (
    SELECT
        *, coalesce(epoch_ms(played_at) // 3600000, 0) AS hour,
        street || ' ' || facing || ' ' || CASE
            WHEN street = 'preflop' THEN if(position IN ('CO', 'BTN', 'SB', 'BB'), position, 'early')
            WHEN facing = 'none' THEN if(initiative = 'own', 'lead', if(in_position, 'last', 'first'))
            ELSE '' END AS situation
    FROM selected_decisions
),
-- A player who could not raise had another choice to make, and an undated hand is before no other.
counted AS (
    SELECT
        scope, situation, hour, if(player IN (SELECT player FROM wanted) AND NOT is_anonymous, player, NULL) AS player,
        count(*) FILTER (action = 'fold') AS folds, count(*) FILTER (action IN ('check', 'call')) AS passive,
        count(*) FILTER (action IN ('bet', 'raise')) AS wagers
    FROM situated WHERE NOT is_hero AND can_raise AND played_at NOTNULL GROUP BY ALL
),
pool AS (
    SELECT scope, situation, hour, [sum(sum(folds)) OVER so_far, sum(sum(passive)) OVER so_far, sum(sum(wagers)) OVER so_far]::INT[] AS counts
    FROM counted GROUP BY scope, situation, hour WINDOW so_far AS (PARTITION BY scope, situation ORDER BY hour)
),
own AS (
    SELECT scope, situation, hour, player, [sum(folds) OVER so_far, sum(passive) OVER so_far, sum(wagers) OVER so_far]::INT[] AS counts
    FROM counted WHERE player NOTNULL WINDOW so_far AS (PARTITION BY scope, situation, player ORDER BY hour)
),
-- The one sample of their cards that is fair in every room: river bets that were called and shown.
shown AS (
    SELECT scope, hour, [sum(count(*) FILTER (made IN ('nothing', 'ace_high', 'weak_pair', 'board'))) OVER so_far, sum(count(*)) OVER so_far]::INT[] AS counts
    FROM (FROM situated WHERE street = 'river' AND NOT is_hero AND played_at NOTNULL AND made NOTNULL) SEMI JOIN called_river_bets USING (hand_key, step)
    GROUP BY scope, hour WINDOW so_far AS (PARTITION BY scope ORDER BY hour)
),
known AS (
    SELECT
        hand_key, player, scope, hour, situation, step, street, facing, action, all_in, size, faced_size, position, aggressor_position,
        in_position, players_left, raises_before, callers, can_raise, line, board, pot_type, initiative, checked_through, spr,
        effective_stack_bb, to_call::DOUBLE / big_blind::DOUBLE AS to_call_bb
    FROM situated SEMI JOIN wanted USING (hand_key, player)
),
-- What the player might have faced on the river, had the hand gone another way.
supposed AS (
    SELECT DISTINCT hand_key, player, scope, hour, unnest(['river bet ', 'river none lead', 'river none last']) AS situation FROM known
),
asked AS (FROM known UNION ALL BY NAME FROM supposed)
SELECT a.* EXCLUDE (hour), coalesce(pool.counts, [0, 0, 0]) AS pool, coalesce(own.counts, [0, 0, 0]) AS own,
    coalesce(shown.counts, [0, 0]) AS bluffs
FROM asked a
ASOF LEFT JOIN shown ON shown.scope = a.scope AND shown.hour < a.hour
ASOF LEFT JOIN pool ON pool.scope = a.scope AND pool.situation = a.situation AND pool.hour < a.hour
ASOF LEFT JOIN own ON own.scope = a.scope AND own.situation = a.situation AND own.player = a.player AND own.hour < a.hour
ORDER BY a.hand_key, a.player, a.step NULLS FIRST, a.situation
