"""Make a database what a backup holds, and keep whatever that replaces."""

import contextlib
import json
import tempfile
import time
import tomllib
import uuid
from pathlib import Path
from typing import Any

import tomli_w

from tracker import config_file, notices, settings
from tracker.errors import DamageError, TrackerError, UsageError
from tracker.store import catalog, commits, disk, sweeping, typed
from tracker.store.catalog import INCOMING
from tracker.store.records import SESSION, Records
from tracker.upkeep import archives, checking, recataloguing

REPLACED = "replaced-"  # starts the name of a folder with what a restore replaced


def restore(folder: Path, source: Path, *, replace: bool) -> Path | None:
    """The writer's lock must be held. Gives the folder where what was replaced is kept."""
    with contextlib.suppress(DamageError):
        commits.recover(folder)
    (folder / INCOMING).mkdir(exist_ok=True)
    # In `incoming`, so that the next writer removes what a kill leaves.
    with tempfile.TemporaryDirectory(dir=folder / INCOMING) as name:
        new, old = Path(name, "new"), Path(name, "old")
        for member, data in archives.verified(source):
            disk.write_new(new / member, data)
        with catalog.connect(new) as db:
            restored = typed.load(db, new)
        (new / typed.SPARE).unlink(missing_ok=True)
        if faults := checking.check_files(new)[1]:
            raise TrackerError(f"{source} is damaged ({faults[0].problem}). Nothing was changed.")
        if (occupied := _holds_something(folder, new)) and not replace:
            raise UsageError(
                f"{folder} already holds a database. Restore into a new folder with --db, or add --replace, "
                "which keeps a copy of what is there now."
            )
        kept = _keep_a_copy(folder, old) if occupied or config_file.read(folder) else None
        records = _present_records(folder)
        records.go_back_to(restored)
        _prepare_catalog(new, folder)
        _restore_settings(folder, new)
        for path in sweeping.data_files(new):
            disk.move(path, folder / path.relative_to(new))
        for leftover in filter(Path.is_file, list(folder.glob(f"{INCOMING}/*"))):
            leftover.unlink()
        recataloguing.install(folder, (new / catalog.FILE_NAME).read_bytes())
        disk.replace(folder / typed.SPARE, typed.encoded(records))
    typed.catch_up(folder)
    sweeping.sweep(folder)
    return kept


def put_aside(folder: Path) -> list[Path]:
    """The folders of what restores and repairs have replaced."""
    return sorted([*folder.glob(f"{REPLACED}*"), *folder.glob(recataloguing.DAMAGED)])


def _holds_something(folder: Path, backup: Path) -> bool:
    """A restore that was cut short leaves only files that the backup has too."""
    if any(not (backup / path.relative_to(folder)).exists() for path in sweeping.data_files(folder)):
        return True
    if any(each.value and each.kind != SESSION for each in _present_records(folder).values()):
        return True
    with contextlib.suppress(DamageError), catalog.connect(folder) as db:
        return bool(catalog.live_batches(db))
    return (folder / catalog.FILE_NAME).exists()


def _present_records(folder: Path) -> Records:
    with contextlib.suppress(DamageError), catalog.connect(folder) as db:
        return typed.load(db, folder)
    return Records(typed.in_file(folder / typed.SPARE) or {})


def _keep_a_copy(folder: Path, scratch: Path) -> Path:
    small = [
        folder / name for name in (catalog.FILE_NAME, config_file.FILE_NAME, config_file.SPARE, typed.SPARE)
    ]
    for path in filter(Path.exists, (*sweeping.data_files(folder), *small, *typed.conflicted_copies(folder))):
        disk.write_new(scratch / path.relative_to(folder), path.read_bytes())
    disk.move(scratch, kept := folder / f"{REPLACED}{time.strftime('%Y%m%d')}-{uuid.uuid4().hex[:8]}")
    return kept


def _prepare_catalog(new: Path, folder: Path) -> None:
    files: dict[str, dict[str, str]] = {}
    for path in sweeping.data_files(folder):
        files.setdefault(path.stem, {})[path.parent.name] = ""
    with catalog.connect(new, write=True) as db:
        now = catalog.advance(db)
        # The present files are listed as retired, so that they go once their readers have.
        rows = [(name, json.dumps(tables), now) for name, tables in files.items()]
        db.executemany("INSERT OR IGNORE INTO batches (name, rows, files, retired) VALUES (?, 0, ?, ?)", rows)
        catalog.reseal(db)
        # So that every known folder is read again.
        db.executemany("REPLACE INTO folders VALUES (?)", recataloguing.known_folders(folder))
        db.execute("DELETE FROM sources")


def _restore_settings(folder: Path, new: Path) -> None:
    """The backup's hold. Those that it does not have stay, and so do the folders that are being watched."""
    data = config_file.read(new)
    try:
        settings.parse(data)
    except UsageError:
        notices.say("The backup's settings cannot be read, so the present ones stay.")
        recataloguing.set_aside(folder, new / config_file.FILE_NAME)
        return
    with config_file.editing(folder):
        present = config_file.read(folder)
        with contextlib.suppress(ValueError):  # the present ones are damaged, or the two do not fit together
            if settings.parse(present) != settings.Settings():
                ours, theirs = (tomllib.loads(each.decode("utf-8-sig")) for each in (present, data))
                if watched := [
                    path for each in (data, present) for path in settings.parse(each).watch_folders
                ]:
                    theirs["watch_folders"] = list(dict.fromkeys(watched))
                settings.parse(both := tomli_w.dumps(_overlaid(ours, theirs)).encode())
                data = both
        if data or present:
            config_file.write(folder, data)


def _overlaid(under: Any, over: Any) -> Any:
    if not (isinstance(under, dict) and isinstance(over, dict)):
        return over
    return under | {key: _overlaid(under.get(key), value) for key, value in over.items()}
