-- How did each month go?
SELECT site, player, strftime(played_at, '%Y-%m') AS month, currency, count(*) AS hands, sum(net) AS net,
    100 * avg(net_bb) AS bb_per_100
FROM player_hands WHERE is_hero AND kind = 'cash'
GROUP BY ALL ORDER BY site, player, month;

-- What do I win at each stake?
SELECT site, player, game, stakes_of(small_blind, big_blind) AS stakes, currency, count(*) AS hands, sum(net) AS net,
    100 * avg(net_bb) AS bb_per_100
FROM player_hands WHERE is_hero AND kind = 'cash'
GROUP BY ALL ORDER BY hands DESC;

-- How often do I 3-bet from each position?
SELECT player, scope, position, 100 * avg(three_bet::INT) AS three_bet, count(three_bet) AS chances
FROM player_hands WHERE is_hero AND kind = 'cash'
GROUP BY ALL ORDER BY player, scope, chances DESC;

-- Which starting hands cost me the most?
SELECT player, scope, starting_hand, count(*) AS played, sum(adjusted_net_bb) AS adjusted_bb
FROM player_hands WHERE is_hero AND vpip AND kind = 'cash' AND game = 'holdem'
GROUP BY ALL ORDER BY adjusted_bb LIMIT 10;

-- How do I do in raised, 3-bet and limped pots?
SELECT player, scope, pot_type, count(*) AS flops, avg(net_bb) AS bb_per_hand
FROM player_hands WHERE is_hero AND saw_flop AND kind = 'cash'
GROUP BY ALL ORDER BY player, scope, flops DESC;

-- How often do I c-bet on each kind of flop?
SELECT player, scope, texture, 100 * avg(cbet::INT) AS cbet, count(cbet) AS chances
FROM player_hands, unnest(flop_textures(board)) AS textures(texture) WHERE is_hero AND cbet IS NOT NULL
GROUP BY ALL ORDER BY player, scope, cbet DESC;

-- How big are my bets on each street?
SELECT player, scope, street, count(*) AS bets, 100 * median(amount / pot_before) AS percent_of_pot
FROM actions JOIN player_hands USING (hand_key, player) WHERE is_hero AND action = 'bet'
GROUP BY ALL ORDER BY player, scope, bets DESC;

-- Do my river calls win often enough?
SELECT player, scope, count(*) AS calls, 100 * avg((won > 0)::INT) AS won,
    100 * avg(to_call / (pot_before + to_call)) AS needed
FROM actions JOIN player_hands USING (hand_key, player) WHERE is_hero AND street = 'river' AND action = 'call'
GROUP BY ALL ORDER BY calls DESC;

-- How much rake came out of my chips?
SELECT site, player, currency, sum(rake_paid) AS rake
FROM player_hands WHERE is_hero AND kind = 'cash'
GROUP BY ALL ORDER BY site, player, currency;

-- What were my worst beats?
SELECT player, hand_id, cards, board, all_in_equity, net_bb
FROM player_hands WHERE is_hero AND all_in = 'adjusted' AND net < 0
ORDER BY all_in_equity DESC LIMIT 10;

-- Who folds too much to c-bets?
SELECT site, player, kind, game, fold_to_cbet, fold_to_cbet_chances
FROM player_stats WHERE NOT is_hero AND fold_to_cbet_chances >= 15
ORDER BY fold_to_cbet DESC LIMIT 10;

-- What do opponents show down after 3-betting? (Stronger than all that they 3-bet.)
SELECT scope, starting_hand, count(*) AS shown
FROM player_hands WHERE NOT is_hero AND three_bet AND wtsd AND starting_hand IS NOT NULL
GROUP BY ALL ORDER BY shown DESC LIMIT 15;

-- Do long sessions go worse?
WITH played AS (
    SELECT site, player, session_id, date_diff('minute', min(played_at), max(played_at)) // 60 AS whole_hours,
        count(*) AS hands, sum(net_bb) AS bb
    FROM player_hands JOIN session_spans ON played_at BETWEEN started_at AND ended_at WHERE is_hero AND kind = 'cash'
    GROUP BY site, player, session_id
)
SELECT site, player, whole_hours, count(*) AS sessions, sum(hands) AS hands, 100 * sum(bb) / sum(hands) AS bb_per_100
FROM played GROUP BY ALL ORDER BY site, player, whole_hours;

-- What is my ROI at each buy-in?
SELECT site, counts_for AS player, currency, buy_in + fee AS price, count(*) AS played, 100 * sum(profit) / sum(cost) AS roi
FROM tournaments WHERE profit IS NOT NULL AND cost > 0
GROUP BY ALL ORDER BY site, player, price;

-- Do I steal enough as my stack shrinks?
SELECT player, scope, m_zone, 100 * avg(steal::INT) AS steal, count(steal) AS chances
FROM player_hands WHERE is_hero AND kind = 'tournament'
GROUP BY ALL ORDER BY player, scope, min(m) DESC;
