"""An older database in a folder that cannot be written is read through an upgraded copy."""

import os
import shutil
import uuid
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from tracker import definitions, notices, settings
from tracker.store import catalog, sweeping


def is_read_only(folder: Path) -> bool:
    try:  # asking the system is not enough on Windows
        (probe := folder / f"probe-{uuid.uuid4().hex}").mkdir()
        probe.rmdir()
    except OSError:
        return True
    return not os.access(folder / catalog.FILE_NAME, os.W_OK)


def upgraded_copy(folder: Path, upgrade: Callable[[Path], None]) -> Path:
    """It is made once for each state of the original, and refuses every change: they would be lost with it."""
    small = sorted(p for suffix in ("sqlite", "spare", "toml") for p in folder.glob(f"*.{suffix}"))
    reader = f"{definitions.derivation()} {settings.load(folder).zone_name}"
    state = sha256(b"".join([reader.encode(), *map(Path.read_bytes, small)]))
    home = user_cache_path("hand-history-tracker", appauthor=False) / "read-only"
    home /= sha256(os.fsencode(folder)).hexdigest()[:12]
    copy = home / state.hexdigest()[:12]
    catalog.make_folder(home)
    try:
        with FileLock(home / "copying.lock"):
            if not (copy / catalog.READ_ONLY).exists():
                notices.say(f"{folder} cannot be written, so it is read through a copy in {home}.")
                for stale in filter(Path.is_dir, list(home.iterdir())):
                    shutil.rmtree(stale, ignore_errors=True)
                for path in (*small, *sweeping.data_files(folder)):
                    (target := copy / path.relative_to(folder)).parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(path, target)
                upgrade(copy)
                (copy / catalog.READ_ONLY).write_bytes(os.fsencode(folder))
    except OSError as error:
        raise catalog.unwritable(copy, error) from error
    return copy
