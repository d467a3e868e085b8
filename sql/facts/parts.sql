-- A row per player of a play: what is the same whoever sat there. Stats are defined as in preflop.sql.
SELECT
    part, p.position, p.left_table,
    CASE
        WHEN p.turn < edge_seats(p.players) THEN 'early'
        WHEN p.turn >= p.players - edge_seats(p.players) THEN 'late'
        ELSE 'middle'
    END AS position_group,
    money(coalesce(pre.posted_units, 0)) AS posted, money(p.put_in) AS put_in, money(p.won) AS won, money(p.net) AS net,
    p.last_street > 0 AS saw_flop,
    coalesce(post.bets_raises, 0) AS bets_raises, coalesce(post.calls, 0) AS calls, coalesce(post.folds, 0) AS folds,
    -- WTSD | Went to showdown | saw the flop, all-in or not
    if(p.last_street > 0, NOT p.folded AND p.showdown, NULL) AS wtsd,
    -- Won at showdown | Won any part of any pot | went to showdown
    if(p.showdown AND NOT p.folded, p.won > 0, NULL) AS won_showdown,
    -- WWSF | Won any part of any pot, having seen the flop | saw the flop
    if(p.last_street > 0, p.won > 0, NULL) AS wwsf,
    pre.* EXCLUDE (part, posted_units),
    post.* EXCLUDE (part, bets_raises, calls, folds) REPLACE (
        round(flop_bet_faced, 3) AS flop_bet_faced, money(flop_pot_faced) AS flop_pot_faced,
        round(turn_bet_faced, 3) AS turn_bet_faced, money(turn_pot_faced) AS turn_pot_faced,
        round(river_bet_faced, 3) AS river_bet_faced, money(river_pot_faced) AS river_pot_faced
    )
FROM raw_parts p LEFT JOIN preflop pre USING (part) LEFT JOIN postflop post USING (part)
