"""Which batches a query must read, and which counts can stand in for the others.

A query may begin `WITH counts AS (`, and then reads the play only there. It must add those counts up again by their
keys. All the rows of a hand are in one batch, so they can be taken over any batches apart, and kept.

Counts of `selected_nodes` must also be by `earlier`, `nth`, `position`, `aggressor_position`, `street`, `facing` and
`action`. They are kept for the whole tree, so that a step to another node reads no hands.
"""

import glob
import io
import math
import re
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import polars as pl

from tracker.selection.conditions import select
from tracker.selection.filters import Filters
from tracker.selection.grains import Grains, is_a_node
from tracker.selection.options import Trait
from tracker.selection.source import Query, Source
from tracker.selection.values import DAWN
from tracker.store import counts
from tracker.store.catalog import Batch
from tracker.store.views import read_files

_COUNTS = re.compile(r"^WITH counts AS \(\n(.+?)\n\)", re.MULTILINE | re.DOTALL)
_READS_SELECTED = re.compile(r"\bselected")
# One row of these can rest on hands of any date.
_ACROSS_HANDS = re.compile(r"\b(tournaments|selected_tournaments|player_stats)\b")
# These can change while the hands stay the same.
_CHANGING = {"aliases", "tags", "thresholds", "session_spans"}
_CLOCK = re.compile(
    r"(?i)\b(now|today|age|ago|random|\w*current_\w+|\w*timestamp|localtime)\b"
)  # in a user's own stat


def _seconds(filters: Filters) -> tuple[float, float]:
    """From the first that the dates allow, to just after the last."""
    starts = [each.start.timestamp() for each in (*filters["since"], *filters["session"])]
    ends = [each.end.timestamp() for each in filters["until"]]
    ends += [each.end.timestamp() + 1 for each in filters["session"]]
    return max(starts, default=-math.inf), min(ends, default=math.inf)


def _by_dates(batches: Sequence[Batch], filters: Filters) -> tuple[list[Batch], list[Batch]]:
    """Those that reach into the dates, and those of them that lie wholly within."""
    start, end = _seconds(filters)
    if (start, end) == (-math.inf, math.inf):
        return list(batches), list(batches)
    spans = [
        (b, b.first_at, b.last_at + 1) for b in batches if b.first_at is not None and b.last_at is not None
    ]
    return (
        [batch for batch, first, last in spans if first < end and start < last],
        [batch for batch, first, last in spans if start <= first and last <= end],
    )


def _written(text: str, grains: Grains, more: Mapping[str, str], given: Mapping[str, Any]) -> Query:
    return Query(grains.around(text, more), {**given, **grains.bound})


def plan(
    source: Source, filters: Filters, text: str, more: Mapping[str, str], given: Mapping[str, Any]
) -> Query:
    """The query, after the relations that it reads. The tables of hands may then hold only those of its dates."""
    query = _written(text, Grains(filters), more, given)
    is_of_hands = _READS_SELECTED.search(query.text) and not _ACROSS_HANDS.search(query.text)
    has_subquery = any("from" in condition.lower() for condition in filters["where"])
    if not is_of_hands or has_subquery or source.shows_queries:
        return query
    near, within = _by_dates(source.snapshot.shown_batches, filters)
    found = _COUNTS.search(text)
    if not found or "session" in filters or "where" in filters:
        return query._replace(batches=near)
    is_of_tree = "selected_nodes" in query.text and is_a_node(filters)
    wider = filters.without(Trait.SITUATION) if is_of_tree else filters
    files, counted = _kept(source, wider, found[1], more, given, within)
    rest = [batch for batch in near if batch.name not in counted]
    if files:
        grains = Grains(filters)
        sums = select(f"({read_files('$kept')})", grains.at_node() if is_of_tree else [])
        if rest:
            sums += f" UNION ALL BY NAME (\n{found[1]}\n)"
        query = _written(text.replace(found[1], sums), grains, more, {**given, "kept": files})
    return query._replace(batches=rest)


def _kept(
    source: Source,
    filters: Filters,
    text: str,
    more: Mapping[str, str],
    given: Mapping[str, Any],
    within: Sequence[Batch],
) -> tuple[list[str], set[str]]:
    """The files of counts, and the names of the batches that they cover."""
    if "since" in filters or "until" in filters:  # within these batches they only leave out undated hands
        filters = filters.but(since=[DAWN], until=())
    query = _written(text.strip(), Grains(filters), more, given)
    snapshot = source.snapshot
    frames = {name for name, value in given.items() if isinstance(value, pl.DataFrame)}
    reads_the_clock = any(_CLOCK.search(stat.outcome) for stat in snapshot.stats.values())
    if reads_the_clock or set(re.findall(r"\w+", query.text)) & (_CHANGING | frames):
        return [], set()
    question = snapshot.definitions, query.text, source.bound(query)

    def count(run: Sequence[Batch]) -> bytes:
        source.fetch(query._replace(batches=run)).write_parquet(data := io.BytesIO())
        return data.getvalue()

    files, counted = [], set[str]()
    for run in counts.runs(within):
        if path := counts.kept(snapshot.folder, question, run, partial(count, run)):
            files.append(glob.escape(str(path)))
            counted.update(batch.name for batch in run)
    return files, counted
