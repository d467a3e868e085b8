-- How did each month go?
SELECT strftime(played_at, '%Y-%m') AS month, currency, count(*) AS hands, sum(net) AS net, 100 * avg(net_bb) AS bb_per_100
FROM player_hands WHERE is_hero AND kind = 'cash'
GROUP BY ALL ORDER BY month;

-- What do I win at each stake?
SELECT stakes_of(small_blind, big_blind) AS stakes, currency, count(*) AS hands, sum(net) AS net, 100 * avg(net_bb) AS bb_per_100
FROM player_hands WHERE is_hero AND kind = 'cash'
GROUP BY ALL ORDER BY hands DESC;

-- How often do I 3-bet from each position?
SELECT position, 100 * avg(three_bet::INT) AS three_bet, count(three_bet) AS chances
FROM player_hands WHERE is_hero AND kind = 'cash'
GROUP BY ALL ORDER BY chances DESC;

-- Which starting hands cost me the most?
SELECT starting_hand, count(*) AS played, sum(adjusted_net_bb) AS adjusted_bb
FROM player_hands WHERE is_hero AND vpip AND kind = 'cash' AND game = 'holdem'
GROUP BY ALL ORDER BY adjusted_bb LIMIT 10;

-- How do I do in raised, 3-bet and limped pots?
SELECT pot_type, count(*) AS flops, avg(net_bb) AS bb_per_hand
FROM player_hands WHERE is_hero AND saw_flop AND kind = 'cash'
GROUP BY ALL ORDER BY flops DESC;

-- How often do I c-bet on each kind of flop?
SELECT texture, 100 * avg(cbet::INT) AS cbet, count(cbet) AS chances
FROM (SELECT unnest(flop_textures(board)) AS texture, cbet FROM player_hands WHERE is_hero AND cbet IS NOT NULL)
GROUP BY ALL ORDER BY cbet DESC;

-- How big are my bets on each street?
SELECT street, count(*) AS bets, 100 * median(amount / pot_before) AS percent_of_pot
FROM actions JOIN player_hands USING (hand_key, player) WHERE is_hero AND action = 'bet'
GROUP BY ALL ORDER BY bets DESC;

-- Do my river calls win often enough?
SELECT count(*) AS calls, 100 * avg((won > 0)::INT) AS won, 100 * avg(to_call / (pot_before + to_call)) AS needed
FROM actions JOIN player_hands USING (hand_key, player) WHERE is_hero AND street = 'river' AND action = 'call';

-- How much rake came out of my chips?
SELECT p.currency, sum(h.rake * p.put_in / h.pot) AS rake
FROM player_hands p JOIN hands h USING (hand_key) WHERE is_hero AND p.kind = 'cash' AND h.pot > 0
GROUP BY ALL;

-- What were my worst beats?
SELECT hand_id, cards, board, all_in_equity, net_bb
FROM player_hands WHERE is_hero AND all_in = 'adjusted' AND net < 0
ORDER BY all_in_equity DESC LIMIT 10;

-- Who folds too much to c-bets?
SELECT site, player, fold_to_cbet, fold_to_cbet_chances
FROM player_stats WHERE NOT is_hero AND fold_to_cbet_chances >= 15
ORDER BY fold_to_cbet DESC LIMIT 10;

-- What do opponents show down after 3-betting?
SELECT starting_hand, count(*) AS shown
FROM player_hands WHERE NOT is_hero AND three_bet AND wtsd AND starting_hand IS NOT NULL
GROUP BY ALL ORDER BY shown DESC LIMIT 15;

-- Do long sessions go worse?
SELECT floor(hours)::INT AS whole_hours, count(*) AS sessions, sum(hands) AS hands, 100 * sum(net_bb) / sum(hands) AS bb_per_100
FROM sessions WHERE kind = 'cash'
GROUP BY ALL ORDER BY whole_hours;

-- What is my ROI at each buy-in?
SELECT currency, buy_in + fee AS price, count(*) AS played, 100 * sum(profit) / sum(cost) AS roi
FROM tournaments WHERE profit IS NOT NULL AND cost > 0
GROUP BY ALL ORDER BY price;

-- Do I steal enough as my stack shrinks?
SELECT m_zone, 100 * avg(steal::INT) AS steal, count(steal) AS chances
FROM player_hands WHERE is_hero AND kind = 'tournament'
GROUP BY ALL ORDER BY min(m) DESC;
