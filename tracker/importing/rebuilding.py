"""Derive everything again from the stored text, with today's parsers, stats and settings."""

import contextlib
import time
from collections.abc import Iterator

from parsers.formats import Block
from tracker.errors import TrackerError
from tracker.importing import pool
from tracker.importing.importer import ImportSummary, Progress, without_duplicates
from tracker.importing.pieces import Piece, Stored, Task, Unread
from tracker.importing.summaries import name_heroes
from tracker.settings import Settings
from tracker.store import batches, catalog
from tracker.store.catalog import Batch
from tracker.store.keys import KeySet
from tracker.store.writer import Writer

_BYTES_PER_HAND = 1100


def rebuild(
    writer: Writer,
    settings: Settings,
    *,
    drop_damaged: bool = False,
    workers: int | None = None,
    progress: Progress = lambda done, total: None,
) -> ImportSummary:
    """One commit swaps the old batches for the new, so a rebuild that is stopped changes nothing."""
    started, summary, keys = time.perf_counter(), ImportSummary(), KeySet()
    old = list(writer.batches)
    sound = [batch for batch in old if not batches.fault(writer.folder, batch, "texts")]
    if len(sound) < len(old):
        if not drop_damaged:
            raise TrackerError(
                "Some stored text is damaged, so those hands cannot be rebuilt. Restore the files that "
                "`tracker check` names, or run `tracker rebuild --drop-damaged` and import the "
                "originals again."
            )
        with catalog.connect(writer.folder, write=True) as db:
            db.execute("DELETE FROM sources")  # so that the next import reads every file

    keys.add(writer.deleted())
    total, done, new = _BYTES_PER_HAND * sum(batch.rows for batch in sound), 0, []
    pieces = (piece for batch in sound for piece in _pieces(writer, batch))
    task = Task(writer.folder, settings.time_zones, settings.heroes)
    with contextlib.closing(pool.derive(task, pieces, total, workers)) as results:
        for derived, size in results:
            new.append(without_duplicates(writer.folder, derived, keys, summary))
            done += size
            progress(min(done, total), total)
    writer.commit(new, old)
    writer.forget_keys()
    name_heroes(writer, task)
    summary.seconds = time.perf_counter() - started
    return summary


def _pieces(writer: Writer, batch: Batch) -> Iterator[Piece]:
    for row in batches.read(writer.folder, batch, "texts").to_pylist():
        if row["format"]:
            yield Stored(row["source_file"], row["format"], Block(row["text"], row["line"], row["preamble"]))
    if not batches.fault(writer.folder, batch, "problems"):
        for row in batches.read(writer.folder, batch, "problems").to_pylist():
            if row["line"] is None:
                yield Unread(row["source_file"], row["reason"], row["status"] == "skipped")
