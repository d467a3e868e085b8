"""Put a new catalog in place of one that cannot be trusted, with all that can be saved of what the user typed."""

import contextlib
import shutil
import sqlite3
import time
from pathlib import Path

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


def known_folders(folder: Path) -> list[tuple[str]]:
    """Those that can still be read of a catalog that may be damaged."""
    path = folder / catalog.FILE_NAME
    with contextlib.suppress(OSError, sqlite3.Error, ValueError), catalog.in_memory(path.read_bytes()) as old:
        return old.execute("SELECT path FROM folders WHERE typeof(path) = 'text'").fetchall()
    return []


def recatalogue(folder: Path) -> list[str]:
    """The new catalog lists no files yet. Gives what is gone, in words."""
    path, gone = folder / catalog.FILE_NAME, []
    with contextlib.closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        catalog.create(db)
        db.executemany("REPLACE INTO folders VALUES (?)", known_folders(folder))
        spare = typed.in_file(folder / typed.SPARE)
        # Before format 3 the catalog's own had no checksum, so there a spare copy is trusted alone.
        if (saved := typed.in_file(path, sealed_only=spare is not None)) is not None:
            db.execute("UPDATE typed SET data = ?", [typed.encoded(saved)])
        elif spare is None:
            gone.append("any notes, tags and entries, since neither the catalog nor a spare copy had them")
            set_aside(folder, folder / typed.SPARE)
        catalog.advance(db)
        set_aside(folder, path)
        install(folder, db.serialize())
    return [*gone, "the HUD's seats and panel positions"]
