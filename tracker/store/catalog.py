"""The SQLite catalog: which batches are live, how far each file was read, and what the user typed."""

import contextlib
import json
import os
import sqlite3
import time
import zlib
from collections.abc import Callable, Iterator
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from tracker import definitions
from tracker.errors import BusyError, DamageError, TrackerError
from tracker.store import disk

FORMAT_VERSION = 3
FILE_NAME = "catalog.sqlite"
FULL_BATCH = 5_000  # rows; smaller batches get merged
INCOMING = "incoming"  # the folder of files that no commit has taken yet
READ_ONLY = "copy-of"  # a file that names the read-only database which this folder stands in for

_FORMAT_1 = (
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
_TYPED_TABLES = ("notes", "tags", "aliases", "records")  # until format 3


def _to_format_2(db: sqlite3.Connection) -> None:
    for statement in (
        "ALTER TABLE state ADD derivation TEXT",
        "ALTER TABLE state ADD seal INTEGER",  # of the list of batches: SQLite itself has no checksums
        "ALTER TABLE state ADD edits INTEGER NOT NULL DEFAULT 0",  # to what the user typed
        "ALTER TABLE batches ADD added INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE batches ADD footer BLOB",  # of its text file, which cannot be read at all without one
        "CREATE TABLE records (kind TEXT, name TEXT, value TEXT, PRIMARY KEY (kind, name))",
        "DROP TABLE deleted",  # the upgrade has put its keys in the bin
    ):
        db.execute(statement)


def _to_format_3(db: sqlite3.Connection) -> None:
    data = typed_data(db)
    for table in _TYPED_TABLES:
        db.execute(f"DROP TABLE {table}")
    db.execute("CREATE TABLE typed (data BLOB)")  # the same bytes as in its spare copy
    db.execute("INSERT INTO typed VALUES (?)", [data])
    db.execute("ALTER TABLE state ADD read_with TEXT")


# A step from each older format to the next. They run in the commit that ends an upgrade.
MIGRATIONS: dict[int, Callable[[sqlite3.Connection], None]] = {1: _to_format_2, 2: _to_format_3}


class Batch(NamedTuple):
    """The files written together for some hands: one for each table that has rows."""

    name: str
    rows: int  # of text
    first_at: int | None
    last_at: int | None
    files: dict[str, str]  # a checksum by table
    staged: bool = False  # not yet committed

    @property
    def is_full(self) -> bool:
        return self.rows >= FULL_BATCH

    @property
    def text_table(self) -> str:
        return "bin" if "bin" in self.files else "texts"

    def may_hold(self, time: datetime | None) -> bool:
        """A hand of this time. Any batch may hold an undated one."""
        return time is None or (self.first_at or 0) <= int(time.timestamp()) <= (self.last_at or 0)

    def path(self, folder: Path, table: str) -> Path:
        if self.staged:
            return folder / INCOMING / f"{self.name}.{table}"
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
    if not path.exists():
        _require_no_hands(folder, "missing")
    if write:
        make_folder(folder)
    try:
        target = path if write or path.exists() else ":memory:"
        with contextlib.closing(sqlite3.connect(target, timeout=30, isolation_level=None)) as db:
            _open(db, folder)
            db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield db
            db.execute("COMMIT")
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise _explained(error, path) from error


@contextlib.contextmanager
def in_memory(data: bytes) -> Iterator[sqlite3.Connection]:
    """A copy of a catalog."""
    with contextlib.closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        db.deserialize(data or b"-")
        yield db


def make_folder(folder: Path) -> None:
    """For its owner alone. One that is already there stays as the user has it."""
    if (folder / READ_ONLY).exists():
        raise TrackerError(
            f"{os.fsdecode((folder / READ_ONLY).read_bytes())} is read-only. "
            "To change it, first copy it to a folder that can be written."
        )
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise unwritable(folder, error) from error


def unwritable(folder: Path, error: OSError) -> TrackerError:
    return TrackerError(
        f"The database {folder} could not be written: {error.strerror or error}. "
        "Free some space or check the folder's permissions, then run this again. "
        "Nothing already stored was lost."
    )


def _require_no_hands(folder: Path, state: str) -> None:
    if any(folder.glob("data/*/*.parquet")):
        raise DamageError(f"{folder / FILE_NAME} is {state}, though there are hands beside it.")


def _explained(error: Exception, path: Path) -> TrackerError:
    name = getattr(error, "sqlite_errorname", None) or ""
    if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return BusyError(f"Another program is holding {path}. Wait for it, then try again.")
    if not name.startswith(
        ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_READONLY", "SQLITE_PERM")
    ):
        return DamageError(f"{path} is damaged ({error}).")
    advice = "Free some space" if name == "SQLITE_FULL" else "Check free space and the folder's permissions"
    return TrackerError(f"{path} could not be used: {error}. {advice}, then try again; nothing was lost.")


def _open(db: sqlite3.Connection, folder: Path) -> None:
    if (found := version(db)) > FORMAT_VERSION:
        raise TrackerError(
            f"{folder} has format version {found}, from a newer hand-history-tracker; this one reads up to "
            f"version {FORMAT_VERSION}. Upgrade the program. The database was not touched."
        )
    if found <= 0:
        db.execute("BEGIN IMMEDIATE")
        if version(db) <= 0:  # another process may have been quicker
            _require_no_hands(folder, "empty")
            create(db)
        db.execute("COMMIT")


def _create_format_1(db: sqlite3.Connection) -> None:
    for table in _FORMAT_1:
        db.execute(f"CREATE TABLE {table}")
    db.execute("CREATE INDEX recent_sources ON sources (modified_ns)")
    db.execute("INSERT INTO state VALUES (0)")
    db.execute("PRAGMA user_version = 1")


def create(db: sqlite3.Connection) -> None:
    _create_format_1(db)
    migrate(db)
    db.execute("UPDATE state SET derivation = ?, seal = ?", [definitions.derivation(), seal(db)])


def migrate(db: sqlite3.Connection, to: int | None = None) -> None:
    for step in range(version(db), to or FORMAT_VERSION):
        MIGRATIONS[step](db)
        db.execute(f"PRAGMA user_version = {step + 1}")


def layout(db: sqlite3.Connection) -> list[list[str]]:
    return [
        sql.split() for (sql,) in db.execute("SELECT sql FROM sqlite_master WHERE sql NOT NULL ORDER BY name")
    ]


def expected_layout(of_version: int) -> list[list[str]]:
    with contextlib.closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        _create_format_1(db)
        migrate(db, of_version)
        return layout(db)


def version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def state(db: sqlite3.Connection, column: str) -> object:
    row = db.execute(f"SELECT {column} FROM state").fetchone()
    if row is None:
        raise sqlite3.DatabaseError("its state is gone")
    return row[0]


def typed_data(db: sqlite3.Connection) -> bytes:
    """What the user typed, as a spare copy of this format holds it."""
    if version(db) > 2:
        row = db.execute("SELECT CAST(data AS BLOB) FROM typed").fetchone()
        return (row and row[0]) or b""
    tables = _TYPED_TABLES if version(db) == 2 else _TYPED_TABLES[:-1]
    found = {table: db.execute(f"SELECT * FROM {table} ORDER BY 1, 2").fetchall() for table in tables}
    is_sound = not any(bytes in map(type, row) for rows in found.values() for row in rows)
    return disk.sealed([0, found]) if is_sound else b""


def derivation(db: sqlite3.Connection) -> str:
    """How the stored tables were derived; see `definitions.derivation`."""
    return "1" if version(db) == 1 else str(state(db, "derivation"))


def read_with(db: sqlite3.Connection) -> str | None:
    """The settings that the stored hands were read with, as JSON, if that is known."""
    found = state(db, "read_with") if version(db) > 2 else None
    return found if isinstance(found, str) else None


def generation(db: sqlite3.Connection) -> int:
    """A number that rises with every change."""
    found = state(db, "generation")
    if not isinstance(found, int):
        raise sqlite3.DatabaseError("its state is unreadable")
    return found


def advance(db: sqlite3.Connection) -> int:
    """By the clock if that is ahead, so that a catalog put back or made again repeats no number."""
    db.execute("UPDATE state SET generation = max(generation + 1, ?)", [time.time_ns() // 10**6])
    return generation(db)


def seal(db: sqlite3.Connection) -> int:
    rows = db.execute("SELECT name, rows, first_at, last_at, files, retired FROM batches ORDER BY name")
    return zlib.crc32(repr(rows.fetchall()).encode())


def reseal(db: sqlite3.Connection) -> None:
    if version(db) > 1:
        db.execute("UPDATE state SET seal = ?", [seal(db)])


def _batches(db: sqlite3.Connection, which: str) -> list[Batch]:
    if version(db) > 1 and state(db, "seal") != seal(db):
        raise sqlite3.DatabaseError("its list of files has changed since it was written")
    rows = db.execute(
        f"SELECT name, rows, first_at, last_at, files FROM batches WHERE {which} ORDER BY rowid"
    )
    return [Batch(name, count, first, last, json.loads(files)) for name, count, first, last, files in rows]


def live_batches(db: sqlite3.Connection) -> list[Batch]:
    return _batches(db, "retired IS NULL")


def retired_batches(db: sqlite3.Connection, by: int | None = None) -> list[Batch]:
    """All of them, or those retired by that generation."""
    return _batches(db, "retired NOT NULL" if by is None else f"retired <= {by:d}")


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
