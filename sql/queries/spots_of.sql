-- A row per decision of the hands `$keys`, with what makes another decision like it.
SELECT hand_key, step, scope, street, facing, player, if(street = 'preflop', position, '') AS place
FROM decisions JOIN selected_hands USING (hand_key) WHERE hand_key IN (SELECT unnest($keys::BIGINT[]))
