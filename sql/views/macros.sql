-- Definitions that views and queries share. Users may call them too.

-- The first profile that fits, by the thresholds in the settings.
CREATE MACRO profile_of(hands, vpip, af, wtsd, t) AS CASE
    WHEN hands <= t.profile_hands OR vpip IS NULL OR af IS NULL THEN 'Not sure yet'
    WHEN vpip > t.loose_over THEN if(af > t.aggressive_over, 'Loose Aggressive', 'Fishy')
    WHEN vpip >= t.slightly_loose_from THEN CASE
        WHEN af < t.passive_under THEN 'Calling Station'
        WHEN af > t.passive_under AND wtsd IS NULL THEN 'Not sure yet'
        WHEN af > t.passive_under AND wtsd > t.overplay_over THEN 'Gambler'
        WHEN af <= t.aggressive_over THEN 'Slightly Loose Neutral'
        ELSE 'Slightly Loose Aggressive Solid' END
    WHEN vpip >= t.tight_under THEN CASE
        WHEN af <= t.aggressive_over THEN 'Neutral Passive'
        WHEN wtsd IS NULL THEN 'Not sure yet'
        WHEN wtsd > t.overplay_over THEN 'Neutral Aggressive Overplay'
        ELSE 'Neutral Aggressive Solid' END
    WHEN af BETWEEN t.passive_under AND t.aggressive_over THEN 'Tight Neutral'
    WHEN wtsd IS NULL THEN 'Not sure yet'
    WHEN af > t.aggressive_over THEN if(wtsd > t.overplay_over, 'Tight Aggressive Overplay', 'Good Player')
    ELSE if(wtsd > t.overplay_over, 'Tight Passive Overplay', 'Rock')
END;

CREATE MACRO aggression_factor(bets_raises, calls) AS
    CASE WHEN calls > 0 THEN bets_raises / calls WHEN bets_raises > 0 THEN 'inf'::DOUBLE END;

-- The sample standard deviation, from sums that can be added up.
CREATE MACRO deviation(n, total, squares) AS if(n > 1, sqrt(greatest(0, squares - total ** 2 / n) / (n - 1)), NULL);

-- The stats that stand beside a name, with those that a profile needs.
CREATE MACRO main_rates() AS ['vpip', 'pfr', 'three_bet_plus', 'wtsd'];

-- Play differs enough between these that they are compared apart.
CREATE MACRO table_class(players) AS
    CASE WHEN players < 2.5 THEN 'heads-up' WHEN players < 4.5 THEN '3-4 players' WHEN players < 6.5 THEN '5-6 players'
    ELSE '7-10 players' END;

CREATE MACRO blind_text(blind) AS
    if(blind % 1 <> 0 AND blind % 0.1 = 0, format('{:,.2f}', blind::DOUBLE), format('{:,.12g}', blind::DOUBLE));
CREATE MACRO stakes_of(small_blind, big_blind) AS
    if(small_blind > 0, blind_text(small_blind) || '/', '') || blind_text(big_blind);

-- Every texture of a board's flop, as a list; empty without a flop.
CREATE MACRO flop_ranks(board) AS list_sort([strpos('_23456789TJQKA', board[n]) for n in [1, 3, 5]]);
CREATE MACRO flop_suits(board) AS list_unique([board[2], board[4], board[6]])::INT;
CREATE MACRO straight_possible(ranks) AS
    list_unique(ranks) = 3 AND (ranks[3] - ranks[1] <= 4 OR ranks[3] = 14 AND ranks[2] <= 5);
-- Two hole cards can draw to a straight at two ranks: open-ended, or with two gutshots.
CREATE MACRO eight_outs_between(low, high) AS high - low BETWEEN 1 AND 3 AND high < 14;
CREATE MACRO eight_outs_possible(ranks) AS
    eight_outs_between(ranks[1], ranks[2]) OR eight_outs_between(ranks[2], ranks[3]) OR ranks IN ([3, 7, 14], [8, 12, 14]);
CREATE MACRO flop_textures(board) AS if(board = '', [], list_filter([
    ['monotone', 'two-tone', 'rainbow'][flop_suits(board)],
    if(list_unique(flop_ranks(board)) < 3, 'paired', 'unpaired'),
    if(straight_possible(flop_ranks(board)), 'connected', if(flop_suits(board) = 3 AND NOT eight_outs_possible(flop_ranks(board)), 'dry', NULL)),
    CASE WHEN flop_ranks(board)[3] = 14 THEN 'ace-high' WHEN flop_ranks(board)[3] <= 9 THEN 'low' END
], lambda texture: texture IS NOT NULL));

CREATE MACRO stack_band(bb) AS 1 + (bb >= 10)::INT + (bb >= 20)::INT + (bb >= 40)::INT + (bb >= 80)::INT + (bb >= 150)::INT;

-- The date in the user's zone, for a day that may start after midnight.
CREATE MACRO poker_day(played_at, zone_name, starts_at) AS (timezone(zone_name, played_at) - to_hours(starts_at))::DATE;

-- A size before the flop, as players round it.
CREATE MACRO rounded_bb(bb) AS CASE WHEN bb < 4.75 THEN round(2 * bb) / 2 WHEN bb < 15 THEN round(bb) ELSE 5 * round(bb / 5) END;

CREATE MACRO stretch_of(played_at, minutes) AS floor(epoch_ms(played_at) / (60000 * minutes));
