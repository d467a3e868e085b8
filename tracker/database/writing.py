"""The part of the Python API that writes. It is apart so that importing need not load Polars, and its own
imports wait until they are needed, so that reading need not load Arrow."""

import contextlib
import warnings
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tracker import locations, notices, settings
from tracker.errors import DamageError, Note, TrackerError, UsageError
from tracker.importing import rereading
from tracker.notices import Progress
from tracker.settings import Settings
from tracker.store import annotations, catalog, conflicts, sweeping, typed, versions

if TYPE_CHECKING:
    from tracker.importing.intake import ImportSummary
    from tracker.store.writer import Writer
    from tracker.upkeep.repairing import Repair


class WritableDatabase:
    """Writers take turns: one waits up to `wait` seconds for another, and calls `on_wait` when it must."""

    def __init__(self, path: str | Path | None = None) -> None:
        self.path = locations.database_folder(path)
        self.wait: float = 600
        self.on_wait: Callable[[], None] = lambda: None
        self._has_looked = False
        with contextlib.suppress(DamageError):  # it must open, to be repaired
            versions.needs_upgrade(self.path)  # refuses a newer one at once

    def upgrade(self, progress: Progress | None = None) -> None:
        """Bring a database up to date with this release and its settings. Every use of it does this first."""
        if versions.needs_upgrade(self.path) or rereading.is_due(self.path):
            from tracker.importing import upgrading
            from tracker.store import read_only

            run = partial(upgrading.ensure_current, wait=self.wait, on_wait=self.on_wait, progress=progress)
            if read_only.is_read_only(self.path):
                self.path = read_only.upgraded_copy(self.path, run)
            else:
                run(self.path)
        typed.catch_up(self.path)
        if not self._has_looked and conflicts.has_other_hands(self.path):
            with contextlib.suppress(TrackerError):  # busy or read-only: each answer then has a note
                self._repair(progress or (lambda done, total: None))
                notices.say("Took in the hands that another computer stored in this folder.")
        self._has_looked = True

    def _warn_of_missing_hands(self) -> None:
        """For what is no `Answer`, and so has no notes."""
        if caveat := sweeping.caveat(self.path):
            warnings.warn(caveat, Note, stacklevel=3)

    def _writing(self) -> AbstractContextManager["Writer"]:
        from tracker.store.writer import Writer

        self.upgrade()
        self._warn_of_missing_hands()
        return Writer(self.path).locked(self.wait, self.on_wait)

    def _require_one(self) -> None:
        if not (self.path / catalog.FILE_NAME).exists() and not sweeping.data_files(self.path):
            raise TrackerError(
                f"There is no database in {self.path}. Check --db, or run `tracker import` first."
            )

    @property
    def settings(self) -> Settings:
        return settings.load(self.path)

    def configure(self, changes: dict[str, Any]) -> None:
        """Change settings by dotted key; None restores a default."""
        self.check_settings(changes)
        catalog.make_folder(self.path)
        settings.change(self.path, changes, annotations.records(self.path, "stat"))

    def check_settings(self, changes: dict[str, Any]) -> None:
        """Raise what `configure` would, and change nothing."""
        from tracker.selection.rates import Rates

        found, _ = settings.changed(self.path, changes, annotations.records(self.path, "stat"))
        if changes.get("currency") and found.currency:
            Rates(found, found.currency)  # it refuses one that nothing can be converted to
        for key in changes:
            if (name := key.removeprefix("prizes.")) != key and name in found.prizes:
                from tracker.risk import prizes

                self.upgrade()
                prizes.check(self.path, found, name)

    def import_paths(
        self,
        *paths: str | Path,
        force: bool = False,
        restore_deleted: bool = False,
        workers: int | None = None,
        progress: Progress = lambda done, total: None,
    ) -> "ImportSummary":
        """Import files, folders and zips. `force` reads unchanged files too.

        `restore_deleted` brings back the hands of these files that were deleted, and no others.
        """
        from tracker.importing import importer
        from tracker.importing.walking import stored_name

        if any(isinstance(path, list | tuple) for path in paths):
            raise UsageError("Give each path as an argument of its own: import_paths(*paths).")
        found = importer.existing(paths)
        with self._writing() as writer:
            summary = importer.import_paths(
                writer,
                self.settings,
                found,
                force=force,
                restore_deleted=restore_deleted,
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
    ) -> "ImportSummary":
        """Derive everything again from the stored text. Notes, tags and settings are kept."""
        from tracker.importing import rebuilding

        if drop_damaged:
            self._repair(progress)
        with self._writing() as writer:
            return rebuilding.rebuild(writer, self.settings, workers, progress)

    def _repair(self, progress: Progress) -> "Repair":
        from tracker.store.writer import exclusive
        from tracker.upkeep import repairing

        with exclusive(self.path, self.wait, self.on_wait):
            return repairing.repair(self.path, self.settings, progress)

    def compact(self) -> dict[str, int]:
        """Merge small files. Gives the number of files before and after."""
        with self._writing() as writer:
            before = sum(len(batch.files) for batch in writer.batches)
            writer.compact(fully=True)
            return {"files_before": before, "files_after": sum(len(batch.files) for batch in writer.batches)}

    def backup(self, file: str | Path) -> dict[str, Any]:
        """Write the whole database as one verified file. An import may be running, or an upgrade still due."""
        from tracker.upkeep import backups

        self._require_one()
        return backups.back_up(self.path, Path(file).expanduser())

    def restore(self, file: str | Path, *, replace: bool = False) -> Path | None:
        """Make the database what a backup holds. With `replace`, gives the folder where the old one is kept."""
        from tracker.importing import importer
        from tracker.store.writer import exclusive
        from tracker.upkeep import restoring

        (source,) = importer.existing([file])
        with exclusive(self.path, self.wait, self.on_wait):
            return restoring.restore(self.path, source, replace=replace)
