"""No answer comes from damaged bytes: DuckDB verifies nothing, so files are verified before it reads them.

A checksum that held is trusted while the file's size, times and identity stay the same. A failing disk changes none
of those, so the trust lasts only minutes, and meanwhile each command verifies some files again.
"""

import os
import random
import time
import zlib
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

from tracker.errors import DamageError
from tracker.store import cache
from tracker.store.catalog import Batch

TRUST_SECONDS = 600
SPOT_CHECK_BYTES = 32 << 20  # about 20 ms
_SETTLE_SECONDS = 2  # a file's times may be this coarse, and would then hide a second write


class File(NamedTuple):
    path: str
    checksum: str
    is_text: bool  # most of the database, and whatever shows it verifies it anyway

    @property
    def size(self) -> int:
        return int(self.checksum.partition(":")[0])


def checksum(data: bytes | memoryview) -> str:
    return f"{len(data)}:{zlib.crc32(data):08x}"


def file_of(folder: Path, batch: Batch, table: str) -> File:
    return File(str(batch.path(folder, table)), batch.files[table], table == batch.text_table)


def read(file: File) -> bytes:
    try:
        data = Path(file.path).read_bytes()
    except FileNotFoundError:
        raise DamageError(f"{file.path} is missing.") from None
    if checksum(data) != file.checksum:
        raise DamageError(f"{file.path} has changed since it was written.")
    return data


class Verifier:
    """What it has verified is shared with other processes, through the cache."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._sound: dict[str, list[Any]] | None = None  # by path: a file's state, and when it was verified

    def verify(self, files: Iterable[File], *, spot_check: bool = False) -> None:
        now, states = time.time(), {file: _state(file) for file in files}
        if not states:
            return
        sound = self._sound if self._sound is not None else cache.latest(self._folder, "verified") or {}
        due = {file for file, state in states.items() if not _is_trusted(file, state, sound, now)}
        if wanted := due | (_sample(states) if spot_check else set()):
            try:
                with ThreadPoolExecutor(min(4, len(wanted))) as pool:
                    list(pool.map(lambda file: len(read(file)), wanted))
            except DamageError:
                self._sound = {}  # else a later command could trust the file that a spot check found
                cache.keep_latest(self._folder, "verified", {})
                raise
        settled = {f.path: [states[f], now] for f in due if max(states[f][:2]) / 1e9 < now - _SETTLE_SECONDS}
        if settled:
            sound = {path: seen for path, seen in sound.items() if Path(path).exists()} | settled
            cache.keep_latest(self._folder, "verified", sound)
        self._sound = sound


def _state(file: File) -> list[int]:
    try:
        found = os.stat(file.path)  # noqa: PTH116 (this runs for every file before every query)
    except FileNotFoundError:
        raise DamageError(f"{file.path} is missing.") from None
    return [found.st_ctime_ns, found.st_mtime_ns, found.st_size, found.st_ino]


def _is_trusted(file: File, state: list[int], sound: dict[str, list[Any]], now: float) -> bool:
    seen, at = sound.get(file.path, (None, 0))
    return seen == state and (file.is_text or 0 <= now - at < TRUST_SECONDS)


def _sample(files: Iterable[File]) -> set[File]:
    tables, chosen, room = [file for file in files if not file.is_text], set(), SPOT_CHECK_BYTES
    for file in random.sample(tables, len(tables)):
        if file.size <= room:
            chosen.add(file)
            room -= file.size
    return chosen
