-- A row per hand.
SELECT * FROM stored.hands
