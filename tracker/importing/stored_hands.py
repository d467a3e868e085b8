"""Stored hands as the ledger's own records, which hold more than the tables do. They are read from their text."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

import pyarrow as pa

from parsers.game.hand import Hand
from parsers.reading import read_blocks
from parsers.splitting import formats
from parsers.text.formats import Block
from tracker.errors import TrackerError
from tracker.importing import joining
from tracker.importing.pieces import Task
from tracker.store.schema import TextRow

_TEXT = (
    "hand_key",
    "kind",
    "format",
    "source_file",
    "line",
    "preamble",
    "text",
    "knows",
    "read_key",
    "code_page",
)
_AT_ONCE = 1000


def query(keys: str) -> str:
    """For every stored copy of some hands, oldest first. `keys` is a query for their keys."""
    return f"""
        SELECT {", ".join(f"t.{name}" for name in _TEXT)}, site, hand_id, hero, epoch(played_at)::BIGINT AS seconds
        FROM stored.hands JOIN stored.texts t USING (hand_key)
        WHERE hand_key IN ({keys}) ORDER BY played_at, length(hand_id), hand_id, hand_key"""


def read(parts: Iterable[pa.RecordBatch]) -> Iterator[Hand]:
    """From the rows of `query`."""
    slices = (part[at : at + _AT_ONCE] for part in parts for at in range(0, len(part), _AT_ONCE))
    for _, rows in groupby((row for some in slices for row in some.to_pylist()), itemgetter("hand_key")):
        yield of_copies(list(rows))


def of_copies(rows: list[dict[str, Any]]) -> Hand:
    # The hero and the time were settled on import, so no setting is needed.
    stored, copies = rows[0], []
    task = Task(Path(), {}, {stored["site"]: [stored["hero"]] if stored["hero"] else []}, "UTC", {})
    for row in (TextRow(*itemgetter(*_TEXT)(row)) for row in rows):
        block = formats()[row.format], Block(row.text, row.line, row.preamble)
        readings = read_blocks([block], task.context(row.source_file))
        copies += [joining.Copy(result, row) for _, _, result in readings if isinstance(result, Hand)]
    if not copies:
        raise TrackerError(f"Hand {stored['hand_id']} can no longer be read. Run `tracker rebuild`.")
    return joining.one_hand(copies, task)[0]._replace(key=stored["hand_key"], played_at=stored["seconds"])
