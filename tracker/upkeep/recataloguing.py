"""Put a new catalog in place of one that cannot be trusted, with all that can be saved of what the user typed."""

import contextlib
import shutil
import sqlite3
import time
from pathlib import Path
from typing import Any

from tracker.store import catalog, disk, typed

DAMAGED = "damaged"  # the folder where what a repair replaces is kept


def set_aside(folder: Path, path: Path) -> None:
    if path.exists():
        target = folder / DAMAGED / f"{time.strftime('%Y%m%d-%H%M%S')}-{path.parent.name}-{path.name}"
        target.parent.mkdir(exist_ok=True)
        shutil.copyfile(path, target)


def install(folder: Path, data: bytes) -> None:
    """A journal that the old catalog left must not be played back into the new one."""
    (folder / f"{catalog.FILE_NAME}-journal").unlink(missing_ok=True)
    disk.replace(folder / catalog.FILE_NAME, data)


def _readable(path: Path, tables: dict[str, int]) -> typed.Rows:
    """The rows of those tables that can still be read, given how many columns each has."""
    found: dict[str, list[list[Any]]] = {}
    for table, columns in tables.items() if path.exists() else ():
        with contextlib.suppress(sqlite3.Error, ValueError), contextlib.closing(sqlite3.connect(path)) as old:
            rows = [list(row) for row in old.execute(f"SELECT * FROM {table}")]
            found[table] = [row for row in rows if len(row) == columns and bytes not in map(type, row)]
    return found


def recatalogue(folder: Path) -> list[str]:
    """The new catalog lists no files yet. Gives what is gone, in words."""
    path, gone = folder / catalog.FILE_NAME, []
    with contextlib.closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        catalog.create(db)
        columns = {
            table: len(db.execute(f"SELECT * FROM {table}").description)
            for table in (*typed.TABLES, "folders")
        }
        saved, spare = _readable(path, columns), typed.spare(folder)
        typed.put(db, spare[0] if spare else 0, saved | (spare[1] if spare else {}))
        if not spare and "notes" not in saved:
            gone.append("any notes, tags and aliases, since neither the catalog nor a spare copy had them")
        catalog.advance(db)
        set_aside(folder, path)
        install(folder, db.serialize())
    return [*gone, "the HUD's seats and panel positions"]
