-- A row per `who` of the relation `counted`: sums that can be added to and taken from later.
SELECT
    who, count(*) AS hands, sum(net)::DECIMAL(18, 4) AS net,
    sum(bets_raises)::BIGINT AS bets_raises, sum(calls)::BIGINT AS calls, sum(folds)::BIGINT AS folds,
    coalesce(sum(COLUMNS(lambda name: list_contains($stats, name))::INT), 0)::BIGINT,
    count(COLUMNS(lambda name: list_contains($stats, name))) AS '\0_chances'
FROM counted GROUP BY who
