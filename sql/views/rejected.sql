-- A row per hand or file that could not be stored.
SELECT source_file, line, hand_id, reason, site, status = 'skipped' AS skipped
FROM stored.problems WHERE status <> 'unsupported'
