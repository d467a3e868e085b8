"""An import: find what is new, derive it, and commit each batch without its duplicates."""

import contextlib
import os
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np

from tracker.errors import UsageError
from tracker.importing import files, heroes, pool, rereading, walking
from tracker.importing.intake import ImportSummary, take_back, take_in
from tracker.importing.pieces import Piece, Task, Unread, may_be_growing
from tracker.importing.stale import StaleProblems
from tracker.importing.walking import File
from tracker.notices import Progress
from tracker.settings import Settings
from tracker.store import catalog
from tracker.store.catalog import Source
from tracker.store.writer import Writer

_BEGUN_BYTES = 16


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
    restore_deleted: bool = False,
    workers: int | None = None,
    progress: Progress = lambda done, total: None,
    on_locked: Callable[[str], None] = lambda name: None,
) -> ImportSummary:
    """The writer must be locked. `force` reads unchanged files too, and so does `restore_deleted`."""
    started, summary = time.perf_counter(), ImportSummary()
    rereading.catch_up(writer, settings)
    found = list(walking.walk(paths, writer.folder))
    names = [] if force or restore_deleted else [file.name for file in found if isinstance(file, File)]
    with catalog.connect(writer.folder) as db:
        known = catalog.sources(db, names)
    changed = [file for file in found if not _is_unchanged(file, known, live)]
    summary.files, summary.unchanged = len(found), len(found) - len(changed)
    total = sum(_text_size(file, known) for file in changed if isinstance(file, File))

    def pieces() -> Iterator[Piece]:
        for file in changed:
            for piece in [file] if isinstance(file, Unread) else files.read(file, known.get(file.name)):
                if isinstance(piece, Unread) and piece.locked:
                    on_locked(piece.path)
                if not (live and isinstance(file, File) and _may_pass(file, piece)):
                    yield piece

    task = Task.of(writer.folder, settings, live=live)
    stale = StaleProblems(writer) if changed else None
    with contextlib.closing(pool.derive(task, pieces(), total, workers, progress)) as results:
        for derived in results:
            assert stale
            writer.remove(np.array(stale.after(derived, known), np.int64))
            (take_back if restore_deleted else take_in)(writer, task, derived, summary)
            writer.commit(derived.sources)
    may_tell = summary.summaries or summary.merged or (summary.imported and not live)
    if may_tell and heroes.settle(writer, task):
        writer.commit()
    writer.compact()
    summary.seconds = time.perf_counter() - started
    return summary


def _may_pass(file: File, piece: Piece) -> bool:
    """A file that a client has only begun, or holds locked while it writes, is no problem yet."""
    is_early = isinstance(piece, Unread) and (piece.locked or (piece.skipped and file.size < _BEGUN_BYTES))
    return is_early and may_be_growing(file.modified_ns)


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
