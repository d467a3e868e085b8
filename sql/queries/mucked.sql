-- A row per holding mucked in the selected hands: by anyone, or only by the players named.
WITH latest AS (
    SELECT hand_key FROM player_hands p
    WHERE mucked AND hand_key IN (SELECT hand_key FROM selected WHERE mucked OR NOT $own)
    ORDER BY played_at DESC NULLS LAST, hand_id DESC LIMIT $limit
)
SELECT * FROM mucked_hands m
WHERE hand_key IN (FROM latest) AND (NOT $own OR (hand_key, player) IN (SELECT (hand_key, player) FROM selected WHERE mucked))
ORDER BY played_at DESC NULLS LAST, hand_id DESC, player
LIMIT $limit
