-- A row per first decision in a tournament hand that is a matter of push or fold: first in with a short stack, or
-- facing a shove. With it comes how often the pool raised and called in earlier hours.
WITH raises AS (
    SELECT
        hand_key, step AS raise_step, player AS raiser, effective_stack_bb AS raiser_bb, players_left - 1 AS raiser_behind,
        -- A raise that leaves next to nothing behind is a shove.
        all_in OR amount / big_blind >= 0.8 * effective_stack_bb - 1 AND amount > 2.5 * big_blind
            OR (amount - to_call) / big_blind + 1 >= 0.8 * effective_stack_bb AS is_shove
    FROM everyones WHERE action = 'raise' AND raises_before = 0
),
spots AS (
    SELECT
        d.*, r.raiser, raises_before = 1 AS is_call, coalesce(epoch_ms(played_at) // 3600000, 0) AS hour,
        if(is_call, least(raiser_bb, stack / big_blind), effective_stack_bb)::DOUBLE AS depth,
        if(is_call, raiser_behind, players_left - 1) AS behind, raiser_bb,
        regexp_full_match(coalesce(history, ''), 'f*(rf*)?') AS is_plain,
        regexp_full_match(coalesce(history, ''), 'f*(rf*(cf*)?)?') AS is_modelled,
        -- Both the player and someone else have far more than the shove, so to call it is not to go all-in.
        is_call AND effective_stack_bb > least(3 * depth, depth + 10) AS is_flat,
        action <> 'fold' AND (is_call OR NOT can_raise OR action = 'raise' AND is_shove) AS went
    FROM everyones d LEFT JOIN raises r USING (hand_key)
    WHERE nth = 1 AND if(raises_before = 1, is_shove, facing = 'unopened' AND position <> 'BB') AND depth <= $deepest_call
),
counted AS (
    SELECT
        scope, hour, concat_ws(' ', is_call, least(behind, 3), len([edge for edge in [3, 6, 10, 15] if depth > edge]), is_call AND position = 'BB') AS situation,
        -- A small raise counts too: those who shove seldom do not shove just their best hands.
        count(*) FILTER (went OR action = 'raise') AS went, count(*) AS chances
    FROM spots WHERE NOT is_hero AND is_plain AND played_at NOTNULL GROUP BY ALL
),
pool AS (
    SELECT scope, situation, hour, [sum(went) OVER so_far, sum(chances) OVER so_far]::INT[] AS counts
    FROM counted WINDOW so_far AS (PARTITION BY scope, situation ORDER BY hour)
),
own AS (FROM spots SEMI JOIN wanted USING (hand_key, step) WHERE is_call OR depth <= $deepest_open),
-- Every situation of this scope, since each of the others at the table has one of their own.
known AS (
    SELECT hand_key, step, map(list(s.situation), list(counts)) AS pool
    FROM own JOIN (SELECT DISTINCT scope, situation FROM pool) s USING (scope)
    ASOF JOIN pool ON pool.scope = own.scope AND pool.situation = s.situation AND pool.hour < own.hour
    GROUP BY ALL
)
SELECT
    hand_key, hand_id, site, tournament_id, played_at, scope, player, step, street, facing, action, position, cards, board,
    net_bb, raiser AS opponent, is_call, is_modelled, is_flat, went, depth, raiser_bb, to_json(pool)::VARCHAR AS pool
FROM own LEFT JOIN known USING (hand_key, step) ORDER BY hand_key, step
