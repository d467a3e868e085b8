-- One row: when the latest `$hands` hands began, to a quarter of an hour. NULL if there are no more than that.
WITH counts AS (
    SELECT epoch_ms(played_at) // 900000 AS quarter, count(*) AS hands FROM selected WHERE played_at NOTNULL GROUP BY ALL
)
SELECT to_timestamp(900 * max(quarter))
FROM (SELECT quarter FROM counts QUALIFY sum(hands) OVER (ORDER BY quarter DESC) > $hands)
