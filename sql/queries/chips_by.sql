-- A row per scope of results, person and position, stack depth or number of players: where the chips come from.
WITH games AS (
    -- Those whose hands are all here, whatever hands are selected.
    SELECT site, tournament_id, scope, player, chip_ev NOTNULL AS is_whole, count(chip_ev) OVER (PARTITION BY scope, player) AS games
    FROM played
),
own AS (
    SELECT
        g.scope, g.player, games, adjusted_net, adjusted_net_bb, is_whole,
        CASE $by
            WHEN 'position' THEN {'rank': list_position(['SB', 'BB', 'UTG', 'UTG+1', 'UTG+2', 'UTG+3', 'LJ', 'HJ', 'CO', 'BTN'], position), 'name': position}
            WHEN 'players' THEN {'rank': -players, 'name': players || ' players'}
            ELSE (SELECT arg_max({'rank': -low, 'name': name}, low) FROM
                (VALUES (0, '0-6 bb'), (6, '6-10 bb'), (10, '10-15 bb'), (15, '15-25 bb'), (25, '25-50 bb'), (50, '50+ bb')) bands(low, name) WHERE low <= effective_stack_bb)
        END AS place
    FROM selected JOIN games g USING (site, tournament_id)
)
SELECT
    scope, place.name AS "group", count(*) AS hands,
    sum(if(is_whole, adjusted_net, 0))::DOUBLE / nullif(any_value(games), 0) AS chip_ev_per_game,
    100 * avg(adjusted_net_bb) AS bb_per_100, 10 * stddev_samp(adjusted_net_bb) AS std_dev, player
FROM own WHERE place NOTNULL GROUP BY scope, player, place ORDER BY scope, player, place
