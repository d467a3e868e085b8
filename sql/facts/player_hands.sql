-- A row per player dealt in. Stats are defined as in preflop.sql.
SELECT
    h.hand_key, h.site, h.hand_id, h.played_at, h.kind, h.game, h.betting, h.currency, h.small_blind,
    h.big_blind, h.max_seats, h.players, h.tournament_id, h.pot_type, h.pot, h.board, h.has_hero,
    p.row, p.player, p.seat, p.is_hero, h.anonymous AND NOT p.is_hero AS is_anonymous, p.position, p.left_table,
    CASE
        WHEN p.turn < edge_seats(h.players) THEN 'early'
        WHEN p.turn >= h.players - edge_seats(h.players) THEN 'late'
        ELSE 'middle'
    END AS position_group,
    money(p.stack) AS stack,
    round(least(p.stack, h.second_stack) / h.blind_units, 1) AS effective_stack_bb,
    p.cards,
    if(h.game IN ('holdem', 'shortdeck') AND length(p.cards) = 4, starting_hand(p.cards), NULL) AS starting_hand,
    p.cards IS NOT NULL AND (p.is_hero OR h.all_cards_printed) AS cards_always_known,
    h.showdown AND NOT p.folded AND p.cards IS NOT NULL AND NOT p.showed AS mucked,
    x.made_hand, x.all_in, x.all_in_equity,
    money(coalesce(pre.posted_units, 0)) AS posted, money(p.put_in) AS put_in, money(p.won) AS won, money(p.net) AS net,
    money(x.adjusted_net) AS adjusted_net,
    p.last_street > 0 AS saw_flop,
    coalesce(post.bets_raises, 0) AS bets_raises, coalesce(post.calls, 0) AS calls, coalesce(post.folds, 0) AS folds,
    if(h.kind = 'tournament', p.stack / h.round_units, NULL) AS m,
    -- WTSD | Went to showdown | saw the flop, all-in or not
    if(p.last_street > 0, NOT p.folded AND h.showdown, NULL) AS wtsd,
    -- Won at showdown | Won any part of any pot | went to showdown
    if(h.showdown AND NOT p.folded, p.won > 0, NULL) AS won_showdown,
    -- WWSF | Won any part of any pot, having seen the flop | saw the flop
    if(p.last_street > 0, p.won > 0, NULL) AS wwsf,
    pre.* EXCLUDE (part, posted_units),
    post.* EXCLUDE (part, bets_raises, calls, folds) REPLACE (
        round(flop_bet_faced, 3) AS flop_bet_faced, money(flop_pot_faced) AS flop_pot_faced,
        round(turn_bet_faced, 3) AS turn_bet_faced, money(turn_pot_faced) AS turn_pot_faced,
        round(river_bet_faced, 3) AS river_bet_faced, money(river_pot_faced) AS river_pot_faced
    )
FROM raw_players p
JOIN hands h USING (hand)
LEFT JOIN raw_showdowns x USING (row)
LEFT JOIN preflop pre USING (part)
LEFT JOIN postflop post USING (part)
