"""An import, a rebuild or an upgrade on a thread, so that a page can show its progress."""

import shutil
import threading
from collections.abc import Callable
from pathlib import Path

from tracker.database import Database
from tracker.errors import BusyError, TrackerError
from tracker.importing.intake import ImportSummary
from tracker.notices import Progress
from tracker.web.mistakes import plainly

UPGRADING = "Upgrading the database"


class ImportJob:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._thread: threading.Thread | None = None
        self.label, self.share, self.error = "", 0.0, ""
        self.summary: ImportSummary | None = None
        self.stored = 0  # hands and summaries, when it ended

    @property
    def running(self) -> bool:
        return bool(self._thread and self._thread.is_alive())

    @property
    def holds_pages(self) -> bool:
        return self.running and self.label == UPGRADING

    def start(self, label: str, work: Callable[[Progress], ImportSummary | None]) -> None:
        if self.running:
            raise BusyError(f"{self.label} is still under way. Wait for it to finish.")
        self.label, self.share, self.summary, self.error = label, 0, None, ""
        self._thread = threading.Thread(target=self._run, args=[work], name="import", daemon=True)
        self._thread.start()

    def import_paths(self, paths: list[Path], *, temporary: bool = False) -> None:
        def work(progress: Progress) -> ImportSummary:
            try:
                return self._db.import_paths(*paths, progress=progress)
            finally:
                for path in paths if temporary else ():
                    shutil.rmtree(path, ignore_errors=True)

        self.start("Importing", work)

    def rebuild(self) -> None:
        self.start("Reading your stored hands again", lambda progress: self._db.rebuild(progress=progress))

    def _run(self, work: Callable[[Progress], ImportSummary | None]) -> None:
        def progress(done: int, total: int) -> None:
            self.share = done / max(total, 1)

        try:
            self.summary = work(progress)
            self.stored = self._db.pages.hand_count()
        except (TrackerError, OSError) as error:
            self.error = plainly(error)
