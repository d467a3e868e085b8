"""Filters saved under a name."""

from collections.abc import Mapping
from typing import Any

from tracker.errors import one_of
from tracker.queries.filters import Filter

_ALL_HOLD = ("where", "did", "passed", "chance")


def with_saved(filter: Filter, saved: Mapping[str, Any]) -> Filter:
    """With `saved` replaced by what it stands for. A filter given beside it wins, but conditions add up."""
    if not filter.saved:
        return filter
    parts = [
        *(Filter.of(saved[one_of(name, saved, "saved filter")]) for name in filter.saved),
        filter.but(saved=()),
    ]
    values = {name: value for part in parts for name, value in part.as_keywords().items()}
    pairs = [pair for part in parts for pair in part.pairs()]
    return Filter.of(values | {name: [text for key, text in pairs if key == name] for name in _ALL_HOLD})
