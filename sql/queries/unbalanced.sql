-- A row per stored hand whose money does not add up. There should be none.
WITH players AS (
    SELECT hand_key, count(*) AS seated, sum(put_in) AS put_in, sum(won) AS won, sum(net) AS net, sum(adjusted_net) AS adjusted
    FROM player_hands GROUP BY hand_key
),
bets AS (SELECT hand_key, sum(amount) AS added FROM actions GROUP BY hand_key)
SELECT hand_key, h.site, h.hand_id
FROM hands h FULL JOIN players p USING (hand_key) FULL JOIN bets b USING (hand_key)
WHERE (
    p.seated = h.players AND b.added = p.put_in AND p.put_in + h.house_money = h.pot AND p.won + h.rake = h.pot
    AND (h.side_deal OR p.adjusted = p.net AND p.net = h.house_money - h.rake)
) IS NOT TRUE
