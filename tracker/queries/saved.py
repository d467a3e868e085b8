"""Filters saved under a name."""

from collections.abc import Mapping
from typing import Any

from tracker.errors import one_of
from tracker.queries.filters import Filter


def with_saved(filter: Filter, saved: Mapping[str, Any]) -> Filter:
    """With `saved` replaced by what it stands for. A filter given beside it wins."""
    if not filter.saved:
        return filter
    values: dict[str, Any] = {}
    for name in filter.saved:
        values |= saved[one_of(name, saved, "saved filter")]
    return Filter.of(values | filter.but(saved=()).as_keywords())
