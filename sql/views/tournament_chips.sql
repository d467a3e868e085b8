-- A row per tournament with hands: the hero's chips, which mean something only if no hand is missing.
WITH dealt AS (
    SELECT site, tournament_id, hand_key, sum(stack) AS chips, greatest(count(*), max(max_seats)) AS seats
    FROM stored.player_hands WHERE tournament_id NOTNULL AND has_hero GROUP BY ALL
),
own AS (
    SELECT
        site, tournament_id, chips, seats, stack, net, coalesce(adjusted_net, net) AS adjusted_net,
        row_number() OVER in_order AS number, lag(stack + net) OVER in_order AS carried
    FROM stored.player_hands JOIN dealt USING (site, tournament_id, hand_key) WHERE is_hero
    WINDOW in_order AS (PARTITION BY site, tournament_id ORDER BY played_at, length(hand_id), hand_id)
),
summed AS (
    SELECT
        site, tournament_id, sum(net) AS net, sum(adjusted_net) AS adjusted_net,
        arg_min(stack, number) AS starting_stack, arg_max(stack + net, number) AS final_stack,
        arg_min(chips, number) AS first_chips, arg_max(chips, number) AS last_chips, max(seats) AS seats,
        count(*) FILTER (stack ISNULL OR stack < carried OR stack > carried AND carried > 0) AS gaps,
        count(*) FILTER (carried = 0) AS restarts
    FROM own GROUP BY ALL
)
SELECT
    site, tournament_id, starting_stack,
    CASE
        WHEN gaps > 0 OR (restarts > 0 AND re_entries = 0 AND rebuy_cost = 0) THEN 'between'
        -- At one table all begin alike. Elsewhere, a first stack that is not round has been played with.
        WHEN if(entrants <= seats, starting_stack * entrants <> first_chips, starting_stack % 50 <> 0) THEN 'start'
        WHEN final_stack > 0 AND final_stack < last_chips AND format <> 'satellite' THEN 'end'
    END AS missing,
    if(missing ISNULL, net, NULL) AS chips_won,
    if(missing ISNULL, adjusted_net, NULL) AS chip_ev,
    if(entrants <= seats, first_chips, starting_stack * entrants) AS all_chips,
    coalesce(entrants <= seats, false) AS one_table
FROM summed JOIN tournaments USING (site, tournament_id)
