"""Counts over batches, kept as small Parquet files. Batches never change, so a question about a long history reads
only those that are new since it was last asked. Losing a file loses only time."""

import contextlib
import os
import zlib
from collections.abc import Callable, Iterator, Sequence
from hashlib import sha256
from pathlib import Path

from tracker.store import disk
from tracker.store.catalog import Batch

FOLDER = "counts"
FEWEST_BATCHES = 4  # fewer are as quickly read again
_MOST_BYTES, _MOST_FILES = 256 << 20, 2_000


def runs(batches: Sequence[Batch]) -> Iterator[list[Batch]]:
    """The full ones in order of play, in runs whose lengths are powers of two. New hands change only the last runs."""
    left = sorted((b for b in batches if b.is_full), key=lambda batch: (batch.last_at or 0, batch.name))
    while len(left) >= FEWEST_BATCHES:
        size = 1 << (len(left).bit_length() - 1)
        yield left[:size]
        left = left[size:]


def kept(folder: Path, question: object, run: Sequence[Batch], count: Callable[[], bytes]) -> Path | None:
    """The file with the question's counts over these batches; None if it cannot be written."""
    key = sha256(repr((question, [batch.name for batch in run])).encode()).hexdigest()[:32]
    with contextlib.suppress(OSError):
        (folder / FOLDER).mkdir(exist_ok=True)
        for path in (folder / FOLDER).glob(f"{key}-*.parquet"):
            if path.name == _name(key, path.read_bytes()):
                path.touch()
                return path
        if os.access(folder / FOLDER, os.W_OK):
            _make_room(folder / FOLDER)
            path = folder / FOLDER / _name(key, data := count())
            disk.replace(path, data)
            return path
    return None


def _name(key: str, data: bytes) -> str:
    """It ends in the checksum, so a damaged file is never read."""
    return f"{key}-{zlib.crc32(data):08x}.parquet"


def _make_room(folder: Path) -> None:
    """Those used least lately go. The newest stay whatever their size, since a query may be about to read them."""
    files = sorted(((path.stat(), path) for path in folder.iterdir()), key=lambda each: -each[0].st_mtime)
    room = _MOST_BYTES
    for at, (about, path) in enumerate(files):
        room -= about.st_size
        if at >= _MOST_FILES or (room < 0 and at >= 50):
            path.unlink(missing_ok=True)
