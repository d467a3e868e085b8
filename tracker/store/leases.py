"""Readers hold a lock file named for the generation they see, so that their files are not swept away."""

import contextlib
import uuid
from pathlib import Path

from filelock import FileLock, Timeout


class Lease:
    """The system releases the lock if the process dies."""

    def __init__(self, folder: Path, generation: int) -> None:
        self._path = folder / "readers" / f"{generation}-{uuid.uuid4().hex}.lock"
        self._lock = FileLock(self._path, thread_local=False)
        # A folder that we cannot write to has no writer either; one that is not there has no files.
        with contextlib.suppress(OSError):
            self._path.parent.mkdir(exist_ok=True)
            self._lock.acquire(timeout=5)

    def release(self) -> None:
        self._lock.release()
        with contextlib.suppress(OSError):
            self._path.unlink()


def oldest_generation(folder: Path) -> int | None:
    """The oldest that a living reader still sees. Dead readers' files are removed."""
    held = []
    for path in folder.glob("readers/*-*.lock"):
        try:
            with FileLock(path, timeout=0):
                pass
            path.unlink(missing_ok=True)
        except (Timeout, OSError):
            held.append(int(path.name.partition("-")[0]))
    return min(held, default=None)
