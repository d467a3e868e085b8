"""Derive stored text again, with today's parsers, stats and settings."""

import contextlib
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from parsers.text import clocks
from tracker import definitions
from tracker.importing import heroes, pool, rereading
from tracker.importing.intake import ImportSummary, take_in
from tracker.importing.pieces import Derived, Done, Piece, Task
from tracker.notices import Progress
from tracker.settings import Settings
from tracker.store import batches, salvage
from tracker.store.catalog import Batch
from tracker.store.contents import Contents
from tracker.store.writer import Writer

_BYTES_PER_HAND = 1300


def pieces_of(folder: Path, some: Sequence[Batch]) -> Iterator[Piece]:
    """Raises `DamageError` at a batch whose text is not as it was written."""
    zones = _zones_by_name(folder, some)
    for batch in some:
        rows = batches.read(folder, batch, batch.text_table).to_pylist()
        for row in salvage.as_text_rows(folder, batch, rows):
            zone = row.format and not row.preamble and zones.get(row.source_file)
            yield row._replace(preamble=zone) if zone else row
        yield Done(batch.name)


def _zones_by_name(folder: Path, some: Sequence[Batch]) -> dict[str, str]:
    """Formats 1 and 2, which have no `code_page`, did not store the zone that a file's name gives away."""
    earliest: dict[str, str] = {}
    for batch in some:
        table = batches.read(folder, batch, batch.text_table, ["source_file", "code_page"])
        paths = [] if "code_page" in table.column_names else table["source_file"].unique().to_pylist()
        if wanted := set(filter(clocks.names_its_start, paths)):
            for row in batches.read(folder, batch, batch.text_table, ["source_file", "text"]).to_pylist():
                if (path := row["source_file"]) in wanted:
                    earliest[path] = clocks.earliest([earliest.get(path, ""), row["text"] or ""])
    return {path: clocks.zone_by_name(path, [line]) for path, line in earliest.items()}


def derive_into(
    contents: Contents,
    settings: Settings,
    pieces: Iterable[Piece],
    rows: int,
    *,
    workers: int | None = None,
    progress: Progress = lambda done, total: None,
    on_job: Callable[[Derived], None] = lambda derived: None,
) -> ImportSummary:
    """`rows` is about how many pieces there are. Nothing is committed."""
    started, summary = time.perf_counter(), ImportSummary()
    task = Task.of(contents.folder, settings)
    with contextlib.closing(pool.derive(task, pieces, _BYTES_PER_HAND * rows, workers, progress)) as results:
        for derived in results:
            take_in(contents, task, derived, summary)
            on_job(derived)
    heroes.settle(contents, task)
    summary.seconds = time.perf_counter() - started
    return summary


def rebuild(writer: Writer, settings: Settings, workers: int | None, progress: Progress) -> ImportSummary:
    """One commit swaps the old batches for the new, so a rebuild that is stopped changes nothing."""
    old, new = writer.having("texts"), Contents(writer.folder, writer.bins)
    rows = sum(batch.rows for batch in old)
    summary = derive_into(
        new, settings, pieces_of(writer.folder, old), rows, workers=workers, progress=progress
    )
    writer.adopt(new)
    writer.commit(derivation=definitions.derivation(), read_with=rereading.read_with(settings))
    return summary
