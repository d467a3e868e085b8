"""Readers hold a lock file named for the generation they see, so that their files are not swept away."""

import contextlib
import uuid
from pathlib import Path

from filelock import FileLock, Timeout

_TRIES = 20


class Lease:
    """The system releases the lock if the process dies."""

    def __init__(self, folder: Path, generation: int) -> None:
        for _ in range(_TRIES):
            self._path = folder / "readers" / f"{generation}-{uuid.uuid4().hex}.lock"
            self._lock = FileLock(self._path, thread_local=False)
            try:
                self._path.parent.mkdir(exist_ok=True)
                self._lock.acquire(timeout=0)
            except Timeout:
                continue  # a writer took it for a dead reader's, between its being made and locked
            except OSError:
                return  # a folder that we cannot write to has no writer either; one that is not there has no files
            if self._path.exists():
                return
            self._lock.release()

    def release(self) -> None:
        self._lock.release()
        with contextlib.suppress(OSError):
            self._path.unlink()


def oldest_generation(folder: Path) -> int | None:
    """The oldest that a living reader still sees. Dead readers' files are removed."""
    held = []
    for path in folder.glob("readers/[0-9]*-*.lock"):
        try:
            # Removed while it is locked, so that its maker cannot lock it and then lose it. Windows
            # refuses that, and there the lock's release removes the file unless another has it open.
            with FileLock(path, timeout=0), contextlib.suppress(OSError):
                path.unlink()
        except (Timeout, OSError):
            held.append(int(path.name.partition("-")[0]))
    return min(held, default=None)
