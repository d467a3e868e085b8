-- A row per sound hand of a game that is not tracked, such as stud or draw.
SELECT source_file, line, hand_id, reason, site FROM stored.problems WHERE status = 'unsupported'
