"""An import on a thread, so that a page can show its progress."""

import threading
from pathlib import Path

from tracker.errors import BusyError, TrackerError
from tracker.importing.importer import ImportSummary, existing
from tracker.keeper import Keeper


class ImportJob:
    def __init__(self, keeper: Keeper) -> None:
        self._keeper = keeper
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
            self.summary = self._keeper.import_paths(*paths, progress=progress)
        except TrackerError as error:
            self.error = str(error)
