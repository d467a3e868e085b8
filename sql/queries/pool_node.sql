-- A row per action and size at one node. The pool is many times the rows, and only its frequencies are shown.
WITH counts AS (
    SELECT earlier, nth, position, aggressor_position, street, facing, action, size_band AS size, count(*) AS decisions
    FROM banded GROUP BY ALL
)
SELECT action, size, sum(decisions)::BIGINT AS decisions FROM counts GROUP BY ALL
