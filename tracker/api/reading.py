"""What every question needs: the latest snapshot, and a selection of it."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl

from tracker.analysis import scopes
from tracker.api.writing import WritableDatabase
from tracker.errors import UsageError, one_of
from tracker.queries import caveats, user_sql
from tracker.queries.filters import Filter
from tracker.queries.selection import Selection
from tracker.store import catalog
from tracker.store.snapshot import Snapshot

if TYPE_CHECKING:
    import duckdb

from typing import Self


def most(limit: int | None) -> int | None:
    if limit is not None and limit < 0:
        raise UsageError(f"A limit cannot be negative: {limit}. Give 0 or None for all rows.")
    return limit or None


class ReadableDatabase(WritableDatabase):
    on_query: Callable[[str], None] | None = None  # is given the SQL behind each result
    time_limit: float | None = None  # seconds, for each query

    def __init__(self, path: str | Path | None = None) -> None:
        super().__init__(path)
        self._snapshots: dict[bool, Snapshot] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Let go of the files that were being read. The database can still be used afterwards."""
        self._snapshots = {}

    def _snapshot(self, *, confined: bool = True) -> Snapshot:
        self.upgrade()
        with catalog.connect(self.path) as db:
            now = catalog.generation(db), self.settings
        snapshot = self._snapshots.get(confined)
        if snapshot is None or (snapshot.generation, snapshot.settings) != now:
            snapshot = self._snapshots[confined] = Snapshot(self.path, now[1], confined=confined)
        return snapshot

    def select(self, filters: dict[str, Any] | Filter, *, whole_hands: bool = False) -> Selection:
        """The rows that these filters leave. It is for our own pages, and is not public."""
        chosen = filters if isinstance(filters, Filter) else Filter.of(filters)
        found = Selection(self._snapshot(), chosen, self.on_query, self.time_limit)
        # Only now are saved filters spelt out, and those may be about one player's play.
        return found.refiltered(found.filter.of_whole_hands()) if whole_hands else found

    @property
    def connection(self) -> "duckdb.DuckDBPyConnection":
        """An in-memory DuckDB with the views, as of now. It stays whole until read again or closed."""
        return self._snapshot(confined=False).connection

    def sql(self, query: str, *, limit: int | None = None) -> pl.DataFrame:
        """The rows of one SELECT, which can read only the database."""
        snapshot = self._snapshot()  # held, so that its files stay until the query ends
        return user_sql.run(snapshot.cursor(), query, rows=limit, seconds=self.time_limit)

    def schema(self, table: str | None = None) -> pl.DataFrame:
        snapshot = self._snapshot()
        frame = pl.DataFrame(
            user_sql.schema(snapshot.cursor()), ["table", "column", "type", "meaning"], orient="row"
        )
        return frame.filter(pl.col("table") == one_of(table, frame["table"], "table")) if table else frame

    def why_empty(self, *, whole_hands: bool = False, **filters: Any) -> str | None:
        """Which filter leaves no hands; None if some match. `whole_hands` selects as `export` does."""
        return caveats.why_empty(self.select(filters, whole_hands=whole_hands))

    def conversion_note(self, **filters: Any) -> str | None:
        """Where the rates came from, if these filters convert the results."""
        rates = self.select(filters).rates
        return (rates and rates.note) or None

    def scopes(self, **filters: Any) -> pl.DataFrame:
        """A row per scope, the one played most lately first; those of tournament results come last."""
        selection = self.select(filters)
        rows = [each.row() for each in (*scopes.listed(selection), *scopes.of_results(selection))]
        columns: dict[str, Any] = {
            "scope": str,
            "label": str,
            "player": str,
            "hands": int,
            "last_at": pl.Datetime("us", "UTC"),
            "size": str,
        }
        return pl.DataFrame([{name: row[name] for name in columns} for row in rows], columns)

    def latest_scope(self, **filters: Any) -> dict[str, Any]:
        """The `scope` that advice is given for, its `scope_label`, and the `other_scopes`."""
        return scopes.latest(self.select(filters)).about()
