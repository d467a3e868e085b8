-- A row per action: the stored table behind both `actions` and `decisions`. A comment just above a column
-- is its meaning in the docs.
WITH entries AS (
    SELECT
        player_row,
        min(step) FILTER (decision = 'call' AND raises_before = 0) AS limped_at,
        bool_or(action IN ('small_blind', 'big_blind', 'button_blind', 'post', 'straddle')) AS posted_blind
    FROM raw_actions WHERE street = 0 GROUP BY ALL
),
-- A join, since a window over the wide rows below would take as long as all the rest.
earlier AS (
    SELECT
        a.action_row, sum(b.amount)::BIGINT AS put_in,
        sum(b.amount) FILTER (b.street = a.street AND b.action NOT IN ('ante', 'dead_blind'))::BIGINT AS bet
    FROM raw_actions a JOIN raw_actions b ON b.player_row = a.player_row AND b.step < a.step
    GROUP BY ALL
)
SELECT
    h.hand_key,
    a.step::SMALLINT AS step,
    ['preflop', 'flop', 'turn', 'river'][a.street + 1] AS street,
    p.name AS player,
    a.action,
    money(a.amount) AS amount,
    money(a.to_call) AS to_call,
    money(a.pot_before) AS pot_before,
    a.all_in,
    a.raises_before::SMALLINT AS raises_before,
    a.players_left::SMALLINT AS players_left,
    a.decision,
    p.seat::INT AS seat,
    p.is_hero,
    p.position,
    -- Of those who have not folded, the last to act after the flop.
    p.order > o.last_to_act AS in_position,
    -- Whose bet or raise is faced.
    faced.name AS aggressor,
    -- That player's position.
    faced.position AS aggressor_position,
    -- The size of the bet or raise that is faced.
    faced.size AS faced_size,
    -- The lesser of the player's starting stack and the largest among opponents who have not folded, in big blinds.
    round(effective(p.stack, o.largest_stack) / h.big_blind, 2) AS effective_stack_bb,
    -- Effective chips behind over the pot, at the start of the street; NULL preflop.
    round(known(a.street_stack) / nullif(s.pot, 0), 3) AS spr,
    -- The player's own decisions so far, this one included: f x c b r, with / between streets.
    a.line,
    -- Everyone's decisions before this one, written in the same way.
    a.history,
    -- The cards dealt so far.
    h.board[:[0, 6, 8, 10][a.street + 1]] AS board,
    -- limped, raised, 3-bet or 4-bet; NULL preflop, where it is not yet settled.
    s.pot_type,
    -- The player has chips beyond the call, and an opponent has chips beyond the bet.
    a.can_raise,
    -- Checks and calls since the last bet or raise.
    a.callers::SMALLINT AS callers,
    -- What the player had put into the pot before this decision, with blinds and antes.
    money(coalesce(earlier.put_in, 0)) AS put_in_before,
    -- What a bet or raise brings the player's bet on this street to, in big blinds.
    if(a.decision IN ('bet', 'raise'), round((coalesce(earlier.bet, 0) + a.amount) / h.big_blind, 2), NULL) AS to_bb,
    -- Which of this street's bets and raises was the player's last: 1 for the first, 0 for none.
    a.own_raise::SMALLINT AS own_raise,
    -- The player limped earlier in the hand.
    coalesce(e.limped_at < a.step, false) AS limped,
    -- The player put up a live blind or a straddle.
    e.posted_blind IS TRUE AS posted_blind,
    -- Who bet or raised last on the street before (or the one before that, if it checked through): own, behind (acts after the player) or ahead.
    CASE WHEN s.leader = p.order THEN 'own' WHEN s.leader > p.order THEN 'behind' WHEN s.leader < p.order THEN 'ahead' END AS initiative,
    -- Nobody bet on the street before.
    s.checked_through IS TRUE AS checked_through,
    -- A bet here would be a c-bet.
    (a.raises_before = 0 AND a.can_raise AND s.cbettor = p.order) IS TRUE AS can_cbet,
    -- The bet faced is a c-bet, and is unraised.
    (a.raises_before = 1 AND s.bettor = s.cbettor) IS TRUE AS facing_cbet,
    p.cards IS NOT NULL AND (p.is_hero OR h.all_cards_printed) AS cards_always_known,
    -- What the hole cards make, such as top_pair or set; NULL preflop, and where the cards are unknown.
    c.made,
    -- With trips or a pair made with the board: top, good (one of the next three) or weak.
    c.kicker,
    -- Unpaired hole cards above the whole board.
    c.overcards::TINYINT AS overcards,
    -- Four cards to a flush, with the hole cards' help.
    c.flush_draw,
    -- A flush draw with the highest card that is not on the board.
    c.nut_flush_draw,
    -- On the flop: three cards to a flush.
    c.backdoor_flush_draw,
    -- open (two or more ranks make a straight better than the board's), gutshot (one) or NULL.
    c.straight_draw,
    -- The unseen cards of those ranks; nine or more is a wrap.
    c.straight_outs::TINYINT AS straight_outs,
    -- On the flop: no straight draw, but two cards could make a straight.
    c.backdoor_straight_draw,
    -- On the river: the turn's flush draw did not come in, and the hand is less than a straight.
    drawn.flush_draw AND c.made NOT IN ('straight_flush', 'quads', 'full_house', 'flush', 'straight') AS missed_flush_draw,
    -- The same, of a straight draw.
    if(drawn.made ISNULL, NULL, drawn.straight_draw NOTNULL AND c.made NOT IN ('straight_flush', 'quads', 'full_house', 'flush', 'straight')) AS missed_straight_draw,
    -- When the hand began. A condition on it spares reading the files of other dates.
    to_timestamp(h.played_at) AS played_at
FROM raw_actions a
JOIN raw_players p USING (player_row)
JOIN raw_hands h ON h.hand = a.hand
LEFT JOIN entries e USING (player_row)
LEFT JOIN earlier USING (action_row)
LEFT JOIN opponents o USING (action_row)
LEFT JOIN streets s ON s.hand = a.hand AND s.street = a.street
LEFT JOIN wagers faced ON faced.hand = a.hand AND faced.street = a.street AND faced.number = a.raises_before
LEFT JOIN raw_classes c ON c.player_row = a.player_row AND c.street = a.street
LEFT JOIN (SELECT * REPLACE (3 AS street) FROM raw_classes WHERE street = 2) drawn
    ON drawn.player_row = a.player_row AND drawn.street = a.street
ORDER BY a.action_row
