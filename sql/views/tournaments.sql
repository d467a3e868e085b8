-- A row per tournament played. The fullest summary leads, and the hands fill in what it leaves out.
WITH summary AS (
    SELECT *, count(DISTINCT started_at) FILTER (of_one_entry) OVER (PARTITION BY site, tournament_id) AS entries
    FROM stored.summaries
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
        max(entrants) AS entrants, mode(hero) AS player, bool_or(knockout) AS knockout,
        sum(bounties) AS bounties, sum(rebuy_cost) AS rebuy_cost, sum(ticket) AS ticket,
        -- A finish with more hands after it was followed by a re-entry, and is not the result.
        arg_max_null(
            {'finished': coalesce(finished, false), 'place': place, 'prize': prize}, (played_at, length(hand_id), hand_id)
        ) AS last,
        count(*) FILTER (finished) AS finishes
    FROM stored.hands WHERE tournament_id IS NOT NULL AND has_hero GROUP BY site, tournament_id
),
joined AS (
    SELECT
        site, tournament_id, coalesce(s.name, p.name) AS name, coalesce(p.player, s.player) AS player,
        coalesce(s.started_at, p.started_at) AS started_at, p.game, coalesce(p.hands, 0) AS hands,
        coalesce(s.currency, p.currency) AS currency,
        coalesce(s.buy_in, p.buy_in) AS buy_in,
        coalesce(s.fee, p.fee) AS fee,
        greatest(s.re_entries, s.entries - 1, p.finishes - p.last.finished::INT, 0)::INT AS re_entries,
        greatest(s.rebuy_cost, p.rebuy_cost, 0) AS rebuy_cost,
        coalesce(s.entrants, p.entrants) AS entrants,
        coalesce(s.place, p.last.place) AS place,
        coalesce(s.prize, p.last.prize) AS prize,
        coalesce(s.ticket, if(s.prize > 0, NULL, p.ticket), 0) AS ticket,
        -- A knockout's summary may leave them out. Then they are known only from hands up to the finish.
        if(s.hand_key IS NOT NULL AND s.bounties IS NULL AND p.last.finished IS NOT TRUE, NULL, greatest(s.bounties, p.bounties, 0)) AS bounties,
        s.hand_key IS NOT NULL AS has_summary,
        s.prize_pool, s.prizes, s.speed, coalesce(s.format, if(p.knockout, 'knockout', NULL)) AS stated_format
    FROM summary s FULL JOIN played p USING (site, tournament_id)
),
neighboured AS (
    SELECT *,
        last_value(if(player NOTNULL, (player, started_at), NULL) IGNORE NULLS) OVER (in_order ROWS UNBOUNDED PRECEDING) AS earlier,
        first_value(if(player NOTNULL, (player, started_at), NULL) IGNORE NULLS) OVER (in_order ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING) AS later
    FROM joined WINDOW in_order AS (PARTITION BY site ORDER BY started_at, tournament_id)
)
SELECT
    * EXCLUDE (prize_pool, prizes, speed, stated_format, earlier, later),
    (buy_in + fee) * (1 + re_entries) + rebuy_cost AS cost,
    prize + ticket + bounties AS winnings,
    winnings - cost AS profit,
    prize + ticket > 0 AS in_the_money,
    -- By what is known before the first hand, so that a result never decides which sample it joins.
    CASE
        WHEN regexp_matches(name, '(?i)\bspins?\b|expresso|twister|\bblast\b|jackpot') THEN 'lottery'
        -- Three players, and a pool that is some times the price rather than what they put in.
        WHEN entrants = 3 AND prize_pool <> 3 * buy_in AND prize_pool % nullif(buy_in + fee, 0) = 0 THEN 'lottery'
        WHEN stated_format NOTNULL THEN stated_format
        WHEN regexp_matches(name, '(?i)satellite|\bsat\b|qualifi|\bstep\b|\bseats?\b') THEN 'satellite'
        WHEN regexp_matches(name, '(?i)\bP?KO\b|knock.?out|bounty') THEN 'knockout'
        WHEN entrants <= 10 OR regexp_matches(name, '(?i)sit.{0,5}go|\bSNG\b') THEN 'sit_and_go'
        WHEN entrants > 10 THEN 'multi_table'
        ELSE 'unknown'
    END AS format,
    concat_ws('/', site, 'results', format, currency) AS scope,
    prize_pool,
    -- A summary written before the end lacks some, but another of the same price, field and pool may have them.
    coalesce(prizes, if(min(prizes) OVER alike = max(prizes) OVER alike, min(prizes) OVER alike, NULL)) AS prizes,
    CASE
        WHEN regexp_matches(concat(name, speed), '(?i)hyper|nitro|flash') THEN 'hyper'
        WHEN regexp_matches(concat(name, speed), '(?i)turbo') THEN 'turbo'
        WHEN speed NOTNULL OR regexp_matches(name, '(?i)deep|slow|regular') THEN 'regular'
        ELSE 'unknown'
    END AS speed,
    if(later[2] - started_at < started_at - earlier[2], later[1], coalesce(earlier[1], later[1])) AS counts_for
FROM neighboured
WINDOW alike AS (PARTITION BY site, name, currency, buy_in, fee, entrants, prize_pool, stated_format)
