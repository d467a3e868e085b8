"""One whole state of the database, as views in an in-memory DuckDB. Readers never wait for a writer."""

import contextlib
import glob
import json
import tempfile
import threading
import uuid
import weakref
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import Any

import duckdb

from tracker import definitions
from tracker.definitions import Stat
from tracker.settings import Settings
from tracker.store import catalog, counts, integrity, sessions, typed
from tracker.store.catalog import Batch
from tracker.store.columns import COLUMNS, SQL_TYPES
from tracker.store.leases import Lease
from tracker.store.records import ALIAS, NOTE, TAG
from tracker.store.views import Views, read_files, view
from tracker.text import quoted

_OF_HANDS = definitions.FACTS[-3:]
_STORED = (*_OF_HANDS, "summaries", "problems", "texts")
# Each of their rows rests on one hand alone, so they can be shown for only some batches.
_WITHIN_HANDS = ("hands", "actions", "decisions", "called_river_bets", "player_hands", "mucked_hands")
# For each kind of record that has a table: its columns, of which the record's name is the first two.
_TYPED = {
    "notes": (NOTE, dict.fromkeys(("site", "player", "note", "colour"), "VARCHAR")),
    "tags": (TAG, {"hand_key": "BIGINT", "tag": "VARCHAR"}),
    "aliases": (ALIAS, dict.fromkeys(("site", "player", "alias"), "VARCHAR")),
}


class Snapshot:
    """`confined` connections can read the database's files and nothing else on the computer.

    The views show all live batches, unless others are given; `session_spans` is then empty.
    """

    def __init__(
        self,
        folder: Path,
        settings: Settings,
        *,
        confined: bool = True,
        batches: Sequence[Batch] | None = None,
    ) -> None:
        self.folder, self.settings = folder, settings
        spill = Path(tempfile.gettempdir()) / f"tracker-{uuid.uuid4().hex}"
        self._db = duckdb.connect(
            config={**(definitions.OFFLINE if confined else {}), "temp_directory": str(spill)}
        )
        self._db.execute("SET GLOBAL TimeZone = 'UTC'; SET GLOBAL parquet_metadata_cache = true")
        self._db.execute("SET enable_progress_bar = false; CREATE SCHEMA stored")
        self.views = Views(self._db)
        self._has_part = self._has_tournaments = False
        self._making = threading.Lock()
        self._verifier = integrity.Verifier(folder)
        self._shown: dict[str, list[integrity.File]] = {}
        self._read_catalog()
        self.show(self.batches if batches is None else batches)
        self._define()
        numbers = []
        if batches is None:
            numbers = sessions.numbers(self._rows, folder, self.batches, settings.session_gap, self._typed)
        self.views.add_table("session_numbers", sessions.COLUMNS, numbers)
        if confined:
            allowed = [str(folder / name) for name in ("data", counts.FOLDER)]
            self._db.execute("SET allowed_directories = $1", [[*allowed, *map(glob.escape, allowed)]])
            self._db.execute("SET enable_external_access = false")

    def _rows(self, query: str, *values: object) -> list[Any]:
        self.views.make(query)
        return self._db.execute(query, values).fetchall()

    def _define(self) -> None:
        thresholds = asdict(self.settings.profiles) | {"session_gap": self.settings.session_gap}
        kinds = {name: "BIGINT" if isinstance(value, int) else "DOUBLE" for name, value in thresholds.items()}
        self.views.add_table("thresholds", kinds, [tuple(thresholds.values())])
        self._texts = dict(definitions.views())
        for name, text in self._texts.items():
            self.views.add(name, text)
        own = [Stat(name, **fields) for name, fields in self.records("stat").items()]
        # One that a later release's columns have broken, or that has taken its name, breaks nothing else.
        own = [stat for stat in own if stat.name not in definitions.stats() and self._is_sound(stat)]
        if own:
            self._texts["player_hands"] = definitions.with_stats(f"({self._texts['player_hands']}\n)", own)
            self.views.add("player_hands", self._texts["player_hands"])
        self.stats = definitions.stats() | {stat.name: stat for stat in own}
        self.views.add("stat_columns", f"CREATE MACRO stat_columns() AS {list(self.stats)}")
        # All that gives a query its meaning.
        self.definitions = repr((duckdb.__version__, self._texts, self.stats))

    def _is_sound(self, stat: Stat) -> bool:
        try:
            self._rows(f"DESCRIBE {definitions.with_stats('player_hands', [stat])}")
        except duckdb.Error:
            return False
        return True

    @property
    def connection(self) -> duckdb.DuckDBPyConnection:
        self.views.make()
        return self._db

    def records(self, kind: str) -> dict[str, Any]:
        """What the user has saved of one kind, by name."""
        return self._typed.by_name(kind)

    def text_rows(self, times: Mapping[int, datetime | None]) -> list[dict[str, Any]]:
        """The stored text of the hands with these keys. Their times tell which batches to open."""
        import polars as pl

        rows, wanted = [], dict(times)
        for batch in reversed(self.batches):  # what is wanted is usually recent
            if any(map(batch.may_hold, wanted.values())):
                data = integrity.read(integrity.file_of(self.folder, batch, "texts"))
                found = pl.scan_parquet(data).filter(pl.col("hand_key").is_in(list(wanted))).collect()
                rows += found.to_dicts()
                wanted = {key: at for key, at in wanted.items() if key not in found["hand_key"]}
        return rows

    def _read_catalog(self) -> None:
        with catalog.connect(self.folder) as db:
            lease = Lease(self.folder, catalog.generation(db))
        self.close = weakref.finalize(self, lease.release)
        # Read again: a writer may have swept between the first look and the lease.
        with catalog.connect(self.folder) as db:
            self.generation = catalog.generation(db)
            live = catalog.live_batches(db)
            self.batches, self.bins = ([b for b in live if table in b.files] for table in ("texts", "bin"))
            self._typed = typed.load(db, self.folder)
        for table, (kind, columns) in _TYPED.items():
            rows = [
                (*json.loads(name), *(value if kind == NOTE else [value]))[: len(columns)]
                for name, value in self.records(kind).items()
            ]
            self.views.add_table(table, columns, rows)

    @contextlib.contextmanager
    def moving_on(self) -> Iterator[None]:
        """To the latest commit, which `show` can then show. Within the block, the old files still exist.

        It is far quicker than a new snapshot, but only for one that nobody else is reading.
        """
        release_old, self._shown = self.close, {}
        try:
            self._read_catalog()
            yield
        finally:
            release_old()

    def verify(self) -> None:
        """Raise `DamageError` if a file behind the views has changed since they were made."""
        self._verifier.verify([file for files in self._shown.values() for file in files])

    def cursor(self) -> duckdb.DuckDBPyConnection:
        """A connection for one thread."""
        self.verify()
        self.views.make()
        return self.bare_cursor()

    def bare_cursor(self) -> duckdb.DuckDBPyConnection:
        """Its user must have verified the files, and must make the views of each query."""
        cursor = self._db.cursor()
        cursor.execute("SET enable_progress_bar = false")
        return cursor

    def narrowed(self, batches: Sequence[Batch]) -> duckdb.DuckDBPyConnection:
        """A bare cursor whose views of single hands read only these batches, which spares opening the rest."""
        cursor = self.bare_cursor()
        with self._making:
            if not self._has_part:
                cursor.execute("ATTACH ':memory:' AS part; CREATE SCHEMA part.stored")
                for table in _STORED:
                    rows = (
                        read_files(f"getvariable('{table}')")
                        if table in _OF_HANDS
                        else f"FROM memory.stored.{table}"
                    )
                    cursor.execute(view(f"part.stored.{table}", rows))
                for name in _WITHIN_HANDS:
                    cursor.execute(view(f"part.main.{name}", self._texts[name]))
                self._has_part = True
        cursor.execute("SET search_path = 'part.main,memory.main'")
        for table in _OF_HANDS:
            # A view needs some file for its columns. The query's own conditions leave out that one's rows.
            files = self._files(batches, table) or self._shown[table][:1]
            cursor.execute(f"SET VARIABLE {table} = {_listed(files)}")
        return cursor

    def tournaments(self, cursor: duckdb.DuckDBPyConnection) -> str:
        """The name of a copy of that view, which is slow, and which one page may read eight times."""
        with self._making:
            if not self._has_tournaments:
                cursor.execute("CREATE TABLE stored.tournaments AS FROM memory.main.tournaments")
                self._has_tournaments = True
        return "stored.tournaments"

    def _files(self, batches: Sequence[Batch], table: str) -> list[integrity.File]:
        return [integrity.file_of(self.folder, batch, table) for batch in batches if table in batch.files]

    def show(self, batches: Sequence[Batch], tables: Iterable[str] = _STORED) -> None:
        """Point the views of these stored tables at these batches."""
        self.results: dict[str, Any] = {}  # what selections remember of these batches
        self.shown_batches = [batch for batch in batches if "hands" in batch.files]
        shown = {table: self._files(batches, table) for table in tables}
        self._verifier.verify([file for files in shown.values() for file in files], spot_check=True)
        self._shown = self._shown | shown
        for table, files in shown.items():
            self.views.add(f"stored.{table}", read_files(_listed(files)) if files else _nothing(table))


def _listed(files: Sequence[integrity.File]) -> str:
    return f"[{', '.join(quoted(glob.escape(file.path)) for file in files)}]"


def _nothing(table: str) -> str:
    """A query with a stored table's columns, and no rows."""
    if table in COLUMNS:
        columns = ", ".join(f'NULL::{SQL_TYPES[kind]} AS "{name}"' for name, kind in COLUMNS[table].items())
    else:
        from tracker.store import facts

        columns = ", ".join(f'NULL::{kind} AS "{name}"' for name, kind in facts.column_types()[table].items())
    return f"SELECT {columns} WHERE false"
