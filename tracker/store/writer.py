"""The one writer: it takes its turn, changes the contents, and commits them, all or none."""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from filelock import FileLock, Timeout

from tracker.errors import BusyError, DamageError, TrackerError
from tracker.store import batches, catalog, commits, sweeping
from tracker.store.catalog import Batch, Source
from tracker.store.contents import Contents


@contextlib.contextmanager
def exclusive(folder: Path, wait: float = 600, on_wait: Callable[[], None] = lambda: None) -> Iterator[None]:
    """The writer's lock alone, for work that cannot rely on the catalog."""
    try:
        catalog.make_folder(folder)
        lock = FileLock(folder / "writer.lock", thread_local=False)
        try:
            lock.acquire(timeout=min(wait, 1))
        except Timeout:
            on_wait()
            try:
                lock.acquire(timeout=wait)
            except Timeout:
                raise BusyError(
                    f"Another tracker is writing to {folder}. Wait for it, then try again."
                ) from None
        try:
            yield
        finally:
            lock.release()
    except OSError as error:
        raise catalog.unwritable(folder, error) from error


class Writer(Contents):
    """Use it inside `locked()`. It may be kept between turns, which saves reading the keys again."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._committed: list[Batch] = []
        self.keep_incoming: set[str] = set()  # names of staged files that a later run can take up

    @contextlib.contextmanager
    def locked(self, wait: float = 600, on_wait: Callable[[], None] = lambda: None) -> Iterator["Writer"]:
        with catalog.connect(self.folder):  # refuses a newer format before anything is made
            pass
        with exclusive(self.folder, wait, on_wait), self.writing():
            yield self

    @contextlib.contextmanager
    def writing(self) -> Iterator["Writer"]:
        """For one who holds the lock already."""
        commits.recover(self.folder)
        with catalog.connect(self.folder, write=True) as db:
            live = catalog.live_batches(db)
        if live != self.batches:
            self.batches, self._index = live, None
        self._committed = list(live)
        try:
            yield self
        except BaseException:
            self._index = None
            raise
        finally:
            with contextlib.suppress(TrackerError, OSError):  # the next writer sweeps again
                sweeping.sweep(self.folder, self.keep_incoming)

    def adopt(self, contents: Contents) -> None:
        """Take these batches in place of all the present ones."""
        self.batches, self._index = list(contents.batches), None

    def commit(
        self,
        sources: Iterable[Source] = (),
        *,
        derivation: str | None = None,
        forget_sources: bool = False,
        read_with: str | None = None,
        also_retire: Sequence[Batch] = (),
    ) -> None:
        """Make the changes so far the database's. `also_retire` is for files that the catalog does not list."""
        before, after = ({batch.name for batch in each} for each in (self._committed, self.batches))
        add = [batch for batch in self.batches if batch.name not in before]
        retire = [*(batch for batch in self._committed if batch.name not in after), *also_retire]
        commits.make(
            self.folder,
            commits.Commit(sorted(before), add, retire, derivation, forget_sources, read_with),
            sources,
        )
        self.batches = [batch._replace(staged=False) for batch in self.batches]
        self._committed = list(self.batches)

    def compact(self, *, fully: bool = False) -> None:
        """Merge small batches. Unless it was asked for, it passes over any that are damaged."""
        for group in list(self.mergeable(fully=fully)):
            with contextlib.suppress(*() if fully else (DamageError,)):
                self.replace(group, [batches.rewrite(self.folder, group)])
                self.commit()
