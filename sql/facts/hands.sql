-- A row per hand. Amounts arrive as integers of 1/10,000.
WITH preflop AS (
    SELECT hand, count(*) FILTER (decision = 'raise') AS raises, bool_or(decision IN ('call', 'check')) AS limped
    FROM raw_actions WHERE street = 0 GROUP BY hand
),
seated AS (
    SELECT hand, count(*) AS players, any_value(name) FILTER (is_hero) AS hero, bool_or(side_deal) AS side_deal,
        bool_or(bounty > 0) AS has_bounties
    FROM raw_players GROUP BY hand
)
SELECT
    hand_key, site, hand_id, to_timestamp(played_at) AS played_at, kind, game, betting, currency,
    money(small_blind) AS small_blind, money(big_blind) AS big_blind, max_seats::SMALLINT AS max_seats,
    players::SMALLINT AS players, tournament_id, pot_type_of(raises, limped OR board <> '') AS pot_type,
    money(pot) AS pot, board, hero IS NOT NULL AS has_hero, money(ante) AS ante, table_name, other_boards,
    money(rake) AS rake, money(house_money) AS house_money, side_deal, showdown, hero, source_file,
    tournament_name, buy_in_currency, money(buy_in) AS buy_in, money(fee) AS fee, entrants::INT AS entrants,
    finished, place::INT AS place, money(prize) AS prize, money(ticket) AS ticket, money(bounties) AS bounties,
    money(rebuy_cost) AS rebuy_cost,
    -- Games that are judged together: room, kind, game, betting, table size, band of stakes and currency.
    concat_ws(
        '/', site, kind, game, betting, table_format(max_seats, players),
        CASE
            WHEN kind = 'cash' THEN band_of(rough_dollars(big_blind / 1e4, currency), 0.2, 1.5, 8)
            WHEN buy_in_currency = 'play' THEN 'play'
            ELSE band_of(rough_dollars((buy_in + fee) / 1e4, buy_in_currency), 12, 60, 250)
        END,
        if(kind = 'cash', currency, NULL)
    ) AS scope,
    -- Others whose own copies of this hand were imported, one a line.
    other_heroes,
    -- The hand shows a bounty, in the buy-in or on a player.
    knockout OR has_bounties IS TRUE AND tournament_id NOTNULL AS knockout,
    money(bounty_buy_in) AS bounty_buy_in,
    -- The tournament's format, where the hand states it.
    format AS tournament_format,
    -- The tournament's speed, as the hand names it.
    speed AS tournament_speed,
    -- The part of `rake` that is printed as another fee, such as a jackpot drop.
    money(jackpot) AS jackpot
FROM raw_hands JOIN seated USING (hand) LEFT JOIN preflop USING (hand)
ORDER BY hand
