-- Small conversions that the facts share.
CREATE MACRO money(units) AS (units::DECIMAL(18, 0) * 0.0001)::DECIMAL(18, 4);

-- How many seats at each end of the order of action count as early and as late.
CREATE MACRO edge_seats(players) AS CASE WHEN players >= 7 THEN 3 WHEN players >= 5 THEN 2 ELSE 1 END;

CREATE MACRO starting_hand(cards) AS
    if(strpos('AKQJT98765432', cards[1]) <= strpos('AKQJT98765432', cards[3]), cards[1] || cards[3], cards[3] || cards[1])
    || CASE WHEN cards[1] = cards[3] THEN '' WHEN cards[2] = cards[4] THEN 's' ELSE 'o' END;
