"""Hands that another computer stored in a synced folder, whose catalog became a conflicted copy."""

import contextlib
import sqlite3
from pathlib import Path

from tracker.errors import DamageError
from tracker.store import catalog, integrity, sweeping, typed


def has_other_hands(folder: Path) -> bool:
    """Whether a repair would only take such hands in. While files are still arriving, it could do harm."""
    copies = [*folder.glob("catalog?*.sqlite"), *folder.glob(f"{typed.MERGED}/*catalog?*.sqlite")]
    strays = {path.stem for path in sweeping.unexplained(folder)} if copies else set()
    if not strays:
        return False
    theirs: dict[str, catalog.Batch] = {}
    for path in copies:
        with (
            contextlib.suppress(OSError, sqlite3.Error, ValueError),
            catalog.in_memory(path.read_bytes()) as db,
        ):
            theirs |= {
                batch.name: batch for batch in (*catalog.live_batches(db), *catalog.retired_batches(db))
            }
    with catalog.connect(folder) as db:
        ours = catalog.live_batches(db)
    try:
        for batch in (*(theirs[name] for name in strays), *ours):
            for table in batch.files:
                integrity.read(integrity.file_of(folder, batch, table))
    except (KeyError, DamageError):
        return False
    return True
