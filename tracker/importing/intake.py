"""Take a job's batch into the contents: without what is stored or deleted, and with new copies merged in."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from tracker.importing import pool
from tracker.importing.pieces import Derived, Piece, Problem, Task
from tracker.store import batches, bins, keys
from tracker.store.contents import Contents
from tracker.store.keys import Keys
from tracker.store.schema import TextRow, text_rows

_LISTED_PROBLEMS = 100


@dataclass
class ImportSummary:
    """Accounts for every file and every hand that an import met."""

    files: int = 0
    imported: int = 0
    duplicates: int = 0  # already stored
    rejected: int = 0  # hands, and files that may hold hands
    unsupported: int = 0
    seconds: float = 0
    summaries: int = 0
    unchanged: int = 0  # files
    skipped: int = 0  # files that are no hand histories
    sites: Counter[str] = field(default_factory=Counter)  # hands imported
    problems: list[Problem] = field(default_factory=list)  # the first few
    deleted: int = 0  # hands left out because the user deleted them
    merged: int = 0  # of the duplicates: copies that told something else, and were joined to the stored hand
    guessed: set[tuple[str, str]] = field(default_factory=set)  # sites, each with a code page

    @property
    def recognised_nothing(self) -> bool:
        read = self.imported + self.duplicates + self.deleted + self.unsupported + self.summaries
        return not read + self.unchanged

    def count(self, derived: Derived, stored: set[int], deleted: set[int]) -> None:
        kinds = Counter(derived.kinds.values()) + derived.repeats
        new = [site for key, site in derived.sites.items() if key not in stored and key not in deleted]
        unwanted = len(deleted.intersection(derived.sites))
        self.imported += len(new)
        self.deleted += unwanted
        self.duplicates += kinds["hand"] - len(new) - unwanted
        self.summaries += kinds["summary"]
        self.rejected += kinds["rejected"]
        self.unsupported += kinds["unsupported"]
        self.skipped += kinds["skipped"]
        self.sites.update(new)
        self.guessed |= derived.guessed
        self.list_problems([problem for problem in derived.problems if problem.status != "unsupported"])
        self.list_problems(derived.disputed)

    def list_problems(self, more: list[Problem]) -> None:
        each_once = dict.fromkeys(self.problems + more)
        self.problems = sorted(each_once, key=lambda problem: problem.status)[:_LISTED_PROBLEMS]


def take_in(contents: Contents, task: Task, derived: Derived, summary: ImportSummary | None = None) -> None:
    summary = summary or ImportSummary()
    if derived.outgrown:
        _drop_outgrown(contents, task, derived.outgrown)
    if not (batch := derived.batch):
        return
    own, index = keys.listing(contents.folder, batch), contents.index
    deleted = index.deleted.has(own.stored) | index.deleted.has(own.read)
    stored = ~deleted & (index.stored.has(own.stored) | index.stored.has(own.read))
    summary.count(derived, set(own.stored[stored].tolist()), set(own.stored[deleted].tolist()))
    if len(new_copies := np.unique(own.stored[stored & ~index.copies.has(own.copies)])):
        summary.merged += len(derived.sites.keys() & new_copies.tolist())
        names = np.concatenate([new_copies, own.read[np.isin(own.stored, new_copies)]])
        copies = [*contents.rows(names), *text_rows(contents.texts(batch, new_copies))]
        summary.list_problems(derive_again(contents, task, names, copies).disputed)
    if deleted.any():
        bins.add_copies(contents, batch, own.stored[deleted])
    known = stored | deleted
    if not known.all():
        contents.replace(
            [], [batches.rewrite(contents.folder, [batch], own.stored[known]) if known.any() else batch]
        )


def take_back(contents: Contents, task: Task, derived: Derived, summary: ImportSummary) -> None:
    """As `take_in`, but what was deleted of it leaves the bin first, with every copy that the bin holds."""
    wanted = keys.listing(contents.folder, derived.batch).names() if derived.batch else keys.NO_KEYS
    rows: list[TextRow] = []
    for batch in contents.bins:
        listed = keys.listing(contents.folder, batch)
        if len(found := np.unique(listed.stored[listed.among(wanted)])):
            rows += [row for row in text_rows(contents.texts(batch, found)) if row.text]
            contents.replace([batch], [batches.rewrite(contents.folder, [batch], found)])
    returned = ImportSummary()
    take_in(contents, task, pool.run(task, rows), returned)
    take_in(contents, task, derived, summary)
    summary.imported += returned.imported
    summary.duplicates -= returned.imported
    summary.sites += returned.sites


def derive_again(contents: Contents, task: Task, old: Keys, pieces: Sequence[Piece]) -> Derived:
    """Put what these pieces give in place of the rows with those keys."""
    contents.remove(old)
    take_in(contents, task, derived := pool.run(task, pieces))
    return derived


def _drop_outgrown(contents: Contents, task: Task, grown: dict[int, str]) -> None:
    """A block that was stored without its end or its start gives way to the whole one, whatever each was read as."""

    def is_outgrown(row: TextRow) -> bool:
        now = grown.get(row.hand_key) or grown.get(row.read_key or 0, "")
        return (len(now) > len(row.text) and now.startswith(row.text)) or now.find(row.text[:200]) > 0

    rows = contents.rows(np.fromiter(grown, np.int64))
    if old := {row.hand_key for row in rows if is_outgrown(row)}:
        kept = [row for row in rows if row.hand_key in old and not is_outgrown(row)]
        derive_again(contents, task, np.fromiter(old, np.int64), kept)
