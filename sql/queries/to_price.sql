-- A row per decision that can be put against one opponent's range, with the chips as they stood.
WITH spots AS (
    SELECT * FROM selected_decisions
    WHERE game = 'holdem' AND betting = 'nl' AND cards_always_known AND length(cards) = 4 AND players_left = 2 AND CASE
        WHEN street = 'preflop' THEN raises_before > 0 AND NOT can_raise AND kind <> 'tournament'
        WHEN facing = 'none' THEN street = 'river' AND can_raise AND action <> 'fold'
        ELSE true END
    AND (street = 'preflop' OR made NOTNULL)
),
before AS (
    SELECT
        s.hand_key, s.step, a.player, a.player = s.player AS is_own, bool_or(a.action IN ('fold', 'forfeit')) AS folded,
        sum(a.amount)::DOUBLE AS put_in,
        -- What is dead, or the table's one ante, is won whatever the stacks.
        coalesce(sum(a.amount) FILTER (a.action NOT IN ('dead_blind', 'ante')), 0)::DOUBLE AS bets
    FROM spots s JOIN actions a ON a.hand_key = s.hand_key AND a.step < s.step GROUP BY ALL
),
chips AS (
    SELECT
        hand_key, step, any_value(player) FILTER (NOT is_own AND NOT folded) AS opponent,
        coalesce(sum(put_in) FILTER (is_own), 0) AS own_put_in, coalesce(sum(bets) FILTER (is_own), 0) AS own_bets,
        max(put_in) FILTER (NOT is_own AND NOT folded) AS opponent_put_in, list(bets) AS every_bets
    FROM before GROUP BY ALL
),
-- The room's rate and cap at these stakes, from the other hands: this hand's own rake came later.
raked AS (SELECT hand_key, scope, big_blind, rake::DOUBLE AS rake, pot::DOUBLE AS pot, pot < 40 * big_blind AS is_small FROM selected_hands WHERE board <> ''),
schedule AS (
    SELECT scope, big_blind, sum(rake) FILTER (is_small) AS rake, sum(pot) FILTER (is_small) AS pot, max(rake) AS most, max(pot) AS largest
    FROM raked GROUP BY ALL
)
SELECT
    s.hand_key, s.hand_id, s.site, s.tournament_id, s.played_at, s.scope, s.kind, s.player, s.step, s.street, s.facing, s.action, s.position, s.in_position,
    s.cards, s.board, s.made, s.flush_draw, s.straight_outs, s.size, s.faced_size, s.can_raise, s.line, s.initiative, s.checked_through, s.pot_type,
    s.spr, s.effective_stack_bb, s.net_bb, c.opponent,
    s.to_call::DOUBLE / s.big_blind::DOUBLE AS call,
    ((s.pot_before + h.house_money)::DOUBLE - list_sum([greatest(0, each - own_bets - s.to_call::DOUBLE) for each in every_bets])) / s.big_blind::DOUBLE AS pot,
    greatest(0, least(coalesce(s.stack::DOUBLE, 1e12) - own_put_in - s.to_call::DOUBLE, coalesce(o.stack::DOUBLE, 1e12) - opponent_put_in)) / s.big_blind::DOUBLE AS behind,
    round(coalesce(
        (k.rake - if(r.is_small, r.rake, 0)) / nullif(round(k.pot - if(r.is_small, r.pot, 0), 4), 0), h.rake::DOUBLE / nullif(h.pot::DOUBLE, 0), 0
    ), 3) AS rake_rate,
    if(k.most < 0.8 * k.largest * rake_rate, k.most / s.big_blind::DOUBLE, 1e12) AS rake_cap
FROM spots s
JOIN chips c USING (hand_key, step)
JOIN hands h USING (hand_key)
JOIN stored.player_hands o ON o.hand_key = s.hand_key AND o.player = c.opponent
LEFT JOIN raked r ON r.hand_key = s.hand_key
LEFT JOIN schedule k ON k.scope = s.scope AND k.big_blind = s.big_blind
ORDER BY s.hand_key, s.step
