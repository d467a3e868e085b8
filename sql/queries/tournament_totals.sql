-- A row per currency and group of `played`. A tournament whose cost or result is unknown is counted apart, and in no
-- figure. What is said of skill is left out where formats are mixed.
WITH totals AS (
    SELECT
        currency, count(profit) AS tournaments, count(*) - count(profit) AS unknown,
        sum(cost) FILTER (profit NOTNULL) AS cost, sum(winnings) FILTER (profit NOTNULL) AS winnings, sum(profit) AS profit,
        100 * sum(profit)::DOUBLE / nullif(sum(cost) FILTER (profit NOTNULL), 0)::DOUBLE AS roi,
        100 * avg(in_the_money::INT) FILTER (profit NOTNULL) AS itm,
        avg(buy_in + fee) FILTER (profit NOTNULL) AS average_buy_in,
        -- The part of the ROI that is bounties, where every game's are known.
        if(count(bounties) FILTER (profit NOTNULL) = count(profit), 100 * sum(bounties) FILTER (profit NOTNULL)::DOUBLE / nullif(sum(cost) FILTER (profit NOTNULL), 0)::DOUBLE, NULL) AS bounty_roi,
        -- Margins are for 95%.
        avg(chip_ev) AS chip_ev_per_game, 1.96 * stddev_samp(chip_ev) / sqrt(nullif(count(chip_ev), 0)) AS chip_ev_margin,
        count(chip_ev) AS chip_ev_tournaments,
        100 * sum(ev_winnings - cost) / nullif(sum(cost) FILTER (ev_winnings NOTNULL), 0) AS ev_roi,
        196 * stddev_samp(ev_winnings - cost) / sqrt(nullif(count(ev_winnings), 0)) / nullif(avg(cost) FILTER (ev_winnings NOTNULL), 0) AS ev_roi_margin,
        count(ev_winnings) AS ev_tournaments,
        -- The ROI of just those games, so that the two can be compared.
        100 * sum(profit) FILTER (ev_winnings NOTNULL)::DOUBLE / nullif(sum(cost) FILTER (ev_winnings NOTNULL), 0)::DOUBLE AS roi_of_ev_tournaments,
        count(DISTINCT format) FILTER (chip_ev NOTNULL) AS chip_formats, count(DISTINCT format) FILTER (ev_winnings NOTNULL) AS ev_formats,
        string_agg(DISTINCT format, ',' ORDER BY format) AS formats, count(*) FILTER (hands = 0) AS without_hands,
        count(missing) AS with_hands_missing, "group"
    FROM played GROUP BY currency, "group"
)
SELECT * EXCLUDE (chip_formats, ev_formats) REPLACE (
    if(chip_formats = 1, chip_ev_per_game, NULL) AS chip_ev_per_game, if(chip_formats = 1 AND chip_ev_tournaments >= 10, chip_ev_margin, NULL) AS chip_ev_margin,
    if(ev_formats = 1, ev_roi, NULL) AS ev_roi, if(ev_formats = 1 AND ev_tournaments >= 10, ev_roi_margin, NULL) AS ev_roi_margin
)
FROM totals ORDER BY tournaments DESC, currency, "group"::VARCHAR
