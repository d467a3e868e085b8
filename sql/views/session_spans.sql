-- A row per session, as `spans` last gave them. A session keeps its number, so those need not be in order of time.
SELECT session_id, epoch_ms(started_ms)::TIMESTAMPTZ AS started_at, epoch_ms(ended_ms)::TIMESTAMPTZ AS ended_at FROM session_numbers
