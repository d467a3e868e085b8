"""One whole state of the database, as views in an in-memory DuckDB. Readers never wait for a writer."""

import contextlib
import glob
import json
import tempfile
import uuid
import weakref
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb

from tracker import definitions
from tracker.definitions import Stat
from tracker.errors import TrackerError
from tracker.settings import Settings
from tracker.store import catalog, integrity, sessions, typed
from tracker.store.catalog import Batch
from tracker.store.columns import COLUMNS, SQL_TYPES
from tracker.store.leases import Lease
from tracker.store.records import ALIAS, NOTE, TAG, Records

if TYPE_CHECKING:
    from tracker.store.schema import TextRow

# In the order that they depend on each other. The `_of` files and `macros` define macros.
_VIEWS = (
    "macros",
    "hands",
    "actions",
    "decisions",
    "called_river_bets",
    "player_hands",
    "stats_of",
    "player_stats",
    "session_spans",
    "sessions_of",
    "sessions",
    "mucked_hands",
    "tournaments",
    "tournament_chips",
    "rejected",
    "unsupported",
)
_STORED = (*definitions.FACTS[-3:], "summaries", "problems", "texts")
# For each kind of record that has a table: its columns, of which the record's name is the first two.
_TYPED = {
    "notes": (NOTE, dict.fromkeys(("site", "player", "note", "colour"), "VARCHAR")),
    "tags": (TAG, {"hand_key": "BIGINT", "tag": "VARCHAR"}),
    "aliases": (ALIAS, dict.fromkeys(("site", "player", "alias"), "VARCHAR")),
}


class Snapshot:
    """`confined` connections can read the database's files and nothing else on the computer.

    The views show all live batches, unless others are given; sessions then have no numbers.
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
        self._typed: Records | None = None
        spill = Path(tempfile.gettempdir()) / f"tracker-{uuid.uuid4().hex}"
        self.connection = db_ = duckdb.connect(
            config={**(definitions.OFFLINE if confined else {}), "temp_directory": str(spill)}
        )
        db_.execute(
            "SET GLOBAL TimeZone = 'UTC'; SET GLOBAL parquet_metadata_cache = true; CREATE SCHEMA stored"
        )
        db_.execute("SET enable_progress_bar = false")
        self._verifier, self._shown = integrity.Verifier(folder), dict[str, list[integrity.File]]()
        self._read_catalog()
        self._make_table("session_numbers", sessions.COLUMNS, [])
        thresholds = asdict(settings.profiles) | {"session_gap": settings.session_gap}
        kinds = {name: "BIGINT" if isinstance(value, int) else "DOUBLE" for name, value in thresholds.items()}
        self._make_table("thresholds", kinds, [tuple(thresholds.values())])
        own = [Stat(name, **fields) for name, fields in self.records("stat").items()]
        self.stats = definitions.stats() | {stat.name: stat for stat in own}
        self.conditions: dict[tuple[str, str], tuple[str, dict[str, Any]]] = {}  # filters that have been read
        self.choices: dict[str, list[str]] = {}  # and what the form offers for each
        self.show(self.batches if batches is None else batches)
        for name in _VIEWS:
            text = definitions.sql(f"views/{name}")
            if name == "player_hands":
                text = self._with_own_stats(text, own)
            # Binding every view would be a third of a quick command's time.
            view = f"CREATE VIEW {name} WITH (DEFER_BINDING = true) AS\n{text}"
            db_.execute(text if "CREATE MACRO" in text else view)
        if batches is None:
            numbers = sessions.numbers(
                db_, folder, self.batches, settings.session_gap, self._typed or Records()
            )
            self._make_table("session_numbers", sessions.COLUMNS, numbers)
        if confined:
            db_.execute(
                "SET allowed_directories = $1", [[str(folder / "data"), glob.escape(str(folder / "data"))]]
            )
            db_.execute("SET enable_external_access = false")

    def _make_table(self, name: str, columns: dict[str, str], rows: Sequence[tuple[object, ...]]) -> None:
        """Through JSON, which is quick without Arrow."""
        listed = json.dumps([dict(zip(columns, row, strict=True)) for row in rows])
        read = f"unnest(from_json($1, '{json.dumps([columns])}'), recursive := true)"
        self.connection.execute(
            f"CREATE OR REPLACE TABLE {name} AS SELECT {read}",
            [listed],
        )

    def _with_own_stats(self, player_hands: str, own: list[Stat]) -> str:
        """One that a later release's columns have broken is left out, and breaks nothing else."""
        for stat in own:
            try:
                self.connection.sql(definitions.with_stats(f"({player_hands}\n)", [stat]))
            except duckdb.Error:
                del self.stats[stat.name]
        self.stats |= definitions.stats()
        self.connection.execute(f"CREATE MACRO stat_columns() AS {list(self.stats)}")
        sound = [stat for stat in own if self.stats.get(stat.name) is stat]
        return definitions.with_stats(f"({player_hands}\n)", sound) if sound else player_hands

    def records(self, kind: str) -> dict[str, Any]:
        """What the user has saved of one kind, by name."""
        return self._typed.by_name(kind) if self._typed else {}

    def text_rows(self, keys: Sequence[int]) -> list["TextRow"]:
        """The stored text of these hands. Their times tell which batches to open."""
        import numpy as np

        from tracker.store.contents import Contents

        query = "SELECT epoch(played_at) FROM stored.hands WHERE hand_key IN (SELECT unnest($1::BIGINT[]))"
        times = [at for (at,) in self.cursor().execute(query, [list(keys)]).fetchall()]
        near = [
            b
            for b in self.batches
            if any(at is None or (b.first_at or 0) <= at <= (b.last_at or 0) for at in times)
        ]
        return Contents(self.folder, near).rows(np.array(keys, np.int64))

    def _read_catalog(self) -> None:
        with catalog.connect(self.folder) as db:
            lease = Lease(self.folder, catalog.generation(db))
        self.close = weakref.finalize(self, lease.release)
        # Read again: a writer may have swept between the first look and the lease.
        with catalog.connect(self.folder) as db:
            self.generation = catalog.generation(db)
            live = catalog.live_batches(db)
            self.batches, self.bins = ([b for b in live if table in b.files] for table in ("texts", "bin"))
            found = typed.load(db, self.folder)
        for table, (kind, columns) in _TYPED.items():
            if self._typed is None or found.live(kind) != self._typed.live(kind):
                rows = [
                    (*json.loads(name), *(value if kind == NOTE else [value]))[: len(columns)]
                    for name, value in found.by_name(kind).items()
                ]
                self._make_table(table, columns, rows)
        self._typed = found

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
        cursor = self.connection.cursor()
        cursor.execute("SET enable_progress_bar = false")
        return cursor

    def show(self, batches: Sequence[Batch], tables: Iterable[str] = _STORED) -> None:
        """Point the views of these stored tables at these batches."""
        db = self.connection
        self.results: dict[str, Any] = {}  # what selections remember of these batches
        shown = {
            table: [integrity.file_of(self.folder, b, table) for b in batches if table in b.files]
            for table in tables
        }
        self._verifier.verify([file for files in shown.values() for file in files], spot_check=True)
        self._shown = self._shown | shown
        db.execute("USE stored")
        for table, files in shown.items():
            paths = [glob.escape(file.path) for file in files]
            if paths:
                try:
                    db.read_parquet(paths, hive_partitioning=False).create_view(table)
                except duckdb.Error as error:
                    raise TrackerError(
                        f"{error}\nRun `tracker check --repair` to mend the database."
                    ) from None
            else:
                db.execute(f"CREATE OR REPLACE VIEW {table} AS {_nothing(table)}")
        db.execute("USE main")


def _nothing(table: str) -> str:
    """A query with a stored table's columns, and no rows."""
    if table in COLUMNS:
        columns = ", ".join(f'NULL::{SQL_TYPES[kind]} AS "{name}"' for name, kind in COLUMNS[table].items())
    else:
        from tracker.store import facts

        columns = ", ".join(f'NULL::{kind} AS "{name}"' for name, kind in facts.column_types()[table].items())
    return f"SELECT {columns} WHERE false"
