"""An import on a thread, so that a page can show its progress."""

import threading
from pathlib import Path

from tracker.api.writing import WritableDatabase
from tracker.errors import BusyError, TrackerError
from tracker.importing.importer import existing
from tracker.importing.intake import ImportSummary


class ImportJob:
    def __init__(self, db: WritableDatabase) -> None:
        self._db = db
        self._thread: threading.Thread | None = None
        self.share = 0.0
        self.summary: ImportSummary | None = None
        self.error = ""

    @property
    def running(self) -> bool:
        return bool(self._thread and self._thread.is_alive())

    def start(self, paths: list[str]) -> None:
        if self.running:
            raise BusyError("An import is already running. Wait for it to finish.")
        found = existing(paths)
        self.share, self.summary, self.error = 0, None, ""
        self._thread = threading.Thread(target=self._run, args=[found], name="import", daemon=True)
        self._thread.start()

    def _run(self, paths: list[Path]) -> None:
        def progress(done: int, total: int) -> None:
            self.share = done / max(total, 1)

        try:
            self.summary = self._db.import_paths(*paths, progress=progress)
        except TrackerError as error:
            self.error = str(error)
