"""One running app for a database: a second launch finds the first."""

import contextlib
import html
import os
import re
import secrets
import time
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from parsers.game.keys import digest
from tracker.errors import TrackerError

_STARTING_SECONDS = 60


def _folder() -> Path:
    """For its owner alone, as it holds the app's key. On Windows the user's own folders already are."""
    folder = user_cache_path("hand-history-tracker", appauthor=False, ensure_exists=True)
    folder.chmod(0o700)
    return folder


class Instance:
    """Whoever holds the lock writes their address beside it. The system lets go of it if they die."""

    def __init__(self, database: Path) -> None:
        self._address = _folder() / f"app-{digest(os.fsencode(database)):x}"
        self.lock = FileLock(self._address.with_suffix(".lock"))

    def _is_first(self) -> bool:
        with contextlib.suppress(Timeout):
            if not self.lock.is_locked:
                self.lock.acquire(timeout=0)
                _write_private(self._address, "")
        return self.lock.is_locked

    def other(self) -> str | None:
        """The address of the app that is running, once it has one."""
        deadline = time.monotonic() + _STARTING_SECONDS
        while not self._is_first():
            with contextlib.suppress(OSError):
                if (address := self._address.read_text("ascii")).endswith("\n"):
                    return address.strip()
            if time.monotonic() > deadline:
                raise TrackerError(
                    "The app is starting, but has not answered for a minute. Try again shortly."
                )
            time.sleep(0.1)
        return None

    def announce(self, address: str) -> None:
        if self._is_first():
            _write_private(self._address, f"{address}\n")

    def cookie(self) -> str:
        """What a browser that was once let in shows from then on."""
        path = self._address.with_suffix(".cookie")
        with contextlib.suppress(FileNotFoundError):
            if re.fullmatch(rb"[0-9a-f]{48}", found := path.read_bytes()):
                return found.decode()
        _write_private(path, made := secrets.token_hex(24))
        return made


def _write_private(path: Path, text: str) -> None:
    path.touch()
    path.chmod(0o600)
    path.write_text(text, "ascii")


@contextlib.contextmanager
def instance(database: Path) -> Iterator[Instance]:
    found = Instance(database)
    try:
        yield found
    finally:
        found.lock.release()


def failure_page(message: str) -> Path:
    path = _folder() / "failure.html"
    path.write_text(
        f"<meta charset=utf-8><h1>The tracker could not start</h1><p>{html.escape(message)}", "utf-8"
    )
    return path
