"""What the reading process hands to a worker, and what it gets back."""

import re
import time
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from parsers.text.formats import Context
from tracker.settings import Settings
from tracker.store.catalog import Batch, Source
from tracker.store.schema import TextRow

_PATIENCE_NS = 5 * 60 * 10**9


def may_be_growing(modified_ns: int) -> bool:
    """Whether a watched file's last hand is still waited for, if it cannot be read."""
    return time.time_ns() - modified_ns < _PATIENCE_NS


def file_name(path: str) -> str:
    """By either separator, since a database may have been made on another system."""
    return re.split(r"[\\/]", path)[-1]


class Task(NamedTuple):
    """What stays the same from job to job."""

    folder: Path
    time_zones: dict[str, str]
    heroes: dict[str, list[str]]
    own_zone: str
    code_pages: dict[str, str]
    live: bool = False  # clients are writing, so a bad last hand is waited for and not rejected
    owners: Mapping[str, list[str]] = {}  # by site: who is the hero of a hand that several saved, in order

    @classmethod
    def of(cls, folder: Path, settings: Settings, *, live: bool = False) -> "Task":
        return cls(
            folder, settings.time_zones, settings.heroes, settings.zone_name, settings.code_pages, live
        )

    def context(self, path: str) -> Context:
        return Context(file_name(path), self.time_zones, self.heroes, self.own_zone)


class Text(NamedTuple):
    """Whole blocks of one file, still to be split."""

    path: str
    format: str
    line: int
    text: str
    code_page: str  # as guessed; empty for Unicode
    before: Source | None = None  # how an earlier import left the file
    after: Source | None = None  # on a file's last piece: what to record, once its tail is known


class Unread(NamedTuple):
    """A file, or the rest of one, that gives no hands."""

    path: str
    reason: str
    skipped: bool  # it is no hand history; else it may hold hands that are now missing
    locked: bool = False  # the system would not let it be read, which may pass
    site: str | None = None  # with `hand_id`, for one hand whose text is lost
    hand_id: str | None = None


class Done(NamedTuple):
    """An archive, or a stored batch, whose contents have all been handed over."""

    source: Source | str


Piece = Text | TextRow | Unread | Done


class Problem(NamedTuple):
    source_file: str
    line: int | None
    hand_id: str | None
    reason: str
    status: str  # rejected, skipped, unsupported, or superseded by another copy


@dataclass
class Derived:
    """One job's batch, on disk but not yet committed."""

    batch: Batch | None = None
    kinds: dict[int, str] = field(default_factory=dict)  # hand, summary or a problem's status, by key
    repeats: Counter[str] = field(default_factory=Counter)  # met twice within the job
    sites: dict[int, str] = field(default_factory=dict)  # of hands, by key
    problems: list[Problem] = field(default_factory=list)
    sources: list[Source] = field(default_factory=list)
    confirmed: list[int | None] = field(default_factory=list)  # keys of stored last blocks met unchanged
    outgrown: dict[int, str] = field(
        default_factory=dict
    )  # by a stored last block's key, what it may have become
    finished: list[str] = field(default_factory=list)  # batches
    dropped: list[Problem] = field(default_factory=list)  # stored hands that can no longer be read
    guessed: set[tuple[str, str]] = field(default_factory=set)  # sites, each with a code page
    disputed: list[Problem] = field(default_factory=list)  # copies whose money is not the stored hand's
