"""Checking, exporting and deleting."""

import shutil
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl

from tracker.database.reading import ReadableDatabase
from tracker.errors import TrackerError
from tracker.notices import Progress
from tracker.store import versions

if TYPE_CHECKING:
    from tracker.upkeep.deleting import Deletion


class Upkeep(ReadableDatabase):
    def check(self, *, repair: bool = False, progress: Progress = lambda done, total: None) -> dict[str, Any]:
        """`files`, `hands` and `faults`. With `repair`, also what was `repaired`, `lost` and `also_lost`."""
        from tracker.upkeep import checking

        self._require_one()
        self.close()
        mended = asdict(self._repair(progress)) if repair else {}
        files, faults = checking.check_files(self.path)
        hands = 0
        if not faults:
            self.upgrade()
        if not faults or (files and not versions.needs_upgrade(self.path)):
            hands, unsound = checking.check_hands(self.path, self.settings)
            faults += unsound
        return {"files": files, "hands": hands, "faults": [fault._asdict() for fault in faults]} | mended

    def export(self, folder: str | Path, form: str = "text", **filters: Any) -> list[Path]:
        """Write the selected hands (all, without a filter) as `text`, `pokerstars`, `ohh`, `parquet` or `csv`."""
        from tracker.upkeep import exporting

        hands = self.select(filters).whole_hands()
        self._warn_of_missing_hands()
        return exporting.export(hands, Path(folder).expanduser(), form)

    def deletion(self, **filters: Any) -> "Deletion":
        """What `delete` would take with these filters."""
        from tracker.upkeep import deleting

        return deleting.deletion(self.select(filters).whole_hands())

    def delete(self, *, only_if: str | None = None, **filters: Any) -> int:
        """Put what is selected in the bin. Gives the number of hands.

        `only_if` is the `fingerprint` of a `deletion` that the user has seen and agreed to.
        """
        from tracker.upkeep import deleting

        found = self.deletion(**filters)
        if only_if and only_if != found.fingerprint:
            raise TrackerError(
                "Those hands have changed since they were shown. Nothing was deleted; look again."
            )
        if not len(found.keys):
            return 0
        self.close()  # else our own reading would keep the old files on disk
        with self._writing() as writer:
            deleting.delete(writer, found)
        return found.hands

    def bin(self) -> pl.DataFrame:
        """A row per deletion that can be undone, the latest first."""
        from tracker.store.contents import Contents
        from tracker.upkeep import deleting

        snapshot = self._snapshot()
        columns = {"deletion": int, "deleted_at": str, "hands": int, "summaries": int, "description": str}
        return pl.DataFrame(deleting.in_the_bin(Contents(self.path, snapshot.bins)), columns)

    def undelete(self, deletion: int | None = None) -> dict[str, Any]:
        """Undo a deletion, the latest unless told. Gives its row of `bin`."""
        from tracker.upkeep import deleting

        with self._writing() as writer:
            found = [each for each in deleting.in_the_bin(writer) if deletion in (None, each["deletion"])]
            if not found and deletion is None:
                raise TrackerError("The bin is empty.")
            if not found:
                raise TrackerError(f"The bin has no deletion {deletion}; `tracker bin` lists them.")
            deleting.undo(writer, self.settings, [found[0]["deletion"]])
        return found[0]

    def empty_bin(self, *, only_if: str | None = None) -> int:
        """Make every deletion final. Gives the number of hands.

        `only_if` is the descriptions of the deletions that the user has seen, with `|` between them.
        """
        from tracker.store import bins, counts
        from tracker.upkeep import deleting

        self.close()
        with self._writing() as writer:
            found = deleting.in_the_bin(writer)
            if only_if and only_if != "|".join(each["description"] for each in found):
                raise TrackerError("The bin has changed since it was shown. Nothing was removed; look again.")
            hands: int = sum(each["hands"] for each in found)
            bins.empty(writer)
            writer.commit()
        shutil.rmtree(self.path / counts.FOLDER, ignore_errors=True)  # they may name players of those hands
        return hands
