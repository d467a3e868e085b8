-- A row per action and size at one node. The pool is many times the rows, and only its frequencies are shown.
SELECT action, size_band AS size, count(*) AS decisions FROM banded GROUP BY ALL
