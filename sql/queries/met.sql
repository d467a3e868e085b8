-- A row per named opponent in the selected hands.
WITH counts AS (
    SELECT site, player, kind, game, currency, count(*) AS hands
    FROM selected_seats WHERE NOT is_anonymous AND NOT is_hero GROUP BY ALL
)
SELECT site, player, kind, game, currency, sum(hands)::BIGINT AS hands_together FROM counts GROUP BY ALL
