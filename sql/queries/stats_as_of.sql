-- A row per player of the given hands: their stats over the same sort of game, up to that hand.
WITH seats AS (
    SELECT hand_key, seat, site, player, kind, game, currency, played_at FROM selected
    WHERE hand_key IN (SELECT unnest($keys::BIGINT[])) AND NOT is_anonymous
),
earlier AS (
    SELECT p.*, (s.hand_key, s.seat) AS grouping_key
    FROM seats s JOIN player_hands p USING (site, player, kind, game, currency)
    WHERE p.played_at <= s.played_at OR p.hand_key = s.hand_key
)
SELECT grouping_key[1] AS hand_key, grouping_key[2] AS seat, hands, vpip, pfr, three_bet_plus, af, profile
FROM stats_of('earlier')
