"""A backup is one zip: the catalog, the live files and the settings, with a checksum for each."""

import contextlib
import json
import re
import shutil
import sqlite3
import tempfile
import time
import uuid
import zipfile
import zlib
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from typing import Any

from tracker import settings
from tracker.errors import DamageError, TrackerError, UsageError
from tracker.store import batches, catalog, commits, disk, sweeping, typed
from tracker.store.catalog import INCOMING
from tracker.store.leases import Lease
from tracker.upkeep import checking, recataloguing

_MANIFEST = "backup.json"
_MEMBER = re.compile(rf"data/[a-z_]+/[0-9a-f-]+\.parquet|{catalog.FILE_NAME}|{settings.FILE_NAME}")
_UNSOUND = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, TypeError, RuntimeError, OSError)


def back_up(folder: Path, target: Path) -> dict[str, Any]:
    """It takes no writer's turn: a reader's lease keeps one whole state on the disk meanwhile."""
    if target.is_dir() or (target.exists() and not is_backup(target)):
        raise UsageError(f"{target} is already there, and is no backup. Name a new file.")
    checking.verify_catalog(folder)
    if sweeping.unexplained(folder):
        raise DamageError("The database has files that its catalog does not list; a backup would miss them.")
    unfinished = target.with_name(f"{target.name}.{uuid.uuid4().hex[:8]}.part")
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        with unfinished.open("xb") as file:
            with zipfile.ZipFile(file, "w") as archive:
                sums = {}
                for name, data in _members(folder):
                    archive.writestr(name, data, zipfile.ZIP_STORED if "/" in name else zipfile.ZIP_DEFLATED)
                    sums[name] = sha256(data).hexdigest()
                archive.writestr(_MANIFEST, json.dumps({"files": sums}))
            disk.flush(file)
        for _ in _verified(unfinished):
            pass
        disk.move(unfinished, target)
    finally:
        unfinished.unlink(missing_ok=True)
    return {"file": str(target), "bytes": target.stat().st_size}


def _members(folder: Path) -> Iterator[tuple[str, bytes]]:
    with catalog.connect(folder) as db:
        lease = Lease(folder, catalog.generation(db))
    try:
        with contextlib.closing(sqlite3.connect(":memory:", isolation_level=None)) as copy:
            with catalog.connect(folder) as db:
                live, records = catalog.live_batches(db), typed.load(db, folder)
                copy.deserialize(db.serialize())
            copy.execute("UPDATE typed SET data = ?", [typed.encoded(records)])
            copy.execute("DELETE FROM batches WHERE retired NOT NULL")
            copy.execute("UPDATE state SET seal = ?", [catalog.seal(copy)])
            yield catalog.FILE_NAME, copy.serialize()
        if (folder / settings.FILE_NAME).exists():
            yield settings.FILE_NAME, (folder / settings.FILE_NAME).read_bytes()
        for batch in live:
            for table in batch.files:
                yield batch.path(Path(), table).as_posix(), batches.verified(folder, batch, table)
    finally:
        lease.release()


def is_backup(path: Path) -> bool:
    with contextlib.suppress(*_UNSOUND), zipfile.ZipFile(path) as archive:
        return _MANIFEST in archive.namelist()
    return False


def _verified(path: Path) -> Iterator[tuple[str, bytes]]:
    try:
        with zipfile.ZipFile(path) as archive:
            sums = json.loads(archive.read(_MANIFEST))["files"]
            for name in {catalog.FILE_NAME, *sums}:
                too_large = archive.getinfo(name).file_size > 1000 * path.stat().st_size
                if (
                    too_large
                    or not _MEMBER.fullmatch(name)
                    or sha256(data := archive.read(name)).hexdigest() != sums[name]
                ):
                    raise ValueError(f"{name} is not as it was written")
                yield name, data
    except _UNSOUND as error:
        raise TrackerError(
            f"{path} is damaged, or is no backup of ours ({error}). Nothing was changed."
        ) from None


def holds_something(folder: Path) -> bool:
    try:
        with catalog.connect(folder) as db:
            return bool(sweeping.data_files(folder)) or any(r.value for r in typed.load(db, folder).values())
    except DamageError:
        return True


def restore(folder: Path, source: Path, *, replace: bool) -> Path | None:
    """The writer's lock must be held. Gives the folder where what was replaced is kept."""
    if (occupied := holds_something(folder)) and not replace:
        raise UsageError(
            f"{folder} already holds a database. Restore into a new folder with --db, or add --replace, "
            "which keeps a copy of what is there now."
        )
    with tempfile.TemporaryDirectory(prefix="restoring-", dir=folder) as name:
        scratch = Path(name)
        for member, data in _verified(source):
            disk.write_new(scratch / member, data)
        if faults := checking.check_files(scratch)[1]:
            raise TrackerError(f"{source} is damaged ({faults[0].problem}). Nothing was changed.")
        kept = _keep_a_copy(folder) if occupied else None
        _prepare_catalog(scratch, sweeping.data_files(folder))
        for path in sweeping.data_files(scratch):
            disk.move(path, folder / path.relative_to(scratch))
        for leftover in (folder / typed.SPARE, *folder.glob(f"{INCOMING}/*")):
            leftover.unlink(missing_ok=True)
        recataloguing.install(folder, (scratch / catalog.FILE_NAME).read_bytes())
        if (scratch / settings.FILE_NAME).exists():
            disk.move(scratch / settings.FILE_NAME, folder / settings.FILE_NAME)
        elif occupied:
            (folder / settings.FILE_NAME).unlink(missing_ok=True)
    typed.catch_up(folder)
    sweeping.sweep(folder)
    return kept


def _keep_a_copy(folder: Path) -> Path:
    with contextlib.suppress(DamageError):
        commits.recover(folder)
    kept = Path(tempfile.mkdtemp(prefix=time.strftime("replaced-%Y%m%d-"), dir=folder))
    for path in (
        *sweeping.data_files(folder),
        *(folder / n for n in (catalog.FILE_NAME, settings.FILE_NAME, typed.SPARE)),
    ):
        if path.exists():
            (target := kept / path.relative_to(folder)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, target)
    return kept


def _prepare_catalog(scratch: Path, present: list[Path]) -> None:
    """List the present files as retired, so that they go once their readers have."""
    files: dict[str, dict[str, str]] = {}
    for path in present:
        files.setdefault(path.stem, {})[path.parent.name] = ""
    with catalog.connect(scratch, write=True) as db:
        now = catalog.advance(db)
        rows = [(name, json.dumps(tables), now) for name, tables in files.items()]
        db.executemany("INSERT OR IGNORE INTO batches (name, rows, files, retired) VALUES (?, 0, ?, ?)", rows)
        db.execute("UPDATE state SET seal = ?", [catalog.seal(db)])
