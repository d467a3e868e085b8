-- What `--by` can group on: a name in a comment, then a sort rank and a label.
-- position
list_position(['UTG', 'UTG+1', 'UTG+2', 'UTG+3', 'UTG+4', 'UTG+5', 'LJ', 'HJ', 'CO', 'BTN', 'SB', 'BB'], position), position
-- position_group
list_position(['early', 'middle', 'late'], position_group), position_group
-- stakes
big_blind, stakes_of(small_blind, big_blind)
-- site
0, site
-- starting_hand
strpos('AKQJT98765432', starting_hand[1]) * 13 + strpos('AKQJT98765432', starting_hand[2]), starting_hand
-- stack_depth
stack_band(effective_stack_bb), ['under 10bb', '10-20bb', '20-40bb', '40-80bb', '80-150bb', '150bb+'][stack_band(effective_stack_bb)]
-- players
players, players::VARCHAR
-- pot_type
list_position(['walk', 'limped', 'raised', '3-bet', '4-bet'], pot_type), pot_type
-- m_zone
list_position(['green', 'yellow', 'orange', 'red', 'dead'], m_zone), m_zone
-- month
0, strftime(poker_day(played_at, $zone, $day_starts_at), '%Y-%m')
-- week
0, strftime(date_trunc('week', poker_day(played_at, $zone, $day_starts_at)), '%Y-%m-%d')
-- day
0, poker_day(played_at, $zone, $day_starts_at)::VARCHAR
-- weekday
isodow(poker_day(played_at, $zone, $day_starts_at)), dayname(poker_day(played_at, $zone, $day_starts_at))
-- hour
0, strftime(timezone($zone, played_at), '%H:00')
-- scope
0, scope
