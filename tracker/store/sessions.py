"""A session keeps the number that it was first shown with, whatever is imported, deleted or read again.

The number is tied to the hand that the session then began with, since a hand's time can change and its key cannot.
"""

import bisect
import contextlib
import json
from collections.abc import Callable, Mapping, Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from tracker.errors import TrackerError
from tracker.store import cache, typed
from tracker.store.catalog import Batch
from tracker.store.records import SESSION, Record, Records

Rows = Callable[..., list[Any]]  # runs a query with its values
COLUMNS = {
    "session_id": "INTEGER",
    "started_ms": "BIGINT",
    "ended_ms": "BIGINT",
}  # of the table `session_numbers`
_SPANS = "SELECT epoch_ms(started_at), epoch_ms(ended_at), first_hand FROM spans ORDER BY 1"
_TIMES = """
    SELECT hand_key::VARCHAR, epoch_ms(played_at) FROM stored.hands
    WHERE has_hero AND played_at NOT NULL AND hand_key IN (SELECT unnest(from_json($1, '["BIGINT"]')))"""


class Span(NamedTuple):
    start: int
    end: int
    first_hand: int


def spans_of(rows: Rows) -> list[Span]:
    return [Span(*row) for row in rows(_SPANS)]


def numbers(
    rows: Rows, folder: Path, batches: Sequence[Batch], gap: int, records: Records
) -> list[tuple[int, int, int]]:
    """The rows of `session_numbers`. Sessions that are new get theirs now."""

    def state() -> str:
        known = sorted((each.id, each.name) for each in records.live(SESSION))
        return sha256(repr(([batch.name for batch in batches], gap, known)).encode()).hexdigest()

    if not batches:
        return []
    if (saved := cache.latest(folder, "spans")) and saved["state"] == state():
        return list(map(tuple, saved["numbers"]))
    keys = [each.id[1:] for each in records.live(SESSION)]
    spans, times = spans_of(rows), dict(rows(_TIMES, json.dumps(keys)))
    before, records = records, Records(records)
    found = assign(records, spans, times)
    if records != before:
        # A folder that cannot be written gets no new hands either.
        with contextlib.suppress(TrackerError), typed.editing(folder, is_news=False) as records:
            found = assign(records, spans, times)
    cache.keep_latest(folder, "spans", {"state": state(), "numbers": found})
    return found


def assign(records: Records, spans: Sequence[Span], times: Mapping[str, int]) -> list[tuple[int, int, int]]:
    """Each span's number, start and end. `times` is of the hands that numbers are tied to, by key.

    Sessions that grow together take the lowest of their numbers; of one that splits, the first part keeps it.
    """
    ends = [span.end for span in spans]
    owners: dict[int, Record] = {}
    known = sorted(records.live(SESSION), key=lambda each: (each.id[1:] not in times, int(each.name)))
    for record in known:
        at = times.get(record.id[1:])
        # If that hand was deleted, what is left of the session is found by its last known times.
        start, end = json.loads(str(record.value)) if at is None else (at, at)
        if (n := bisect.bisect_left(ends, start)) < len(spans) and spans[n].start <= end:
            owners.setdefault(n, record)
    last = records.last_number(SESSION)
    for n, span in enumerate(spans):
        key = SESSION, f"#{span.first_hand}"
        if n not in owners and key not in records:
            records.add(SESSION, span[:2], last := last + 1, key[1])
        owners[n] = owners.get(n) or records[key]
        records.put(owners[n], span[:2])
    records.number_apart()
    return [(int(records[owners[n][:2]].name), span.start, span.end) for n, span in enumerate(spans)]
