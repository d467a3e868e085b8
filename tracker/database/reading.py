"""What every question needs: the latest snapshot, and a population of it."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import polars as pl

from tracker.database.writing import WritableDatabase
from tracker.errors import one_of
from tracker.selection import user_sql
from tracker.selection.population import Population
from tracker.selection.source import Source
from tracker.store import catalog
from tracker.store.snapshot import Snapshot

if TYPE_CHECKING:
    import duckdb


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

    def select(self, filters: Mapping[str, Any] | None = None) -> Population:
        """The play that these filters mean. It is for our own commands and pages, and is not public."""
        return Population.resolve(Source(self._snapshot(), self.on_query, self.time_limit), filters or {})

    @property
    def connection(self) -> "duckdb.DuckDBPyConnection":
        """An in-memory DuckDB with the views, as of now. It stays whole until read again or closed."""
        from tracker.coach import reviews

        before, snapshot = self._snapshots.get(False), self._snapshot(confined=False)
        snapshot.verify()
        self._warn_of_missing_hands()
        if snapshot is not before:  # later, the user may be halfway through a result
            reviews.offer(self.select(), snapshot.connection, only_kept=True)
        return snapshot.connection

    def sql(self, query: str, *, limit: int | None = None) -> pl.DataFrame:
        """The rows of one SELECT, which can read only the database."""
        population = self.select()  # held, so that its files stay until the query ends
        self._warn_of_missing_hands()
        cursor = population.snapshot.cursor()
        if user_sql.reads_reviews(query):
            from tracker.coach import reviews

            reviews.offer(population, cursor)
        return user_sql.run(cursor, query, rows=limit, seconds=self.time_limit)

    def schema(self, table: str | None = None) -> pl.DataFrame:
        from tracker.coach import reviews

        population = self.select({"hand": "none"})  # for the columns of `reviews`, without its rows
        reviews.offer(population, cursor := population.snapshot.cursor())
        frame = pl.DataFrame(user_sql.schema(cursor), ["table", "column", "type", "meaning"], orient="row")
        return frame.filter(pl.col("table") == one_of(table, frame["table"], "table")) if table else frame
