-- A row per tournament played. The fullest summary leads, and the others and the hands fill in what it leaves out.
WITH summary AS (
    SELECT
        * REPLACE (
            coalesce(name, max(name) OVER same) AS name, coalesce(entrants, max(entrants) OVER same) AS entrants,
            coalesce(buy_in, max(buy_in) OVER same) AS buy_in, coalesce(fee, max(fee) OVER same) AS fee,
            coalesce(format, max(format) OVER same) AS format,
            -- Only a file's name may tell of play money.
            if(bool_or(currency = 'play') OVER same, 'play', coalesce(currency, max(currency) OVER same)) AS currency
        ),
        count(DISTINCT started_at) FILTER (of_one_entry) OVER same AS entries
    FROM stored.summaries s
    WINDOW same AS (PARTITION BY site, tournament_id)
    QUALIFY row_number() OVER (
        PARTITION BY site, tournament_id
        ORDER BY
            -- A later entry outdates an earlier finish.
            if(of_one_entry, started_at, NULL) DESC, coalesce(re_entries, if(prize IS NULL, 0, 1000)) DESC,
            prize IS NULL, place IS NULL, player IS NULL, rebuy_cost DESC NULLS LAST,
            prize + coalesce(ticket, 0) + coalesce(bounties, 0) DESC,  -- a copy cut short has lost winnings
            imported_at DESC
    ) = 1
),
played AS (
    SELECT
        site, tournament_id, count(*) AS hands, min(played_at) AS started_at, mode(game) AS game,
        max(tournament_name) AS name, max(buy_in_currency) AS currency, max(buy_in) AS buy_in, max(fee) AS fee,
        max(bounty_buy_in) AS bounty_buy_in, max(entrants) AS entrants, mode(hero) AS player,
        bool_or(knockout) AS knockout, max(tournament_format) AS format, max(tournament_speed) AS speed,
        sum(bounties) AS bounties, sum(rebuy_cost) AS rebuy_cost, sum(ticket) AS ticket,
        bool_or(finished NOTNULL AND rebuy_cost ISNULL) AS has_unpriced_rebuy,
        -- A finish with more hands after it was followed by a re-entry, and is not the result.
        arg_max_null(
            {'finished': coalesce(finished, false), 'place': place, 'prize': prize}, (played_at, length(hand_id), hand_id)
        ) AS last,
        count(*) FILTER (finished) AS finishes
    FROM stored.hands WHERE tournament_id IS NOT NULL AND has_hero GROUP BY site, tournament_id
),
-- Chips won in hands that are not here may have come with a bounty.
won_unseen AS (
    SELECT DISTINCT site, tournament_id, true AS won_unseen
    FROM stored.player_hands WHERE kind = 'tournament' AND is_hero
    QUALIFY stack > nullif(lag(stack + net) OVER (PARTITION BY site, tournament_id ORDER BY played_at, length(hand_id), hand_id), 0)
),
only_hero AS (
    SELECT site, min(hero) AS only_hero
    FROM (
        SELECT site, hero FROM stored.hands UNION SELECT site, other_heroes FROM stored.hands
        UNION SELECT site, player FROM stored.summaries
    ) GROUP BY site HAVING count(hero) = 1
),
entered AS (
    SELECT
        site, tournament_id, s, p, won_unseen, coalesce(s.name, p.name) AS title,
        coalesce(s.entrants, p.entrants) AS field, coalesce(s.place, p.last.place) AS finish,
        coalesce(s.format, p.format) AS told,
        coalesce(told = 'knockout' OR p.knockout OR s.bounty_buy_in > 0, false) AS told_knockout,
        -- By what is known before the first hand, so that a result never decides which sample it joins.
        CASE
            WHEN regexp_matches(title, '(?i)\bspins?\b|expresso|twister|\bblast\b|jackpot') THEN 'lottery'
            -- Three players, and a pool that is some times the price rather than what they put in.
            WHEN field = 3 AND s.prize_pool <> 3 * s.buy_in AND s.prize_pool % nullif(s.buy_in + s.fee, 0) = 0 THEN 'lottery'
            WHEN told IN ('lottery', 'satellite') THEN told
            WHEN told_knockout THEN 'knockout'
            WHEN regexp_matches(title, '(?i)satellite|\bsat\b|qualifi|\bstep\b|\bseats?\b') THEN 'satellite'
            WHEN regexp_matches(title, '(?i)\bP?KO\b|knock.?out|bounty') THEN 'knockout'
            WHEN regexp_matches(title, '(?i)sit.{0,5}go|\bSNG\b') THEN 'sit_and_go'
            ELSE coalesce(told, CASE WHEN field <= 10 THEN 'sit_and_go' WHEN field > 10 THEN 'multi_table' END, 'unknown')
        END AS format,
        told_knockout OR format = 'knockout' AS knockout
    FROM (SELECT site, tournament_id, summary AS s FROM summary)
    FULL JOIN (SELECT site, tournament_id, played AS p FROM played) USING (site, tournament_id)
    LEFT JOIN won_unseen USING (site, tournament_id)
),
joined AS (
    SELECT
        site, tournament_id, title AS name, coalesce(p.player, s.player) AS player,
        -- Hands may show a zone that their summary does not.
        coalesce(if(s.own_clock, p.started_at, NULL), s.started_at, p.started_at) AS started_at,
        p.game AS game, coalesce(p.hands, 0) AS hands, coalesce(s.currency, p.currency) AS currency,
        -- Either may leave the bounty out of a knockout's price.
        if(knockout AND s.fee = p.fee, greatest(s.buy_in, p.buy_in), coalesce(s.buy_in, p.buy_in)) AS buy_in,
        coalesce(s.fee, p.fee) AS fee,
        greatest(s.re_entries, s.entries - 1, p.finishes - p.last.finished::INT, 0)::INT AS re_entries,
        if(p.has_unpriced_rebuy, s.rebuy_cost, greatest(s.rebuy_cost, p.rebuy_cost, 0)) AS rebuy_cost,
        field AS entrants, finish AS place,
        -- One amount for prize and bounties is all bounties far from the paid places, and else cannot be parted.
        if(knockout AND s.bounties_in_prize AND s.prize > 0 AND p.bounties IS NULL, s.prize, NULL) AS lump_sum,
        coalesce(finish > greatest(3, field / 3) AND field NOTNULL, false) AS far_from_paid,
        CASE
            WHEN lump_sum NOTNULL THEN if(far_from_paid, 0, NULL)
            WHEN s.bounties_in_prize AND s.prize NOTNULL THEN greatest(s.prize - coalesce(p.bounties, 0), 0)
            ELSE coalesce(s.prize, p.last.prize)
        END AS prize,
        coalesce(s.ticket, if(s.prize > 0, NULL, p.ticket), 0) AS ticket,
        CASE
            WHEN lump_sum NOTNULL THEN if(far_from_paid, lump_sum, NULL)
            WHEN NOT knockout AND (s.bounties NOTNULL OR s.hand_key IS NULL) THEN greatest(s.bounties, p.bounties, 0)
            -- A summary says nothing of bounties if only the hands show that there were any.
            WHEN s.bounties > 0 OR s.bounties = 0 AND (s.format = 'knockout' OR s.bounties_in_prize OR p.knockout IS NOT TRUE)
                THEN greatest(s.bounties, p.bounties)
            -- Rooms that print a finish in the hands print bounties there too.
            WHEN p.last.finished AND (won_unseen IS NULL OR p.rebuy_cost > 0) THEN p.bounties
        END AS bounties,
        s.hand_key IS NOT NULL AS has_summary, format, knockout,
        if(knockout, coalesce(s.bounty_buy_in, p.bounty_buy_in), 0) AS bounty_buy_in,
        s.prize_pool AS prize_pool, s.prizes AS prizes, coalesce(s.speed, p.speed) AS speed
    FROM entered
)
SELECT
    * EXCLUDE (lump_sum, far_from_paid, format, knockout, bounty_buy_in, prize_pool, prizes, speed, only_hero),
    (buy_in + fee) * (1 + re_entries) + rebuy_cost AS cost,
    coalesce(lump_sum, prize + bounties) + ticket AS winnings,
    winnings - cost AS profit,
    CASE
        WHEN prize NOTNULL THEN prize + ticket > 0
        -- Every structure pays the best tenth, and three of more than ten.
        WHEN lump_sum NOTNULL AND (ticket > 0 OR place <= if(entrants > 10, greatest(3, entrants / 10), 1)) THEN true
    END AS in_the_money,
    format,
    concat_ws('/', site, 'results', format, currency) AS scope,
    prize_pool,
    -- A summary written before the end lacks some, but another of the same price, field and pool may have them.
    coalesce(prizes, if(min(prizes) OVER alike = max(prizes) OVER alike, min(prizes) OVER alike, NULL)) AS prizes,
    CASE
        WHEN regexp_matches(concat(name, speed), '(?i)hyper|ultra|nitro|flash') THEN 'hyper'
        WHEN regexp_matches(concat(name, speed), '(?i)turbo') THEN 'turbo'
        WHEN speed NOTNULL OR regexp_matches(name, '(?i)deep|slow|regular') THEN 'regular'
        ELSE 'unknown'
    END AS speed,
    coalesce(player, only_hero) AS counts_for,
    knockout,
    bounty_buy_in,
    bounty_buy_in * (1 + re_entries) AS bounty_cost
FROM joined LEFT JOIN only_hero USING (site)
WINDOW alike AS (PARTITION BY site, name, currency, buy_in, fee, entrants, prize_pool, format)
