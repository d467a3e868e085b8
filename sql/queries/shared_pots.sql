-- A row per player with money in, of each hand in which the selected player and the hero both had some.
WITH contested AS (
    SELECT s.hand_key, s.seat AS villain_seat
    FROM selected s JOIN player_hands h ON h.hand_key = s.hand_key AND h.is_hero AND NOT s.is_hero
    WHERE s.put_in > 0 AND h.put_in > 0 AND (s.won > 0 OR h.won > 0)
)
SELECT
    hand_key, kind, currency, big_blind::DOUBLE AS big_blind,
    list({'is_hero': is_hero, 'is_villain': seat = villain_seat, 'put_in': put_in::DOUBLE, 'won': won::DOUBLE} ORDER BY put_in) AS players
FROM player_hands JOIN contested USING (hand_key) WHERE put_in > 0
GROUP BY hand_key, kind, currency, big_blind, villain_seat
