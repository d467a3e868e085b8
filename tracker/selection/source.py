"""Running queries on one snapshot, for one thread: within a time limit, and shown to whoever asked to see them."""

import contextlib
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime
from decimal import Decimal
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import duckdb
import polars as pl

from tracker.selection import user_sql
from tracker.selection.filters import Filters
from tracker.selection.lookups import Lookups
from tracker.selection.rates import Rates
from tracker.store.catalog import Batch
from tracker.store.snapshot import Snapshot
from tracker.store.views import Views
from tracker.text import quoted

if TYPE_CHECKING:
    import pyarrow as pa

_PARAMETER = re.compile(r"'(?:[^']|'')*'|\"[^\"]*\"|--.*|\$(\w+)")
_READS_TOURNAMENTS = re.compile(r"\b(?:FROM|JOIN) tournaments\b")


class Query(NamedTuple):
    text: str
    values: Mapping[str, Any]  # a frame among them is a table
    batches: Sequence[Batch] | None = None  # the only ones that it needs


class Source:
    def __init__(
        self, snapshot: Snapshot, on_query: Callable[[str], None] | None = None, seconds: float | None = None
    ) -> None:
        snapshot.verify()
        self.snapshot, self.settings = snapshot, snapshot.settings
        self._on_query, self._seconds, self._db = on_query, seconds, snapshot.bare_cursor()
        # Not a method: a cycle would keep the snapshot, and so its files, until the collector came.
        self.rows = partial(_rows, snapshot.views, self._db, seconds)
        self.lookups = Lookups(snapshot, self.rows)
        self.can_wait = True  # a page cannot, and shows progress
        self.most_decisions: int | None = None  # to value while the asker waits
        self._has_tournaments = False
        self._narrowed: dict[tuple[str, ...], duckdb.DuckDBPyConnection] = {}  # by the names of their batches
        self.rates: dict[str, Rates] = {}  # by target; each remembers what it relied on
        self.daily_rates: dict[Filters, pl.DataFrame] = {}  # by the play that they cover

    def rates_to(self, currency: str) -> Rates:
        query = " UNION ".join(
            f"SELECT site FROM {table} WHERE currency = 'play'" for table in ("hands", "stored.summaries")
        )
        return Rates(
            self.settings, currency, {site for (site,) in self.rows(query)} if self.settings.rates else ()
        )

    @property
    def shows_queries(self) -> bool:
        return self._on_query is not None

    def bound(self, query: Query) -> dict[str, Any]:
        """The values that it uses."""
        values = {
            "zone": self.settings.zone_name,
            "day_starts_at": self.settings.day_starts_at,
            **query.values,
        }
        return {name: values[name] for name in _PARAMETER.findall(query.text) if name in values}

    def _cursor(self, query: Query) -> duckdb.DuckDBPyConnection:
        if query.batches is None or len(query.batches) == len(self.snapshot.shown_batches):
            return self._db
        names = tuple(batch.name for batch in query.batches)
        if names not in self._narrowed:
            self._narrowed[names] = self.snapshot.narrowed(query.batches)
        return self._narrowed[names]

    @contextlib.contextmanager
    def _running(
        self, query: Query, is_shown: bool, seconds: float | None
    ) -> Iterator[tuple[duckdb.DuckDBPyConnection, dict[str, Any]]]:
        self.snapshot.views.make(query.text)
        db, values = self._cursor(query), self.bound(query)
        if self._on_query and is_shown:
            self._on_query(
                _PARAMETER.sub(lambda m: _literal(values[m[1]]) if m[1] in values else m[0], query.text)
            )
        tables = {name: value for name, value in query.values.items() if isinstance(value, pl.DataFrame)}
        for name, frame in tables.items():
            db.register(name, frame.to_arrow())
        try:
            with user_sql.time_limit(db, seconds), user_sql.explained(db):
                if not self._has_tournaments and _READS_TOURNAMENTS.search(query.text):
                    db.execute(f"CREATE TEMP VIEW tournaments AS FROM {self.snapshot.tournaments(db)}")
                    self._has_tournaments = True
                yield db, values
        finally:
            for name in tables:
                db.unregister(name)

    def fetch(self, query: Query, is_shown: bool = True) -> pl.DataFrame:
        with self._running(query, is_shown, self._seconds) as (db, values):
            # By way of a table, since `db.sql` would parse and bind the query twice.
            db.execute(f"CREATE OR REPLACE TEMP TABLE fetched AS\n{query.text}", values)
            result = db.table("fetched")
            return pl.DataFrame(
                result
            )  # Polars takes the stream itself, which spares loading Arrow and NumPy

    def stream(self, query: Query) -> Iterator["pa.RecordBatch"]:
        """For results too large to hold at once. The first batch may be empty, and has the columns."""
        import pyarrow as pa

        with self._running(query, True, None) as (db, values):
            reader = db.sql(query.text, params=values).to_arrow_reader(100_000)
            yield pa.RecordBatch.from_pylist([], reader.schema)
            yield from reader


def _rows(
    views: Views, db: duckdb.DuckDBPyConnection, seconds: float | None, query: str, *values: Any
) -> list[tuple[Any, ...]]:
    views.make(query)
    with user_sql.time_limit(db, seconds), user_sql.explained(db):
        return db.execute(query, values).fetchall()


def _literal(value: Any) -> str:
    """For showing a query only; what runs has its values bound."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_literal, value))}]"
    if value is None or isinstance(value, bool | int | float | Decimal):
        return "NULL" if value is None else str(value)
    text = quoted(str(value))
    return f"TIMESTAMPTZ {text}" if isinstance(value, datetime) else text
