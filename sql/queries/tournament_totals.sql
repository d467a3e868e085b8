-- A row per currency and group of `played`. A tournament whose cost or result is unknown is counted apart, and in no
-- figure. What is said of skill is left out where formats are mixed.
WITH games AS (
    SELECT
        *, if(profit NOTNULL, cost, NULL)::DOUBLE AS counted_cost, if(ev_winnings NOTNULL, cost, NULL)::DOUBLE AS ev_cost,
        -- Where a room prints one sum for prize and bounties, anything from none to all of it was bounties.
        coalesce(bounties, 0) AS least_bounties, coalesce(bounties, winnings - ticket) AS most_bounties
    FROM played
),
totals AS (
    SELECT
        currency, count(profit) AS tournaments, count(*) - count(profit) AS unknown,
        sum(cost) FILTER (profit NOTNULL) AS cost, sum(winnings) FILTER (profit NOTNULL) AS winnings, sum(profit) AS profit,
        100 * sum(profit) / nullif(sum(counted_cost), 0) AS roi,
        100 * avg(coalesce(in_the_money, false)::INT) FILTER (profit NOTNULL) AS itm_low,
        100 * avg(coalesce(in_the_money, true)::INT) FILTER (profit NOTNULL) AS itm_high,
        if(itm_low = itm_high, itm_low, NULL) AS itm,
        avg(buy_in + fee) FILTER (profit NOTNULL) AS average_buy_in,
        100 * sum(least_bounties) FILTER (profit NOTNULL) / nullif(sum(counted_cost), 0) AS bounty_roi_low,
        100 * sum(most_bounties) FILTER (profit NOTNULL) / nullif(sum(counted_cost), 0) AS bounty_roi_high,
        if(bounty_roi_low = bounty_roi_high, bounty_roi_low, NULL) AS bounty_roi,
        -- Margins are for 95%.
        avg(chip_ev) AS chip_ev_per_game, 1.96 * stddev_samp(chip_ev) / sqrt(nullif(count(chip_ev), 0)) AS chip_ev_margin,
        count(chip_ev) AS chip_ev_tournaments,
        100 * sum(ev_winnings - cost) / nullif(sum(ev_cost), 0) AS ev_roi,
        196 * stddev_samp(ev_winnings - cost) / sqrt(nullif(count(ev_winnings), 0)) / nullif(avg(ev_cost), 0) AS ev_roi_margin,
        count(ev_winnings) AS ev_tournaments,
        -- The ROI of just those games, so that the two can be compared.
        100 * sum(profit) FILTER (ev_winnings NOTNULL) / nullif(sum(ev_cost), 0) AS roi_of_ev_tournaments,
        count(DISTINCT format) FILTER (chip_ev NOTNULL) AS chip_formats, count(DISTINCT format) FILTER (ev_winnings NOTNULL) AS ev_formats,
        string_agg(DISTINCT format, ',' ORDER BY format) AS formats, count(*) FILTER (hands = 0) AS without_hands,
        count(missing) AS with_hands_missing, "group"
    FROM games GROUP BY currency, "group"
)
SELECT * EXCLUDE (chip_formats, ev_formats) REPLACE (
    if(chip_formats = 1, chip_ev_per_game, NULL) AS chip_ev_per_game, if(chip_formats = 1 AND chip_ev_tournaments >= 10, chip_ev_margin, NULL) AS chip_ev_margin,
    if(ev_formats = 1, ev_roi, NULL) AS ev_roi, if(ev_formats = 1 AND ev_tournaments >= 10, ev_roi_margin, NULL) AS ev_roi_margin
)
FROM totals ORDER BY tournaments DESC, currency, "group"::VARCHAR
