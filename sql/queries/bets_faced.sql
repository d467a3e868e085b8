-- A row per street and bet size: the player's replies to a first bet in heads-up pots.
WITH faced AS (
    SELECT kind, game, 1 AS street, flop_bet_faced AS size, flop_pot_faced / big_blind AS at_stake, fold_to_bet_flop AS folded FROM selected
    UNION ALL SELECT kind, game, 2, turn_bet_faced, turn_pot_faced / big_blind, fold_to_bet_turn FROM selected
    UNION ALL SELECT kind, game, 3, river_bet_faced, river_pot_faced / big_blind, fold_to_bet_river FROM selected
)
SELECT
    kind, game, street, (size >= $edges[2])::INT + (size >= $edges[3])::INT + (size >= $edges[4])::INT AS band,
    count(*) AS chances, count(*) FILTER (folded) AS folds,
    avg(size / (1 + size)) AS max_fold,
    sum(at_stake) AS at_stake  -- pot plus bet, in bb: what a bluff gains when a call turns into a fold
FROM faced WHERE size IS NOT NULL GROUP BY ALL ORDER BY ALL
