"""Solving in the background, and remembering what was solved: the last few in memory, and more on disk."""

import contextlib
import threading
import zipfile
from collections.abc import Callable
from concurrent.futures import Future, wait
from pathlib import Path

import numpy as np

from parsers.game.keys import digest
from tracker import background
from tracker.solver import game
from tracker.solver.game import Game

FOLDER = "solved"
_VERSION = 1  # of how a game is laid out
_IN_MEMORY, _MEGABYTES_ON_DISK, _WORTH_KEEPING_SECONDS = 3, 1_000, 1.0
_jobs: dict[Path, "Job"] = {}
_lock = threading.Lock()


class Job:
    def __init__(self, solving: Game, file: Path, set_up: Callable[[Game], None] | None) -> None:
        self.game, self._file, self._set_up = solving, file, set_up
        self._running: Future[object] | None = None
        self._fresh = True

    @property
    def is_running(self) -> bool:
        return bool(self._running and not self._running.done())

    def start(self, accuracy: float) -> None:
        """A job that was stopped stays so until `stop` is cleared."""
        is_stopped = self.game.stop.is_set() and not self._fresh
        if not self.is_running and not is_stopped and self.game.exploitability > accuracy:
            self._running = background.start(lambda: self._run(accuracy))

    def wait(self, seconds: float | None) -> bool:
        """Whether it has ended."""
        if self._running and wait([self._running], seconds).done:
            self._running.result()
        return not self.is_running

    def _run(self, accuracy: float) -> None:
        game.warm_up()
        if self._fresh:
            if self._set_up:
                self._set_up(self.game)
            self._fresh, self._set_up = False, None  # it may hold another game, and the database's files
            if self._load(accuracy):
                return
        self.game.solve(accuracy)
        if self.game.seconds > _WORTH_KEEPING_SECONDS and self.game.exploitability <= accuracy:
            self._save()

    def _load(self, accuracy: float) -> bool:
        """The archive's checksums find damage, and then it is solved again."""
        with (
            contextlib.suppress(OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile),
            np.load(self._file) as stored,
        ):
            exploitability, seconds = stored["figures"]
            if exploitability <= accuracy:
                self.game.arrays.totals[:] = stored["totals"]
                self.game.exploitability, self.game.seconds = float(exploitability), float(seconds)
                return True
        return False

    def _save(self) -> None:
        with contextlib.suppress(OSError):  # it is only solved again
            self._file.parent.mkdir(exist_ok=True)
            figures = [self.game.exploitability, self.game.seconds]
            np.savez(self._file, totals=self.game.arrays.totals, figures=figures)
            room = _MEGABYTES_ON_DISK * 1e6
            for file in sorted(self._file.parent.glob("*.npz"), key=lambda file: -file.stat().st_mtime):
                if (room := room - file.stat().st_size) < 0:
                    file.unlink()


def of(
    folder: Path, key: object, prepare: Callable[[], Game], set_up: Callable[[Game], None] | None = None
) -> Job:
    """The job whose game `key` describes in full. A new one stops the others, since each uses every core.

    `set_up` is done once, in the background, before any solving.
    """
    file = folder / FOLDER / f"{digest(repr((_VERSION, key)).encode()):x}.npz"
    with _lock:
        if file not in _jobs:
            for other in (each for each in _jobs.values() if each.is_running):
                other.game.stop.set()
            for oldest in list(_jobs)[: 1 - _IN_MEMORY]:
                del _jobs[oldest]
            _jobs[file] = Job(prepare(), file, set_up)
        _jobs[file] = _jobs.pop(file)
        return _jobs[file]
