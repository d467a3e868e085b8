-- A row per player dealt in: the stored columns, and those that follow from them at no cost.
SELECT
    * REPLACE (coalesce(adjusted_net, net) AS adjusted_net),  -- stored only where an all-in was adjusted
    net::DOUBLE / big_blind::DOUBLE AS net_bb,
    coalesce(adjusted_net, net)::DOUBLE / big_blind::DOUBLE AS adjusted_net_bb,
    -- The pot in big blinds.
    pot::DOUBLE / big_blind::DOUBLE AS pot_bb,
    -- The player's share of the fees, in big blinds.
    rake_paid::DOUBLE / big_blind::DOUBLE AS rake_paid_bb,
    m * players / 10 AS effective_m,
    CASE
        WHEN m >= 20 THEN 'green' WHEN m >= 10 THEN 'yellow' WHEN m >= 6 THEN 'orange'
        WHEN m >= 1 THEN 'red' WHEN m >= 0 THEN 'dead'
    END AS m_zone
FROM stored.player_hands
