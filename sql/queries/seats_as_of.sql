-- A row per player of the hands `$keys`. `lately` counts their selected play in the same sort of game, up to that hand.
WITH seats AS MATERIALIZED (
    SELECT hand_key, seat, site, player, kind, game, currency, played_at, is_anonymous, mucked, made_hand FROM selected
    WHERE hand_key IN (SELECT unnest($keys::BIGINT[]))
),
earlier AS (
    SELECT p.*, {'hand_key': s.hand_key, 'seat': s.seat} AS grouping_key
    FROM seats s JOIN selected p USING (site, player, kind, game, currency)
    WHERE (p.played_at <= s.played_at OR p.hand_key = s.hand_key) AND NOT s.is_anonymous
)
SELECT s.*, lately
FROM seats s LEFT JOIN (FROM stat_counts('earlier', main_rates())) lately
    ON (grouping_key.hand_key, grouping_key.seat) = (s.hand_key, s.seat)
