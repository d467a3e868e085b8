"""Verify every file and every hand, and say how to mend what is wrong."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tracker import definitions
from tracker.errors import DamageError
from tracker.settings import Settings
from tracker.store import batches, catalog, keys, sweeping, typed
from tracker.store.leases import Lease
from tracker.store.snapshot import Snapshot

_REPAIR = "Run `tracker check --repair`, which "
_REBUILD = "Run `tracker rebuild`, which derives it again from the stored text."


class Fault(NamedTuple):
    where: str
    problem: str
    remedy: str


def verify_catalog(folder: Path) -> None:
    with catalog.connect(folder) as db:
        catalog.generation(db)
        catalog.live_batches(db)
        typed.load(db, folder)
        verdicts = [text for (text,) in db.execute("PRAGMA integrity_check") if text != "ok"]
        if not verdicts and catalog.layout(db) != catalog.expected_layout(catalog.version(db)):
            verdicts = ["its tables are not those of its format"]
    if verdicts:
        raise DamageError(f"{folder / catalog.FILE_NAME} is damaged ({' '.join(verdicts[0].split())}).")


def check_files(folder: Path) -> tuple[int, list[Fault]]:
    """The number of files checked, and their faults. It works on a database of any release."""
    try:
        verify_catalog(folder)
    except DamageError as error:
        words = error.problem.replace(str(folder / catalog.FILE_NAME), "it").rstrip(".")
        return 0, [Fault(catalog.FILE_NAME, words, _REPAIR + "makes it again from the data files.")]
    with catalog.connect(folder) as db:
        lease = Lease(folder, catalog.generation(db))
    try:
        with catalog.connect(folder) as db:
            live = catalog.live_batches(db)
            behind = typed.is_behind(db, folder)
        faults = [
            Fault(
                str(batch.path(folder, table)),
                problem,
                _REPAIR
                + ("saves what it can of the text." if table == batch.text_table else "derives it again."),
            )
            for batch in live
            for table in batch.files
            if (problem := batches.fault(folder, batch, table))
        ]
    finally:
        lease.release()
    faults += [
        Fault(str(path), "the catalog does not list this file", _REPAIR + "takes in any hands that it holds.")
        for path in sweeping.unexplained(folder)
    ]
    if behind:
        problem = "its notes, tags or other entries differ from their spare copy"
        faults.append(Fault(catalog.FILE_NAME, problem, _REPAIR + "puts them back."))
    return sum(len(batch.files) for batch in live), faults


def check_hands(folder: Path, settings: Settings) -> tuple[int, list[Fault]]:
    """The number of hands in sound files, and their faults."""
    # Shown one batch at a time: a damaged one then hides no other, and memory stays flat.
    snapshot = Snapshot(folder, settings, batches=[])
    hands, faults, stored = 0, list[Fault](), [keys.NO_KEYS]
    for batch in snapshot.batches:
        if not any(batches.fault(folder, batch, table) for table in batch.files):
            snapshot.show([batch])
            hands += snapshot.connection.execute("SELECT count(*) FROM hands").fetchall()[0][0]
            faults += _unbalanced(snapshot)
            stored.append(np.unique(keys.listing(folder, batch).stored))
    every = np.concatenate(stored)
    if twice := len(every) - len(np.unique(every)):
        faults.append(Fault("the database", f"{twice:,} hands are stored twice", _REBUILD))
    snapshot.close()
    return hands, faults


def _unbalanced(snapshot: Snapshot) -> Iterator[Fault]:
    for key, site, hand_id in snapshot.connection.execute(definitions.sql("queries/unbalanced")).fetchall():
        yield Fault(
            f"{site} hand {hand_id}" if site else f"hand key {key}", "its money does not balance", _REBUILD
        )
