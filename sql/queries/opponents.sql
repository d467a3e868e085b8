-- A row per named opponent met in the selected hands, with their preflop counts from all history.
WITH money AS (SELECT DISTINCT kind, game, currency FROM selected),
others AS (
    SELECT p.*, p.hand_key IN (SELECT hand_key FROM selected) AS shared
    FROM player_hands p SEMI JOIN money USING (kind, game, currency)
    WHERE NOT p.is_anonymous AND NOT p.is_hero
)
SELECT
    site, player, kind, game, currency, count(*) AS hands, count(*) FILTER (shared) AS hands_together,
    table_class(avg(players)) AS table_class,
    count(vpip) AS chances, count(*) FILTER (vpip) AS played, count(*) FILTER (pfr) AS raised
FROM others GROUP BY site, player, kind, game, currency HAVING hands_together > 0
