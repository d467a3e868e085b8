"""Whether a database was derived as this release would derive it."""

from pathlib import Path

from tracker import definitions
from tracker.errors import TrackerError
from tracker.store import catalog


def needs_upgrade(folder: Path) -> bool:
    with catalog.connect(folder) as db:
        found, is_old = catalog.derivation(db), catalog.version(db) < catalog.FORMAT_VERSION
    version = found.partition(".")[0]
    if version.isascii() and version.isdigit() and int(version) > definitions.DERIVED_VERSION:
        raise TrackerError(
            f"{folder} was written by a newer hand-history-tracker. Upgrade the program. "
            "The database was not touched."
        )
    return is_old or found != definitions.derivation()
