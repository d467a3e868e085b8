"""An import: find what is new, derive it, and commit each batch without its duplicates."""

import contextlib
import os
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from tracker.errors import UsageError
from tracker.importing import files, pool, walking
from tracker.importing.pieces import Derived, Piece, Problem, Task, Unread, may_be_growing
from tracker.importing.stale import StaleProblems
from tracker.importing.summaries import name_heroes
from tracker.importing.walking import File
from tracker.settings import Settings
from tracker.store import batches, catalog
from tracker.store.catalog import Batch, Source
from tracker.store.keys import KeySet
from tracker.store.writer import Writer

Progress = Callable[[int, int], None]  # bytes done, and in all
_LISTED_PROBLEMS = 100


@dataclass
class ImportSummary:
    """Accounts for every file and every hand that an import met."""

    files: int = 0
    imported: int = 0
    duplicates: int = 0  # already stored, or deleted by the user
    rejected: int = 0  # hands, and files that may hold hands
    unsupported: int = 0
    seconds: float = 0
    summaries: int = 0
    unchanged: int = 0  # files
    skipped: int = 0  # files that are no hand histories
    sites: Counter[str] = field(default_factory=Counter)  # hands imported
    problems: list[Problem] = field(default_factory=list)  # the first few

    @property
    def recognised_nothing(self) -> bool:
        return not (self.imported + self.duplicates + self.unsupported + self.summaries + self.unchanged)

    def count(self, derived: Derived, known: set[int]) -> None:
        kinds = Counter(derived.kinds.values()) + derived.repeats
        new = Counter(kind for key, kind in derived.kinds.items() if key not in known)
        self.imported += new["hand"]
        self.duplicates += kinds["hand"] - new["hand"]
        self.summaries += kinds["summary"]
        self.rejected += kinds["rejected"]
        self.unsupported += kinds["unsupported"]
        self.skipped += kinds["skipped"]
        self.sites.update(site for key, site in derived.sites.items() if key not in known)
        listed = [problem for problem in derived.problems if problem.status != "unsupported"]
        self.problems = sorted(self.problems + listed, key=lambda problem: problem.status)[:_LISTED_PROBLEMS]


def existing(paths: Sequence[str | Path]) -> list[Path]:
    found = [Path(os.path.abspath(Path(path).expanduser())) for path in paths]  # noqa: PTH100 (keeps links)
    for path in found:
        if not path.exists() and not path.is_symlink():
            raise UsageError(
                f"There is no file or folder {path}. Check the spelling, and quote a path with spaces."
            )
    return found


def import_paths(
    writer: Writer,
    settings: Settings,
    paths: Sequence[Path],
    *,
    live: bool = False,
    force: bool = False,
    workers: int | None = None,
    progress: Progress = lambda done, total: None,
    on_locked: Callable[[str], None] = lambda name: None,
) -> ImportSummary:
    """The writer must be locked. `force` reads unchanged files too."""
    started, summary = time.perf_counter(), ImportSummary()
    found = list(walking.walk(paths, writer.folder))
    with catalog.connect(writer.folder) as db:
        known = {} if force else catalog.sources(db, [file.name for file in found if isinstance(file, File)])
    changed = [file for file in found if not _is_unchanged(file, known, live)]
    summary.files, summary.unchanged = len(found), len(found) - len(changed)
    total, done = sum(_text_size(file, known) for file in changed if isinstance(file, File)), 0

    def pieces() -> Iterator[Piece]:
        for file in changed:
            for piece in [file] if isinstance(file, Unread) else files.read(file, known.get(file.name)):
                # A file that a client has just made, or holds locked, is no problem yet.
                if not (live and isinstance(piece, Unread) and (piece.skipped or piece.locked)):
                    yield piece
                elif piece.locked:
                    on_locked(piece.path)

    task = Task(writer.folder, settings.time_zones, settings.heroes, live)
    stale = StaleProblems(writer) if changed else None
    with contextlib.closing(pool.derive(task, pieces(), total, workers)) as results:
        for derived, size in results:
            assert stale
            unwanted = np.array([*derived.outgrown, *stale.after(derived, known)], np.int64)
            add, retire = writer.without(unwanted)
            if retire:
                writer.keys.discard(np.setdiff1d(unwanted, writer.deleted()))
            writer.commit(
                [*add, without_duplicates(writer.folder, derived, writer.keys, summary)],
                retire,
                derived.sources,
            )
            done += size
            progress(min(done, total), total)
    if summary.summaries or (summary.imported and not live):
        name_heroes(writer, task)
    writer.compact()
    summary.seconds = time.perf_counter() - started
    return summary


def without_duplicates(folder: Path, derived: Derived, keys: KeySet, summary: ImportSummary) -> Batch | None:
    """The job's batch, less what `keys` already holds. The rest joins `keys`, and all is counted."""
    own = np.fromiter(derived.kinds, np.int64, len(derived.kinds))
    known = keys.has(own)
    summary.count(derived, set(own[known].tolist()))
    keys.add(own[~known])
    if derived.batch is None or known.all():
        return None
    return batches.rewrite(folder, [derived.batch], own[known]) if known.any() else derived.batch


def _is_unchanged(file: File | Unread, known: dict[str, Source], live: bool) -> bool:
    before = known.get(file.name) if isinstance(file, File) else None
    if not before or not isinstance(file, File):
        return False
    waiting = before.format is not None and before.tail_digest is None
    overdue = waiting and not (live and may_be_growing(file.modified_ns))
    return (before.size, before.modified_ns) == (file.size, file.modified_ns) and not overdue


def _text_size(file: File, known: dict[str, Source]) -> int:
    if file.name.lower().endswith(".zip"):
        return 8 * file.size  # about how well hand histories pack
    return max(0, file.size - known[file.name].resume_at) if file.name in known else file.size
