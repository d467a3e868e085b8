-- A row per session of the hero's, and one more for each further kind of money played in it.
WITH hero AS (SELECT * FROM player_hands WHERE is_hero)
SELECT * FROM sessions_of('hero')
