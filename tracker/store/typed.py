"""What the user typed is in the catalog, with a spare copy beside it: no import could bring it back.

Reading merges every sound copy in the folder. So one that is damaged, stale or from another computer loses nothing.
"""

import contextlib
import sqlite3
import time
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from tracker import notices
from tracker.errors import DamageError, TrackerError
from tracker.store import catalog, disk
from tracker.store.records import Records

SPARE = "typed.spare"
HANDOVER = "typed.upgrade.spare"  # what an upgrade adds, which is merged as any other copy is
MERGED = "merged"  # the folder where conflicted copies go once they have been taken in


def encoded(records: Records) -> bytes:
    return disk.sealed({"records": sorted(records.values())})


@lru_cache(maxsize=4)
def decoded(data: bytes) -> Records | None:
    match disk.unsealed(data):
        case {"records": rows}:
            return Records.of(rows)
        case [_, tables]:
            return Records.of_format_2(tables)
    return None


def conflicted_copies(folder: Path) -> list[Path]:
    """Dropbox, OneDrive, Syncthing and the like all add their words before the suffix."""
    return sorted([*folder.glob("typed?*.spare"), *folder.glob("catalog?*.sqlite")])


def _read(path: Path, *, sealed_only: bool = False) -> bytes:
    with contextlib.suppress(OSError, sqlite3.Error, ValueError):
        if path.suffix == ".spare":
            return path.read_bytes()
        with catalog.in_memory(path.read_bytes()) as db:
            return b"" if sealed_only and catalog.version(db) < 3 else catalog.typed_data(db)
    return b""


def in_file(path: Path, *, sealed_only: bool = False) -> Records | None:
    """Those of a spare copy or a catalog; None unless they are sound."""
    return decoded(_read(path, sealed_only=sealed_only))


def _copies(db: sqlite3.Connection, folder: Path) -> list[bytes]:
    return [catalog.typed_data(db), *map(_read, [folder / SPARE, *conflicted_copies(folder)])]


def _merged(folder: Path, copies: list[bytes]) -> tuple[Records, list[str]]:
    sound = [found for data in dict.fromkeys(copies) if (found := decoded(data)) is not None]
    if not sound:
        raise DamageError(f"The notes, tags and entries in {folder} are damaged, as is their spare copy.")
    records = Records(sound[0])
    return records, [words for other in sound[1:] for words in records.merge(other)]


def load(db: sqlite3.Connection, folder: Path) -> Records:
    return _merged(folder, _copies(db, folder))[0]


def is_behind(db: sqlite3.Connection, folder: Path) -> bool:
    """Whether the catalog lacks something that another copy has."""
    return load(db, folder) != decoded(catalog.typed_data(db))


def catch_up(folder: Path) -> None:
    """Store what other copies have brought, before a synced folder replaces them again."""
    with catalog.connect(folder) as db:
        own, spare, *others = _copies(db, folder)
    is_unused = not spare and decoded(own) == {}
    if (spare != own and not is_unused) or any(decoded(data) is not None for data in others):
        with contextlib.suppress(TrackerError), editing(folder):  # reading needs no write to succeed
            pass


@contextlib.contextmanager
def editing(folder: Path, *, is_news: bool = True) -> Iterator[Records]:
    """`is_news` is whether readers must look again."""
    with catalog.connect(folder, write=True) as db:
        if catalog.version(db) < catalog.FORMAT_VERSION:
            raise TrackerError(f"{folder} must be upgraded first. `tracker check` does that.")
        taken_in = [path for path in conflicted_copies(folder) if in_file(path) is not None]
        records, said = _merged(folder, copies := _copies(db, folder))
        is_news = is_news or records != decoded(copies[0])
        yield records
        db.execute("UPDATE typed SET data = ?", [data := encoded(records)])
        if is_news:
            catalog.advance(db)
        try:
            disk.replace(folder / SPARE, data)
        except OSError as error:
            raise catalog.unwritable(folder, error) from error
    for path in taken_in:
        with contextlib.suppress(OSError):  # merging it again does no harm
            kept = folder / MERGED / f"{time.strftime('%Y%m%d-%H%M%S')}-{path.name}"
            path.unlink() if path.name == HANDOVER else disk.move(path, kept)
    for words in said:
        notices.say(words)
