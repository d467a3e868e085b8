-- Small conversions that the facts share.
CREATE MACRO money(units) AS (units::DECIMAL(18, 0) * 0.0001)::DECIMAL(18, 4);

-- NULL where the file does not give the stack.
CREATE MACRO known(chips) AS if(chips < 5e16, chips, NULL);
CREATE MACRO effective(own, largest_other) AS if(known(greatest(own, largest_other)) IS NULL, NULL, least(own, largest_other));

CREATE MACRO pot_type_of(raises, limped) AS
    CASE WHEN raises >= 3 THEN '4-bet' WHEN raises = 2 THEN '3-bet' WHEN raises = 1 THEN 'raised' WHEN limped THEN 'limped' ELSE 'walk' END;

-- Stakes that are played alike. Money is weighed roughly in dollars; the band never converts an amount.
CREATE MACRO rough_dollars(amount, currency) AS
    amount * CASE WHEN currency IN ('INR', 'RUB') THEN 0.012 WHEN currency IN ('CNY', 'SEK', 'NOK', 'DKK') THEN 0.12
    WHEN currency IN ('BRL', 'PLN') THEN 0.2 ELSE 1 END;
CREATE MACRO band_of(dollars, micro, low, mid) AS
    CASE WHEN dollars < micro THEN 'micro' WHEN dollars < low THEN 'low' WHEN dollars < mid THEN 'mid' WHEN dollars >= mid THEN 'high' END;
-- Where the file gives no table size, a short-handed game is taken to be at a table for six.
CREATE MACRO table_format(max_seats, players) AS
    CASE WHEN coalesce(max_seats, players) = 2 THEN 'headsup' WHEN max_seats <= 4 THEN '3to4max'
    WHEN coalesce(max_seats, players) <= 6 THEN '6max' ELSE 'fullring' END;

-- How many seats at each end of the order of action count as early and as late.
CREATE MACRO edge_seats(players) AS CASE WHEN players >= 7 THEN 3 WHEN players >= 5 THEN 2 ELSE 1 END;

CREATE MACRO starting_hand(cards) AS
    if(strpos('AKQJT98765432', cards[1]) <= strpos('AKQJT98765432', cards[3]), cards[1] || cards[3], cards[3] || cards[1])
    || CASE WHEN cards[1] = cards[3] THEN '' WHEN cards[2] = cards[4] THEN 's' ELSE 'o' END;
