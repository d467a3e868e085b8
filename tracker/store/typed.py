"""What the user typed is in the catalog, with a spare copy beside it: no import could bring it back."""

import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tracker.store import catalog, commits, disk

SPARE = "typed.spare"
TABLES = ("notes", "tags", "aliases", "records")

Rows = dict[str, list[list[Any]]]


def rows(db: sqlite3.Connection) -> Rows:
    tables = TABLES if catalog.version(db) > 1 else TABLES[:-1]
    return {
        table: [list(row) for row in db.execute(f"SELECT * FROM {table} ORDER BY 1, 2")] for table in tables
    }


def spare(folder: Path) -> tuple[int, Rows] | None:
    """The number of edits that the spare copy has seen, and its rows; None unless it is sound."""
    found = commits.unsealed(folder / SPARE)
    return (found[0], found[1]) if isinstance(found, list) else None


def newer_spare(db: sqlite3.Connection, folder: Path) -> tuple[int, Rows] | None:
    """The spare copy, if the catalog is behind it or has been damaged."""
    found, edits = spare(folder), catalog.state(db, "edits") if catalog.version(db) > 1 else 0
    is_due = found and (not isinstance(edits, int) or found[0] >= edits)
    return found if found and is_due and found[1] != rows(db) else None


def put(db: sqlite3.Connection, edits: int, tables: Rows) -> None:
    for table, found in tables.items():
        db.execute(f"DELETE FROM {table}")
        for row in found:
            db.execute(f"REPLACE INTO {table} VALUES ({', '.join('?' * len(row))})", row)
    db.execute("UPDATE state SET edits = ?", [edits])


@contextlib.contextmanager
def editing(folder: Path) -> Iterator[sqlite3.Connection]:
    with catalog.connect(folder, write=True) as db:
        if found := newer_spare(db, folder):
            put(db, *found)
        yield db
        # Numbered by the generation, which never repeats, so that the later of two histories always wins.
        db.execute("UPDATE state SET edits = max(edits + 1, ?)", [catalog.advance(db)])
        disk.replace(folder / SPARE, commits.sealed([catalog.state(db, "edits"), rows(db)]))
