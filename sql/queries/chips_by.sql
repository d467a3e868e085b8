-- A row per scope of results, person and position, stack depth or number of players: where the chips come from.
-- `games` counts those whose hands are all here, whatever hands are selected.
WITH own AS (
    SELECT
        t.scope, if($by_person, coalesce(alias, counts_for), NULL) AS person, adjusted_net, adjusted_net_bb, c.missing ISNULL AS is_whole,
        CASE $by
            WHEN 'position' THEN {'rank': list_position(['SB', 'BB', 'UTG', 'UTG+1', 'UTG+2', 'UTG+3', 'LJ', 'HJ', 'CO', 'BTN'], position), 'name': position}
            WHEN 'players' THEN {'rank': -players, 'name': players || ' players'}
            ELSE (SELECT arg_max({'rank': -low, 'name': name}, low) FROM
                (VALUES (0, '0-6 bb'), (6, '6-10 bb'), (10, '10-15 bb'), (15, '15-25 bb'), (25, '25-50 bb'), (50, '50+ bb')) bands(low, name) WHERE low <= effective_stack_bb)
        END AS place
    FROM selected JOIN selected_tournaments t USING (site, tournament_id) JOIN tournament_chips c USING (site, tournament_id)
    LEFT JOIN aliases a ON (a.site, a.player) = (t.site, counts_for)
)
SELECT
    own.scope, place.name AS "group", count(*) AS hands,
    sum(if(is_whole, adjusted_net, 0))::DOUBLE / any_value(g.games) AS chip_ev_per_game,
    100 * avg(adjusted_net_bb) AS bb_per_100, 10 * stddev_samp(adjusted_net_bb) AS std_dev, own.person AS player
FROM own LEFT JOIN games g ON g.scope = own.scope AND g.person IS NOT DISTINCT FROM own.person
WHERE place NOTNULL GROUP BY own.scope, own.person, place ORDER BY own.scope, own.person, place
