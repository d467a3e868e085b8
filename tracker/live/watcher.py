"""Import hands as clients append them. It holds the writer's lock only while it commits."""

import contextlib
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import watchfiles

from tracker import settings
from tracker.errors import BusyError
from tracker.importing import failures, importer, upgrading, walking
from tracker.importing.intake import ImportSummary
from tracker.importing.pieces import may_be_growing
from tracker.importing.walking import File
from tracker.store import catalog
from tracker.store.writer import Writer

# Windows may not report appends to a file that stays open, and network drives report nothing.
# So files written lately are also polled, and the folders are searched now and then.
_POLL_MS = 300
_SEARCH_SECONDS = 20
_LATELY_NS = 30 * 60 * 10**9
_RETRY_SECONDS = 2


class Watcher:
    def __init__(
        self,
        folder: Path,
        paths: Sequence[str | Path],
        on_import: Callable[[ImportSummary], None] = lambda summary: None,
        on_trouble: Callable[[str], None] = lambda message: None,
    ) -> None:
        self.paths = [path.resolve() for path in importer.existing(paths)]
        self.stop = threading.Event()
        self.caught_up = threading.Event()
        self._folder, self._writer = folder, Writer(folder)
        self._on_import, self._on_trouble = on_import, on_trouble
        self._read: dict[Path, tuple[int, int, bool]] = {}  # each one's state when last read
        self._lately: set[Path] = set()
        self._last_error = ""
        self.trouble = ""  # why new hands are not being imported

    def run(self) -> None:
        """Until `stop` is set."""
        next_search = 0.0
        for changed in self._changes():
            searching = time.monotonic() >= next_search
            try:
                if searching:
                    self._notice_other_writers()
                self.look(self.paths if searching else [*changed, *self._lately])
            except Exception as error:  # noqa: BLE001 (a full disk may be cleared, and no failure may end the watch)
                if repr(error) != self._last_error and not isinstance(error, BusyError):
                    self._last_error = repr(error)
                    self.trouble = failures.explained(error)
                    self._on_trouble(self.trouble)
                next_search = 0
                self.stop.wait(_RETRY_SECONDS)
                continue
            self._last_error = self.trouble = ""
            self.caught_up.set()
            if searching:
                next_search = time.monotonic() + _SEARCH_SECONDS

    def _notice_other_writers(self) -> None:
        """A restore or a repair, by any process, may have taken hands whose files will not change again."""
        with catalog.connect(self._folder) as db:
            if catalog.live_batches(db) != self._writer.batches:
                self._read = {}

    def _changes(self) -> Iterator[list[Path]]:
        # A file is watched through its folder, so that it is still seen after being replaced.
        roots = {path if path.is_dir() else path.parent for path in self.paths}
        with contextlib.suppress(OSError, RuntimeError):  # out of system watches, or a folder has gone
            for changes in watchfiles.watch(
                *roots,
                watch_filter=None,
                debounce=100,
                step=20,
                rust_timeout=_POLL_MS,
                yield_on_timeout=True,
                stop_event=self.stop,
                ignore_permission_denied=True,
                recursive=any(map(Path.is_dir, self.paths)),
            ):
                paths = {Path(path) for _, path in changes}
                yield [
                    p
                    for p in paths
                    if any(map(p.is_relative_to, self.paths)) and not p.is_relative_to(self._folder)
                ]
        while not self.stop.wait(_POLL_MS / 1000):
            yield []

    def look(self, paths: Sequence[Path]) -> None:
        """Import whatever has changed under these paths."""
        files = [file for file in walking.walk(paths, self._folder) if isinstance(file, File)]
        now = {file.path: (file.size, file.modified_ns, may_be_growing(file.modified_ns)) for file in files}
        changed = [file for file in files if self._read.get(file.path) != now[file.path]]
        self._lately = {file.path for file in files if time.time_ns() - file.modified_ns < _LATELY_NS} | {
            path for path in self._lately if path not in paths
        }
        if not changed:
            return
        locked: set[str] = set()  # these are tried again at the next poll
        upgrading.ensure_current(self._folder, wait=0)
        with self._writer.locked(wait=0):
            summary = importer.import_paths(
                self._writer,
                settings.load(self._folder),
                [f.path for f in changed],
                live=True,
                on_locked=locked.add,
            )
        self._read |= {file.path: now[file.path] for file in changed if file.name not in locked}
        if summary.imported or summary.rejected or summary.summaries or summary.merged:
            self._on_import(summary)


class BackgroundWatcher:
    """A watcher on its own thread, for the app and the overlay. Its folders can be changed."""

    def __init__(
        self,
        folder: Path,
        always: Sequence[Path] = (),
        on_trouble: Callable[[str], None] = lambda message: None,
    ) -> None:
        self._folder = folder
        self._always = importer.existing(always)
        self._on_trouble = on_trouble
        self._running: tuple[Watcher, threading.Thread] | None = None
        self.paths: list[Path] = []
        self.missing: list[Path] = []

    @property
    def trouble(self) -> str:
        return self._running[0].trouble if self._running else ""

    def follow_settings(self) -> None:
        """Watch the folders given at the start, and those in the settings that exist."""
        saved = [Path(name).expanduser() for name in settings.load(self._folder).watch_folders]
        named = list(dict.fromkeys([*self._always, *saved]))
        self.missing = [path for path in named if not path.exists()]
        wanted = [path for path in named if path not in self.missing]
        if wanted == self.paths:
            return
        self.close()
        self.paths = wanted
        if wanted:
            watcher = Watcher(self._folder, wanted, on_trouble=self._on_trouble)
            self._running = watcher, threading.Thread(target=watcher.run, name="watcher", daemon=True)
            self._running[1].start()

    def start_again(self) -> None:
        """The database may now lack hands that were read before, and their files may never change again."""
        self.close()
        self.follow_settings()

    def close(self) -> None:
        if self._running:
            self._running[0].stop.set()
            self._running[1].join(5)
        self._running, self.paths = None, []
