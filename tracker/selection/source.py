"""Running queries on one snapshot, for one thread: within a time limit, and shown to whoever asked to see them."""

import contextlib
import re
from collections.abc import Callable, Iterator, Mapping
from datetime import datetime
from decimal import Decimal
from functools import partial
from typing import TYPE_CHECKING, Any

import duckdb
import polars as pl

from tracker.selection import user_sql
from tracker.selection.filters import Filters
from tracker.selection.lookups import Lookups
from tracker.selection.rates import Rates
from tracker.store.snapshot import Snapshot

if TYPE_CHECKING:
    import pyarrow as pa

_PARAMETER = re.compile(r"'(?:[^']|'')*'|\"[^\"]*\"|--.*|\$(\w+)")
_READS_TOURNAMENTS = re.compile(r"\b(?:FROM|JOIN) tournaments\b")


class Source:
    def __init__(
        self, snapshot: Snapshot, on_query: Callable[[str], None] | None = None, seconds: float | None = None
    ) -> None:
        self.snapshot, self.settings = snapshot, snapshot.settings
        self._on_query, self._seconds, self._db = on_query, seconds, snapshot.cursor()
        # Not a method: a cycle would keep the snapshot, and so its files, until the collector came.
        self.rows = partial(_rows, self._db, seconds)
        self.lookups = Lookups(snapshot, self.rows)
        self.can_wait = True  # a page cannot, and shows progress
        self.most_decisions: int | None = None  # to value while the asker waits
        self._has_tournaments = False
        self.rates: dict[str, Rates] = {}  # by target; each remembers what it relied on
        self.daily_rates: dict[Filters, pl.DataFrame] = {}  # by the play that they cover

    def rates_to(self, currency: str) -> Rates:
        query = " UNION ".join(
            f"SELECT site FROM {table} WHERE currency = 'play'" for table in ("hands", "stored.summaries")
        )
        return Rates(
            self.settings, currency, {site for (site,) in self.rows(query)} if self.settings.rates else ()
        )

    def _used(self, text: str, values: Mapping[str, Any], is_shown: bool) -> dict[str, Any]:
        values = {"zone": self.settings.zone_name, "day_starts_at": self.settings.day_starts_at, **values}
        if self._on_query and is_shown:
            self._on_query(_PARAMETER.sub(lambda m: _literal(values[m[1]]) if m[1] in values else m[0], text))
        return {name: values[name] for name in _PARAMETER.findall(text) if name in values}

    @contextlib.contextmanager
    def _with(self, tables: Mapping[str, pl.DataFrame]) -> Iterator[None]:
        for name, frame in tables.items():
            self._db.register(name, frame.to_arrow())
        try:
            with user_sql.explained(self._db):
                yield
        finally:
            for name in tables:
                self._db.unregister(name)

    def fetch(
        self, text: str, values: Mapping[str, Any], tables: Mapping[str, pl.DataFrame], is_shown: bool = True
    ) -> pl.DataFrame:
        with user_sql.time_limit(self._db, self._seconds), self._with(tables):
            if not self._has_tournaments and _READS_TOURNAMENTS.search(text):
                # The view is slow to plan, and one answer may read it eight times. This copy shadows it.
                self._db.execute("CREATE TEMP TABLE tournaments AS FROM tournaments")
                self._has_tournaments = True
            # Polars takes the stream itself, which spares loading Arrow and NumPy.
            return pl.DataFrame(self._db.sql(text, params=self._used(text, values, is_shown)))

    def stream(
        self, text: str, values: Mapping[str, Any], tables: Mapping[str, pl.DataFrame]
    ) -> Iterator["pa.RecordBatch"]:
        """For results too large to hold at once. The first batch may be empty, and has the columns."""
        import pyarrow as pa

        with self._with(tables):
            reader = self._db.sql(text, params=self._used(text, values, True)).to_arrow_reader(100_000)
            yield pa.RecordBatch.from_pylist([], reader.schema)
            yield from reader


def _rows(
    db: duckdb.DuckDBPyConnection, seconds: float | None, query: str, *values: Any
) -> list[tuple[Any, ...]]:
    with user_sql.time_limit(db, seconds), user_sql.explained(db):
        return db.execute(query, values).fetchall()


def _literal(value: Any) -> str:
    """For showing a query only; what runs has its values bound."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_literal, value))}]"
    if value is None or isinstance(value, bool | int | float | Decimal):
        return "NULL" if value is None else str(value)
    text = "'" + str(value).replace("'", "''") + "'"
    return f"TIMESTAMPTZ {text}" if isinstance(value, datetime) else text
