-- A row per decision of the players in `wanted` (hand_key, player), with how the pool and that player acted in
-- the same situation in earlier hours. Nothing of the hand itself, or of a later one, is counted.
WITH dated AS MATERIALIZED (
    SELECT hand_key, scope, big_blind, played_at NOTNULL AS is_dated, coalesce(epoch_ms(played_at) // 3600000, 0) AS hour FROM selected_hands
),
asked_of AS MATERIALIZED (SELECT * FROM dated JOIN wanted USING (hand_key)),
-- Counts are read only at the hours asked about, so all the hours between two of those count as the last of them.
hours AS (
    SELECT each.scope, each.hour, next.hour - 1 AS counts_as
    FROM (SELECT DISTINCT scope, hour FROM dated) each
    ASOF JOIN (SELECT DISTINCT scope, hour FROM asked_of) next ON next.scope = each.scope AND each.hour < next.hour
),
-- An undated hand is before no other.
earlier AS MATERIALIZED (SELECT hand_key, scope, counts_as AS hour FROM dated JOIN hours USING (scope, hour) WHERE is_dated),
-- A player who could not raise had another choice to make.
alike AS (
    SELECT
        scope, hour, street, facing, position, initiative, in_position, action,
        if(player IN (SELECT player FROM wanted), player, NULL) AS player, count(*) AS n
    FROM decisions JOIN earlier USING (hand_key) WHERE NOT is_hero AND can_raise GROUP BY ALL
),
counted AS MATERIALIZED (
    SELECT
        scope, situation_of(street, facing, position, initiative, in_position) AS situation, hour, player,
        sum(if(action = 'fold', n, 0)) AS folds, sum(if(action IN ('check', 'call'), n, 0)) AS passive,
        sum(if(action IN ('bet', 'raise'), n, 0)) AS wagers
    FROM alike GROUP BY ALL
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
    FROM (FROM decisions WHERE street = 'river' AND NOT is_hero AND made NOTNULL)
    SEMI JOIN called_river_bets USING (hand_key, step) JOIN earlier USING (hand_key)
    GROUP BY scope, hour WINDOW so_far AS (PARTITION BY scope ORDER BY hour)
),
known AS MATERIALIZED (
    SELECT
        hand_key, player, scope, hour, situation_of(street, facing, position, initiative, in_position) AS situation,
        step, street, facing, action, all_in, size, faced_size, position, aggressor_position,
        in_position, players_left, raises_before, callers, can_raise, line, board, pot_type, initiative, checked_through, spr,
        effective_stack_bb, to_call::DOUBLE / big_blind::DOUBLE AS to_call_bb
    -- Naming the hands first lets the scan skip the rows of all others.
    FROM (FROM decisions WHERE hand_key IN (SELECT hand_key FROM wanted)) JOIN asked_of USING (hand_key, player)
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
