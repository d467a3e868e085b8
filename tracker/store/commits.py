"""A commit: say what it will do, move its files into `data`, then make one catalog transaction.

One that was cut short is finished by the next writer, so a file in `data` never has to be guessed about.
"""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from tracker.store import catalog, disk
from tracker.store.catalog import INCOMING, Batch, Source

_INTENT = "commit.json"


class Commit(NamedTuple):
    base: list[str]  # the batches that were live before it
    add: list[Batch]
    retire: list[Batch]
    derivation: str | None = None  # set when everything was derived again
    forget_sources: bool = False  # so that the next import reads every file
    read_with: str | None = None  # set when everything has been read with these settings


def make(folder: Path, commit: Commit, sources: Iterable[Source] = ()) -> None:
    if commit.add:
        disk.replace(folder / INCOMING / _INTENT, disk.sealed(commit))
    _finish(folder, commit, sources)


def unfinished(folder: Path) -> Commit | None:
    found = disk.read_sealed(folder / INCOMING / _INTENT)
    if not isinstance(found, list):
        return None
    base, add, retire, *rest = found
    return Commit(base, [Batch(*each) for each in add], [Batch(*each) for each in retire], *rest)


def recover(folder: Path) -> None:
    from tracker.store import batches

    if not (commit := unfinished(folder)):
        return
    with catalog.connect(folder) as db:
        follows = sorted(batch.name for batch in catalog.live_batches(db)) == commit.base
    whole = all(
        not batches.fault(folder, batch, table)
        or not batches.fault(folder, batch._replace(staged=False), table)
        for batch in commit.add
        for table in batch.files
    )
    if follows and whole:
        _finish(folder, commit, ())
    (folder / INCOMING / _INTENT).unlink(missing_ok=True)


def _finish(folder: Path, commit: Commit, sources: Iterable[Source]) -> None:
    from tracker.store import batches

    _move_in(folder, commit.add)
    with catalog.connect(folder, write=True) as db:
        catalog.migrate(db)
        now = catalog.advance(db)
        insert = "REPLACE INTO batches VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
        db.executemany(insert, [(*b[:4], json.dumps(b.files), now, 0, None) for b in commit.retire])
        for batch in commit.add:
            footer = batches.footer(batch._replace(staged=False).path(folder, batch.text_table))
            db.execute(insert, (*batch[:4], json.dumps(batch.files), None, now, footer))
        db.execute(
            "UPDATE state SET seal = ?, derivation = coalesce(?, derivation), read_with = coalesce(?, read_with)",
            [catalog.seal(db), commit.derivation, commit.read_with],
        )
        if commit.forget_sources:
            db.execute("DELETE FROM sources")
        db.executemany(f"REPLACE INTO sources VALUES ({', '.join('?' * len(Source._fields))})", sources)
    (folder / INCOMING / _INTENT).unlink(missing_ok=True)


def _move_in(folder: Path, added: Sequence[Batch]) -> None:
    touched = set()
    for batch in added:
        for table in sorted(batch.files, key=lambda table: table != batch.text_table):
            staged, target = (batch._replace(staged=way).path(folder, table) for way in (True, False))
            if staged.exists():
                disk.move(staged, target)
                touched.add(target.parent)
    for each in touched:
        disk.flush_folder(each)
