"""Bring a database from an older release up to date, by deriving it again from its text.

Nothing that the older release reads is changed until one last commit. The work so far is listed in a file,
so that an upgrade that is stopped goes on from there.
"""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from pathlib import Path

from reports.wording import count
from tracker import definitions, notices, settings
from tracker.errors import DamageError
from tracker.importing import rebuilding, renaming, rereading
from tracker.importing.pieces import Derived
from tracker.notices import Progress
from tracker.settings import Settings
from tracker.store import batches, bins, disk, handover, typed, versions
from tracker.store.catalog import INCOMING, Batch
from tracker.store.contents import Contents
from tracker.store.schema import text_rows, texts_table
from tracker.store.writer import Writer

_PROGRESS = "upgrade"
_NAMED = 10  # hands that can no longer be read


@dataclass
class _SoFar:
    plan: list[str]  # the work holds only for these batches, this derivation and these settings
    finished: list[str] = field(default_factory=list)
    staged: list[Batch] = field(default_factory=list)
    dropped: list[str] = field(default_factory=list)


def ensure_current(
    folder: Path,
    wait: float = 600,
    on_wait: Callable[[], None] = lambda: None,
    progress: Progress | None = None,
) -> None:
    if not versions.needs_upgrade(folder) and not rereading.is_due(folder):
        return
    with Writer(folder).locked(wait, on_wait) as writer:
        if versions.needs_upgrade(folder):  # another process may have been quicker
            _upgrade(writer, progress)
        rereading.catch_up(writer, settings.load(folder), progress)


def _resumed(folder: Path, plan: list[str]) -> _SoFar:
    saved = disk.read_sealed(folder / INCOMING / _PROGRESS)
    if not isinstance(saved, dict) or saved["plan"] != plan:
        return _SoFar(plan)
    found = _SoFar(plan, saved["finished"], [Batch(*each) for each in saved["staged"]], saved["dropped"])
    is_damaged = any(batches.fault(folder, batch, table) for batch in found.staged for table in batch.files)
    return _SoFar(plan) if is_damaged else found


def _upgrade(writer: Writer, progress: Progress | None) -> None:
    folder, options, old = writer.folder, settings.load(writer.folder), writer.having("texts")
    plan = [
        definitions.derivation(),
        options.zone_name,
        rereading.read_with(options),
        *(b.name for b in writer.batches),
    ]
    so_far = _resumed(folder, plan)
    writer.keep_incoming = {_PROGRESS, *(batch.name for batch in so_far.staged)}
    handover.keep_numbers(writer, options.session_gap)
    new = Contents(
        folder, so_far.staged or [*_bins_with_new_keys(writer, options), *bins.from_format_1(folder)]
    )
    left = [batch for batch in old if batch.name not in so_far.finished]

    def save(derived: Derived) -> None:
        dropped = [f"{each.source_file}:{each.line}: {each.reason}" for each in derived.dropped]
        so_far.finished += derived.finished
        so_far.staged, so_far.dropped = new.batches, list(dict.fromkeys(so_far.dropped + dropped))
        writer.keep_incoming |= {batch.name for batch in new.batches}
        disk.replace(folder / INCOMING / _PROGRESS, disk.sealed(asdict(so_far)))

    notices.say(
        f"{'Going on with upgrading' if so_far.finished else 'Upgrading'} the database for this release. "
        "This happens once, and can be stopped safely."
    )
    with notices.progress_bar("Upgrading") as bar:
        rows = sum(batch.rows for batch in left)
        rebuilding.derive_into(
            new, options, rebuilding.pieces_of(folder, left), rows, progress=progress or bar, on_job=save
        )
    before, after = _hands_in(writer), _hands_in(new)
    names = renaming.changed(folder, old, new.batches)
    writer.adopt(new)
    # Files that an older release read in part, or took for duplicates, are worth reading again.
    writer.commit(
        derivation=definitions.derivation(), forget_sources=True, read_with=rereading.read_with(options)
    )
    writer.keep_incoming = set()
    with typed.editing(folder):  # makes the spare copy
        pass
    renaming.follow(folder, names)
    _tell(before, after, so_far.dropped)


def _bins_with_new_keys(old: Contents, options: Settings) -> list[Batch]:
    """Imports know what was deleted by its key, and today's parsers may give it another."""
    folder, found = old.folder, Contents(old.folder, old.bins)
    for batch in old.bins:
        if about := bins.about(folder, batch):
            rows, again = text_rows(batches.read(folder, batch, "bin")), Contents(folder)
            rebuilding.derive_into(again, options, rows, len(rows))
            read = (row for each in again.batches for row in text_rows(batches.read(folder, each, "texts")))
            keys = {row.text: row.read_key or row.hand_key for row in read}
            if any(keys.get(row.text) not in (None, row.read_key or row.hand_key) for row in rows):
                rows = [row._replace(read_key=keys.get(row.text, row.read_key)) for row in rows]
                found.replace([batch], [bins.write(folder, texts_table(rows), about)])
    return found.batches


def _hands_in(contents: Contents) -> int | None:
    try:
        return sum(
            len(batches.read(contents.folder, b, "hands", ["hand_key"])) for b in contents.having("hands")
        )
    except DamageError:
        return None


def _tell(before: int | None, after: int | None, dropped: list[str]) -> None:
    change = "" if before in (None, after) else f", where there were {before:,}"
    notices.say(f"The upgrade is done: {count(after or 0, 'hand')}{change}.")
    if dropped:
        notices.say(
            f"Found to be damaged, and now left out of results: {count(len(dropped), 'hand')}. "
            'Their text is kept, and `tracker sql "FROM rejected"` lists them.'
        )
        for line in dropped[:_NAMED]:
            notices.say(f"  {line}")
