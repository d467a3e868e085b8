"""Verify every file and every hand, and say how to mend what is wrong."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tracker import definitions
from tracker.settings import Settings
from tracker.store import batches, catalog, keys
from tracker.store.snapshot import Snapshot

_REBUILD = "Run `tracker rebuild`, which derives it again from the stored text."
_REIMPORT = (
    "Restore it from a backup; or run `tracker rebuild --drop-damaged`, then import the original files again."
)


class Fault(NamedTuple):
    where: str
    problem: str
    remedy: str


def check(folder: Path, settings: Settings) -> tuple[int, int, list[Fault]]:
    """The files and hands checked, and the faults found."""
    with catalog.connect(folder) as db:
        verdicts = [text for (text,) in db.execute("PRAGMA integrity_check") if text != "ok"]
    faults = [
        Fault(catalog.FILE_NAME, text, "Restore it from a backup, or import into a new folder.")
        for text in verdicts
    ]
    # Shown one batch at a time: a damaged one then hides no other, and memory stays flat.
    snapshot = Snapshot(folder, settings, batches=[])
    hands, sound = 0, []
    for batch in snapshot.batches:
        damage = [
            Fault(str(batch.path(folder, table)), problem, _REIMPORT if table == "texts" else _REBUILD)
            for table in batch.files
            if (problem := batches.fault(folder, batch, table))
        ]
        faults += damage
        if not damage:
            snapshot.show([batch])
            hands += snapshot.connection.execute("SELECT count(*) FROM hands").fetchall()[0][0]
            faults += _unbalanced(snapshot)
            sound.append(keys.of_batch(folder, batch))
    every = np.concatenate([np.zeros(0, np.int64), *sound])
    if twice := len(every) - len(np.unique(every)):
        faults.append(Fault("the database", f"{twice:,} hands are stored twice", _REBUILD))
    snapshot.close()
    return sum(len(batch.files) for batch in snapshot.batches), hands, faults


def _unbalanced(snapshot: Snapshot) -> Iterator[Fault]:
    for key, site, hand_id in snapshot.connection.execute(definitions.sql("queries/unbalanced")).fetchall():
        yield Fault(
            f"{site} hand {hand_id}" if site else f"hand key {key}", "its money does not balance", _REBUILD
        )
