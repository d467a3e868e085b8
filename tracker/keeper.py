"""The part of the Python API that writes. It is apart so that importing need not load Polars."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from tracker import locations, settings
from tracker.errors import UsageError
from tracker.importing import importer, rebuilding
from tracker.importing.importer import ImportSummary, Progress
from tracker.importing.walking import stored_name
from tracker.settings import Settings
from tracker.store import catalog
from tracker.store.writer import Writer


class Keeper:
    """Writers take turns: one waits up to `wait` seconds for another, and calls `on_wait` when it must."""

    def __init__(self, path: str | Path | None = None) -> None:
        self.path = locations.database_folder(path)
        self.wait: float = 600
        self.on_wait: Callable[[], None] = lambda: None
        with catalog.connect(self.path):  # refuses a newer format at once
            pass

    def _turn(self) -> AbstractContextManager[Writer]:
        return Writer(self.path).locked(self.wait, self.on_wait)

    @property
    def settings(self) -> Settings:
        return settings.load(self.path)

    def configure(self, changes: dict[str, Any]) -> None:
        """Change settings by dotted key; None restores a default."""
        settings.change(self.path, changes)

    def import_paths(
        self,
        *paths: str | Path,
        force: bool = False,
        restore_deleted: bool = False,
        workers: int | None = None,
        progress: Progress = lambda done, total: None,
    ) -> ImportSummary:
        """Import files, folders and zips. `force` reads unchanged files too."""
        if any(isinstance(path, list | tuple) for path in paths):
            raise UsageError("Give each path as an argument of its own: import_paths(*paths).")
        found = importer.existing(paths)
        with self._turn() as writer:
            if restore_deleted:
                writer.forget_deleted()
            summary = importer.import_paths(
                writer,
                self.settings,
                found,
                force=force or restore_deleted,
                workers=workers,
                progress=progress,
            )
        if not summary.recognised_nothing:
            with catalog.connect(self.path, write=True) as db:
                db.executemany(
                    "REPLACE INTO folders VALUES (?)", [(stored_name(p),) for p in found if p.is_dir()]
                )
        return summary

    def known_folders(self) -> list[Path]:
        """Folders imported before, and those of installed clients."""
        with catalog.connect(self.path) as db:
            before = [Path(path) for (path,) in db.execute("SELECT path FROM folders ORDER BY path")]
        return [path for path in dict.fromkeys([*before, *locations.client_folders()]) if path.is_dir()]

    def rebuild(
        self,
        *,
        drop_damaged: bool = False,
        workers: int | None = None,
        progress: Progress = lambda done, total: None,
    ) -> ImportSummary:
        """Derive everything again from the stored text. Notes, tags and settings are kept."""
        with self._turn() as writer:
            return rebuilding.rebuild(
                writer, self.settings, drop_damaged=drop_damaged, workers=workers, progress=progress
            )

    def compact(self) -> dict[str, int]:
        """Merge small files. Gives the number of files before and after."""
        with self._turn() as writer:
            before = sum(len(batch.files) for batch in writer.batches)
            writer.compact(fully=True)
            return {"files_before": before, "files_after": sum(len(batch.files) for batch in writer.batches)}
