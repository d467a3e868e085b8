-- No row, or one: the hands either side of a given one in the list of selected hands, and its place there.
WITH ordered AS (
    SELECT
        hand_key, lead(hand_key) OVER listed AS after, lag(hand_key) OVER listed AS before,
        row_number() OVER listed AS place, count(*) OVER () AS hands
    FROM (SELECT hand_key, played_at, hand_id, max(pot_bb) AS pot_bb, max(net_bb) AS net_bb FROM selected GROUP BY ALL)
    WINDOW listed AS (
        ORDER BY CASE $sort WHEN 'pot' THEN pot_bb WHEN 'won' THEN net_bb WHEN 'lost' THEN -net_bb END DESC,
        played_at DESC NULLS LAST, hand_id DESC
    )
)
-- The latest hand is listed first, but "next" means later in time.
SELECT if($sort = 'latest', after, before) AS previous, if($sort = 'latest', before, after) AS next, place, hands
FROM ordered WHERE hand_key = $key
