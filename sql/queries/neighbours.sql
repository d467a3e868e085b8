-- One row: the selected hands just before and just after a given one.
SELECT
    arg_max(hand_key, (played_at, hand_id)) FILTER ((played_at, hand_id) < ($played_at, $hand_id)) AS previous,
    arg_min(hand_key, (played_at, hand_id)) FILTER ((played_at, hand_id) > ($played_at, $hand_id)) AS next
FROM selected WHERE played_at IS NOT NULL
