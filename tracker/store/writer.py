"""The one writer. A commit is new files on disk, then one catalog transaction: all of it or none."""

import contextlib
import json
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
from filelock import FileLock, Timeout

from tracker.errors import BusyError, TrackerError
from tracker.store import batches, catalog, keys, leases
from tracker.store.catalog import Batch, Source
from tracker.store.keys import Keys, KeySet

FULL_BATCH = 8_000  # rows; smaller batches get merged
_MERGE_AT = 8  # batches of like size


class Writer:
    """Use it inside `locked()`. It may be kept between turns, which saves reading the keys again."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.batches: list[Batch] = []
        self._keys: KeySet | None = None

    @contextlib.contextmanager
    def locked(self, wait: float = 600, on_wait: Callable[[], None] = lambda: None) -> Iterator["Writer"]:
        try:
            with catalog.connect(self.folder, write=True):  # refuses a newer format before anything is made
                pass
            with self._acquire(wait, on_wait):
                with catalog.connect(self.folder) as db:
                    live = catalog.live_batches(db)
                if live != self.batches:
                    self.batches, self._keys = live, None
                try:
                    yield self
                except BaseException:
                    self._keys = None
                    raise
                finally:
                    with contextlib.suppress(TrackerError, OSError):  # the next writer sweeps again
                        self._sweep()
        except OSError as error:
            raise TrackerError(
                f"The database {self.folder} could not be written: {error.strerror or error}. "
                "Free some space or check the folder's permissions, then run this again. "
                "Nothing already stored was lost."
            ) from error

    def _acquire(self, wait: float, on_wait: Callable[[], None]) -> contextlib.AbstractContextManager[object]:
        lock = FileLock(self.folder / "writer.lock", thread_local=False)
        with contextlib.suppress(Timeout):
            return lock.acquire(timeout=min(wait, 1))
        on_wait()
        try:
            return lock.acquire(timeout=wait)
        except Timeout:
            raise BusyError(
                f"Another tracker is writing to {self.folder}. Wait for it, then try again."
            ) from None

    @property
    def keys(self) -> KeySet:
        """Those of everything stored, and of what was deleted and must not come back."""
        if self._keys is None:
            found = KeySet()
            found.add(
                np.concatenate([self.deleted(), *(keys.of_batch(self.folder, b) for b in self.batches)])
            )
            self._keys = found
        return self._keys

    def deleted(self) -> Keys:
        with catalog.connect(self.folder) as db:
            return np.array([key for (key,) in db.execute("SELECT hand_key FROM deleted")], np.int64)

    def forget_deleted(self) -> None:
        with catalog.connect(self.folder, write=True) as db:
            db.execute("DELETE FROM deleted")
        self.forget_keys()

    def forget_keys(self) -> None:
        self._keys = None

    def commit(
        self,
        add: Iterable[Batch | None] = (),
        retire: Sequence[Batch] = (),
        sources: Iterable[Source] = (),
        deleted: Iterable[int] = (),
    ) -> None:
        added = [batch for batch in add if batch]
        with catalog.connect(self.folder, write=True) as db:
            now = catalog.advance(db)
            db.executemany("UPDATE batches SET retired = ? WHERE name = ?", [(now, b.name) for b in retire])
            rows = [(*batch[:4], json.dumps(batch.files)) for batch in added]
            db.executemany("INSERT INTO batches VALUES (?, ?, ?, ?, ?, NULL)", rows)
            db.executemany(f"REPLACE INTO sources VALUES ({', '.join('?' * len(Source._fields))})", sources)
            db.executemany("REPLACE INTO deleted VALUES (?)", [(key,) for key in deleted])
        gone = {batch.name for batch in retire}
        self.batches = [batch for batch in self.batches if batch.name not in gone] + added

    def without(self, unwanted: Keys) -> tuple[list[Batch | None], list[Batch]]:
        """New batches, and those that they replace, to take these keys out in the next commit."""
        add, retire, left = [], [], len(np.unique(unwanted))
        for batch in reversed(self.batches):  # what is taken out is usually recent
            if not left:
                break
            held = keys.of_batch(self.folder, batch)
            if len(found := held[np.isin(held, unwanted)]):
                add.append(batches.rewrite(self.folder, [batch], found) if len(found) < len(held) else None)
                retire.append(batch)
                left -= len(found)
        return add, retire

    def compact(self, *, fully: bool = False) -> None:
        """Merge small batches: all of them, or only those of which enough are about the same size."""
        tiers: dict[int, list[Batch]] = defaultdict(list)
        for batch in self.batches:
            if batch.rows < FULL_BATCH:
                tiers[0 if fully else int(math.log(batch.rows, _MERGE_AT))].append(batch)
        for tier in tiers.values():
            group: list[Batch] = []
            for batch in tier if fully or len(tier) >= _MERGE_AT else ():
                group.append(batch)
                if batch is tier[-1] or sum(each.rows for each in group) >= 2 * FULL_BATCH:
                    if len(group) > 1:
                        self.commit([batches.rewrite(self.folder, group)], group)
                    group = []

    def _sweep(self) -> None:
        """Remove files that no commit lists, and retired ones that no reader can still need."""
        oldest = leases.oldest_generation(self.folder)
        with catalog.connect(self.folder, write=True) as db:
            db.execute("DELETE FROM batches WHERE retired <= coalesce(?, retired)", [oldest])
            needed = {f"{name}.parquet" for (name,) in db.execute("SELECT name FROM batches")}
        for path in self.folder.glob("data/*/*.parquet"):
            if path.name not in needed and len(path.stem) == 32:
                with contextlib.suppress(OSError):  # on Windows, while another program has it open
                    path.unlink()
