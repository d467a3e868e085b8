-- A row per player dealt in. Some of the hand's columns are repeated, so that few queries need a join.
-- The stats of stats.toml are added to these.
WITH counted AS (
    SELECT
        player_row,
        sum(amount) FILTER (decision IS NULL AND amount > 0) AS posted,
        count(*) FILTER (street > 0 AND decision IN ('bet', 'raise')) AS bets_raises,
        count(*) FILTER (street > 0 AND decision = 'call') AS calls,
        count(*) FILTER (street > 0 AND decision = 'fold') AS folds
    FROM raw_actions GROUP BY ALL
),
heads_up_bets AS (
    PIVOT (
        SELECT a.player_row, a.street, round(a.to_call / w.pot_before, 3) AS size, money(a.to_call + w.pot_before) AS pot
        FROM raw_actions a JOIN wagers w USING (hand, street)
        WHERE a.street > 0 AND a.raises_before = 1 AND a.decision IS NOT NULL AND w.number = 1 AND w.players_left = 2
    ) ON street IN (1 AS flop, 2 AS turn, 3 AS river) USING min(size) AS size, min(pot) AS pot
),
first_decisions AS (SELECT player_row, arg_min(largest_stack, action_row) AS largest_stack FROM opponents GROUP BY ALL),
tables AS (SELECT hand, max(stack, 2)[2] AS second_stack, sum(put_in)::DOUBLE AS put_in FROM raw_players GROUP BY ALL),
players AS (SELECT *, sum(put_in) OVER (PARTITION BY hand ORDER BY player_row)::DOUBLE AS put_in_so_far FROM raw_players)
SELECT
    h.hand_key, h.site, h.hand_id, h.played_at, h.kind, h.game, h.betting, h.currency, h.small_blind, h.big_blind,
    h.max_seats, h.players, h.tournament_id, h.pot_type, h.pot, h.board, h.has_hero, h.scope,
    p.name AS player, p.seat::INT AS seat, p.is_hero, r.anonymous AND NOT p.is_hero AS is_anonymous, p.position,
    CASE
        WHEN p.order < edge_seats(h.players) THEN 'early'
        WHEN p.order >= h.players - edge_seats(h.players) THEN 'late'
        ELSE 'middle'
    END AS position_group,
    p.left_table, money(known(p.stack)) AS stack,
    round(effective(p.stack, coalesce(f.largest_stack, t.second_stack)) / r.big_blind, 1) AS effective_stack_bb,
    p.cards, if(length(p.cards) = 4 AND h.game IN ('holdem', 'shortdeck'), starting_hand(p.cards), NULL) AS starting_hand,
    p.cards IS NOT NULL AND (p.is_hero OR r.all_cards_printed) AS cards_always_known,
    p.cards IS NOT NULL AND h.showdown AND NOT p.folded AND NOT p.showed AS mucked,
    d.made_hand, d.all_in, d.all_in_equity,
    money(coalesce(c.posted, 0)) AS posted, money(p.put_in) AS put_in, money(p.won) AS won, money(p.net) AS net,
    money(d.adjusted_net) AS adjusted_net, p.last_street > 0 AS saw_flop,
    coalesce(c.bets_raises, 0)::SMALLINT AS bets_raises, coalesce(c.calls, 0)::SMALLINT AS calls,
    coalesce(c.folds, 0)::SMALLINT AS folds,
    if(h.kind = 'tournament', known(p.stack) / (r.small_blind + r.big_blind + r.antes), NULL) AS m,
    b.flop_size AS flop_bet_faced, b.flop_pot AS flop_pot_faced, b.turn_size AS turn_bet_faced,
    b.turn_pot AS turn_pot_faced, b.river_size AS river_bet_faced, b.river_pot AS river_pot_faced,
    money(p.bounty) AS bounty,
    -- One of two or more who never folded.
    h.showdown AND NOT p.folded AS at_showdown,
    -- The hand's fees, shared in proportion to what each player put in.
    money(coalesce(round(r.rake * (p.put_in_so_far / nullif(t.put_in, 0))) - round(r.rake * ((p.put_in_so_far - p.put_in) / nullif(t.put_in, 0))), 0)) AS rake_paid
FROM players p
JOIN raw_hands r USING (hand)
JOIN tables t USING (hand)
JOIN stored.hands h USING (hand_key)
LEFT JOIN counted c USING (player_row)
LEFT JOIN first_decisions f USING (player_row)
LEFT JOIN heads_up_bets b USING (player_row)
LEFT JOIN raw_showdowns d USING (player_row)
ORDER BY p.player_row
