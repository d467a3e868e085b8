"""An import, a rebuild or an upgrade on a thread, so that a page can show its progress."""

import shutil
import threading
import time
import weakref
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from tracker.database.whole import Database
from tracker.errors import BusyError
from tracker.importing import failures, rereading
from tracker.importing.intake import ImportSummary
from tracker.notices import Progress
from tracker.store import versions
from tracker.web.plain_errors import plainly

IMPORTING = "Importing"
READING_AGAIN = "Reading your stored hands again"
UPGRADING = "Upgrading the database"
_DOUBLE_CLICK_SECONDS = 2

Work = Callable[[Progress], ImportSummary | None]


class Outcome(NamedTuple):
    label: str
    summary: ImportSummary | None = None
    error: str = ""


class ImportJob:
    def __init__(self, db: Database) -> None:
        self._db, self._lock = db, threading.RLock()
        self._thread: threading.Thread | None = None
        self._asked: object = None
        self._started = 0.0
        self._remove_dropped: Callable[[], object] = lambda: None
        self.label, self.share = "", 0.0
        self.outcome: Outcome | None = None  # until a page has shown it
        self.paths: list[Path] = []  # of the last import
        self.backup: Path | None = None  # one that was given to import, and may be restored instead

    @property
    def running(self) -> bool:
        return bool(self._thread and self._thread.is_alive())

    @property
    def holds_pages(self) -> bool:
        return self.running and self.label != IMPORTING

    @property
    def error(self) -> str:
        """Of a failure that the user has not yet seen."""
        return self.outcome.error if self.outcome else ""

    def take_outcome(self) -> Outcome | None:
        outcome, self.outcome = self.outcome, None
        return outcome

    def start(self, label: str, work: Work, asked: object = None) -> bool:
        """False if this is the second click of two: the same has just been `asked`, or is still under way."""
        with self._lock:
            is_recent = self.outcome and time.monotonic() - self._started < _DOUBLE_CLICK_SECONDS
            if (label, asked) == (self.label, self._asked) and (self.running or is_recent):
                return False
            if self.running:
                raise BusyError(f"{self.label} is still under way. Wait for it to finish, then try again.")
            self.label, self._asked, self._started = label, asked, time.monotonic()
            self.share, self.outcome = 0, None
            self._thread = threading.Thread(target=self._run, args=[work], name="import", daemon=True)
            self._thread.start()
            return True

    def import_paths(self, paths: list[Path], *, restore_deleted: bool = False) -> None:
        def work(progress: Progress) -> ImportSummary:
            self.paths = paths
            return self._db.import_paths(*paths, restore_deleted=restore_deleted, progress=progress)

        self.start(IMPORTING, work, (paths, restore_deleted))

    def import_dropped(self, folder: Path, paths: list[Path]) -> None:
        """The folder is removed afterwards, unless it has deleted hands, which the user may want back."""

        def work(progress: Progress) -> ImportSummary:
            self.hold(folder)
            self.paths = paths
            summary = self._db.import_paths(*paths, progress=progress)
            if not summary.deleted and not self.backup:
                self._remove_dropped()
            return summary

        started = False
        try:
            files = sorted((path.name, path.stat().st_size) for path in paths)
            started = self.start(IMPORTING, work, files)
        finally:
            if not started:
                shutil.rmtree(folder, ignore_errors=True)

    def hold(self, folder: Path) -> None:
        """Keep dropped files until others are dropped, or the app ends."""
        self._remove_dropped()
        self._remove_dropped = weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)

    def rebuild(self) -> None:
        self.start(READING_AGAIN, lambda progress: self._db.rebuild(progress=progress))

    def catch_up(self) -> bool:
        """Whether stored hands must be derived again, for a new release or changed settings. If so, it begins."""
        is_old = versions.needs_upgrade(self._db.path)
        if self.running or not (is_old or rereading.is_due(self._db.path)):  # else the next page does it
            return False
        self.outcome = None
        return self.start(UPGRADING if is_old else READING_AGAIN, self._db.upgrade)

    def _run(self, work: Work) -> None:
        def progress(done: int, total: int) -> None:
            self.share = done / max(total, 1)

        try:
            self.outcome = Outcome(self.label, work(progress))
        except Exception as error:  # noqa: BLE001 (nothing else would tell of it)
            self.outcome = Outcome(self.label, error=plainly(failures.explained(error)))
