"""The SQLite catalog: which batches are live, how far each file was read, and what the user typed."""

import contextlib
import json
import sqlite3
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from tracker.errors import BusyError, TrackerError

FORMAT_VERSION = 1
FILE_NAME = "catalog.sqlite"
# A step from each older format version to the next. Each runs inside the upgrade's transaction.
MIGRATIONS: dict[int, Callable[[sqlite3.Connection, Path], None]] = {}

_TABLES = (
    "state (generation INTEGER NOT NULL)",
    # A batch is live until the generation in `retired`; its files stay while a reader may need them.
    """batches (name TEXT PRIMARY KEY, rows INTEGER NOT NULL, first_at INTEGER, last_at INTEGER,
        files TEXT NOT NULL, retired INTEGER)""",
    """sources (path TEXT PRIMARY KEY, size INTEGER, modified_ns INTEGER, format TEXT, resume_at INTEGER,
        resume_line INTEGER, fingerprint INTEGER, tail_key INTEGER, tail_digest INTEGER, last_hand INTEGER,
        last_played_at INTEGER) WITHOUT ROWID""",
    "folders (path TEXT PRIMARY KEY)",
    "deleted (hand_key INTEGER PRIMARY KEY)",
    "notes (site TEXT, player TEXT, note TEXT, colour TEXT, PRIMARY KEY (site, player))",
    "tags (hand_key INTEGER, tag TEXT, PRIMARY KEY (hand_key, tag))",
    "aliases (site TEXT, player TEXT, alias TEXT, PRIMARY KEY (site, player))",
    "memory (key TEXT PRIMARY KEY, value TEXT)",  # what the HUD remembers, as JSON
)


class Batch(NamedTuple):
    """The files written together for some hands: one for each table that has rows."""

    name: str
    rows: int  # of texts
    first_at: int | None
    last_at: int | None
    files: dict[str, str]  # a checksum by table

    def path(self, folder: Path, table: str) -> Path:
        return folder / "data" / table / f"{self.name}.parquet"


class Source(NamedTuple):
    """How far a file has been read. Its last hand may have been unfinished, so reading resumes there."""

    path: str
    size: int
    modified_ns: int
    format: str | None = None
    resume_at: int = 0
    resume_line: int = 1
    fingerprint: int = 0  # of the bytes already read, to tell an append from a rewrite
    tail_key: int | None = None
    tail_digest: int | None = None  # None while an unfinished hand is being waited for
    last_hand: int | None = None
    last_played_at: int | None = None


@contextlib.contextmanager
def connect(folder: Path, *, write: bool = False) -> Iterator[sqlite3.Connection]:
    """One transaction. Reading a database that does not exist yet sees an empty one, and makes none."""
    path = folder / FILE_NAME
    if folder.exists() and not folder.is_dir():
        raise TrackerError(f"{folder} is a file, but a database is a folder. Choose another with --db.")
    if not path.exists() and any(folder.glob("data/*/*.parquet")):
        raise TrackerError(
            f"{path} is missing, though there are hands beside it. Restore it from a backup, "
            "or import into a new folder; nothing here was changed."
        )
    if write:
        folder.mkdir(parents=True, exist_ok=True)
    try:
        target = path if write or path.exists() else ":memory:"
        with contextlib.closing(sqlite3.connect(target, timeout=30, isolation_level=None)) as db:
            _bring_up_to_date(db, folder)
            db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield db
            db.execute("COMMIT")
    except sqlite3.Error as error:
        raise _explained(error, path) from error


def _explained(error: sqlite3.Error, path: Path) -> TrackerError:
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith("SQLITE_BUSY"):
        return BusyError(f"Another program is holding {path}. Wait for it, then try again.")
    if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
        return TrackerError(
            f"{path} is damaged ({error}). Restore it from a backup, or import into a new folder."
        )
    advice = (
        "Free some space"
        if name.startswith("SQLITE_FULL")
        else "Check free space and the folder's permissions"
    )
    return TrackerError(f"{path} could not be used: {error}. {advice}, then try again; nothing was lost.")


def _bring_up_to_date(db: sqlite3.Connection, folder: Path) -> None:
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version > FORMAT_VERSION:
        raise TrackerError(
            f"{folder} has format version {version}, from a newer hand-history-tracker; this one reads up to "
            f"version {FORMAT_VERSION}. Upgrade the program. The database was not touched."
        )
    if version == FORMAT_VERSION:
        return
    db.execute("BEGIN IMMEDIATE")
    (version,) = db.execute("PRAGMA user_version").fetchone()  # another process may have been quicker
    if version == 0:
        for table in _TABLES:
            db.execute(f"CREATE TABLE {table}")
        db.execute("CREATE INDEX recent_sources ON sources (modified_ns)")
        db.execute("INSERT INTO state VALUES (0)")
    for step in range(version or FORMAT_VERSION, FORMAT_VERSION):
        MIGRATIONS[step](db, folder)
    db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
    db.execute("COMMIT")


def generation(db: sqlite3.Connection) -> int:
    """A number that rises with every change."""
    return int(db.execute("SELECT generation FROM state").fetchone()[0])


def advance(db: sqlite3.Connection) -> int:
    db.execute("UPDATE state SET generation = generation + 1")
    return generation(db)


def live_batches(db: sqlite3.Connection) -> list[Batch]:
    rows = db.execute(
        "SELECT name, rows, first_at, last_at, files FROM batches WHERE retired IS NULL ORDER BY rowid"
    )
    return [Batch(name, count, first, last, json.loads(files)) for name, count, first, last, files in rows]


def recently_written(db: sqlite3.Connection, since_ns: int, most: int) -> list[Source]:
    """Files with hands that have changed since then, the latest first."""
    query = (
        "SELECT * FROM sources WHERE modified_ns >= ? AND last_hand NOT NULL "
        "ORDER BY modified_ns DESC LIMIT ?"
    )
    return [Source(*row) for row in db.execute(query, (since_ns, most))]


def sources(db: sqlite3.Connection, paths: list[str]) -> dict[str, Source]:
    rows = db.execute(
        "SELECT * FROM sources WHERE path IN (SELECT value FROM json_each(?))", [json.dumps(paths)]
    )
    return {row[0]: Source(*row) for row in rows}
