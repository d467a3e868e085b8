-- A row per hand. Amounts arrive as integers of 1/10,000.
WITH preflop_action AS (
    SELECT play, count(*) FILTER (action = 'raise') AS raises, bool_or(action IN ('call', 'check')) AS limped
    FROM raw_actions WHERE street = 0 GROUP BY play
)
SELECT
    h.* REPLACE (
        make_timestamp(played_at * 1000000) AS played_at,
        money(small_blind) AS small_blind, money(big_blind) AS big_blind, money(ante) AS ante,
        money(pot) AS pot, money(rake) AS rake, money(house_money) AS house_money,
        money(buy_in) AS buy_in, money(fee) AS fee, money(prize) AS prize, money(ticket) AS ticket,
        money(bounties) AS bounties, money(rebuy_cost) AS rebuy_cost
    ),
    hero IS NOT NULL AS has_hero,
    CASE
        WHEN raises >= 3 THEN '4-bet' WHEN raises = 2 THEN '3-bet' WHEN raises = 1 THEN 'raised'
        WHEN limped OR board <> '' THEN 'limped' ELSE 'walk'
    END AS pot_type
FROM raw_hands h LEFT JOIN preflop_action USING (play)
