"""`config.toml` on the disk, with a spare copy of the last one that worked."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from tracker.errors import BusyError
from tracker.store import disk

FILE_NAME, SPARE, SET_ASIDE = "config.toml", "config.spare", "config.damaged"
_HEADING = b"# The tracker's settings. `tracker config` lists them all.\n"
_WAIT_SECONDS = 30


def read(folder: Path) -> bytes:
    """A file that is blank or gone is what a crash or a syncing program leaves, so the spare stands in."""
    data = _bytes(folder / FILE_NAME)
    return data if data.strip(b"\0 \t\r\n") else spare(folder)


def spare(folder: Path) -> bytes:
    return _bytes(folder / SPARE)


def keep_spare(folder: Path, data: bytes) -> None:
    if data != spare(folder):
        with contextlib.suppress(OSError):  # reading needs no write to succeed
            disk.replace(folder / SPARE, data)


def write(folder: Path, data: bytes) -> None:
    data = data if data.startswith(_HEADING) else _HEADING + data  # so that ours is never blank
    disk.replace(folder / FILE_NAME, data)
    keep_spare(folder, data)


def set_aside(folder: Path) -> None:
    disk.replace(folder / SET_ASIDE, read(folder))


@contextlib.contextmanager
def editing(folder: Path) -> Iterator[None]:
    """One at a time, so that each change starts from the one before."""
    from filelock import FileLock, Timeout

    folder.mkdir(0o700, parents=True, exist_ok=True)
    try:
        with FileLock(folder / "config.lock", timeout=_WAIT_SECONDS):
            yield
    except Timeout:
        raise BusyError("Another tracker is still saving the settings. Try again shortly.") from None


def _bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return b""
