"""Back a database up, without ever destroying an earlier backup or another file."""

import time
import uuid
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

from tracker import config_file, settings
from tracker.errors import DamageError, TrackerError, UsageError
from tracker.store import batches, catalog, disk, sweeping, typed
from tracker.store.leases import Lease
from tracker.upkeep import archives, checking


def back_up(folder: Path, target: Path) -> dict[str, Any]:
    """It takes no writer's turn: a reader's lease keeps one whole state on the disk meanwhile."""
    real = target.resolve()
    if real.exists() and not (real.is_file() and (archives.is_backup(real) or not real.stat().st_size)):
        raise UsageError(f"{target} is already there, and is no backup. Name a new file.")
    if real.is_relative_to(folder) and (real.suffix != ".zip" or folder / catalog.INCOMING in real.parents):
        raise UsageError(f"{target} is among the database's own files. Name a file in another folder.")
    checking.verify_catalog(folder)
    if sweeping.unexplained(folder):
        raise DamageError("The database has files that its catalog does not list; a backup would miss them.")
    try:
        settings.parse(config := config_file.read(folder))
    except UsageError as error:
        raise TrackerError(
            f"{folder / config_file.FILE_NAME}: {error} Correct it first: a backup of it could not be restored."
        ) from None
    unfinished = real.with_name(f"{real.name}.{uuid.uuid4().hex[:8]}.part")
    real.parent.mkdir(parents=True, exist_ok=True)
    try:
        archives.write(unfinished, _members(folder, config))
        lacking = archives.only_in(real, unfinished) if archives.is_backup(real) else None
        kept = _keep_beside(real) if lacking else None
        disk.move(unfinished, real)
        disk.flush_folder(real.parent)
    finally:
        unfinished.unlink(missing_ok=True)
    return {
        "file": str(target),
        "bytes": real.stat().st_size,
        "kept": kept and str(kept),
        "kept_for": lacking,
    }


def _keep_beside(path: Path) -> Path:
    day = time.strftime("%Y-%m-%d", time.localtime(path.stat().st_mtime))
    stem = f"{path.stem}-{day}"
    names = (path.with_stem(f"{stem}-{n}" if n > 1 else stem) for n in count(1))
    disk.move(path, kept := next(name for name in names if not name.exists()))
    return kept


def _members(folder: Path, config: bytes) -> Iterator[tuple[str, bytes]]:
    """In the database's own format, so that the release which wrote it can restore it."""
    with catalog.connect(folder) as db:
        lease = Lease(folder, catalog.generation(db))
    try:
        with catalog.connect(folder) as db:
            live, data = catalog.live_batches(db), db.serialize()
            spare = typed.encoded(typed.load(db, folder)) if typed.is_behind(db, folder) else None
        with catalog.in_memory(data) as copy:
            copy.execute("DELETE FROM batches WHERE retired NOT NULL")
            catalog.reseal(copy)
            yield catalog.FILE_NAME, copy.serialize()
        if spare:
            yield typed.SPARE, spare
        if config:
            yield config_file.FILE_NAME, config
        for batch in live:
            for table in batch.files:
                yield batch.path(Path(), table).as_posix(), batches.verified(folder, batch, table)
    finally:
        lease.release()
