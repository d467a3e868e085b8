"""Rejections that a later import puts right: a hand since finished or mended, a file since readable."""

from collections import defaultdict
from functools import lru_cache
from pathlib import Path

import numpy as np

from tracker.importing.pieces import Derived, file_name
from tracker.store import batches
from tracker.store.catalog import Batch, Source
from tracker.store.writer import Writer

_COLUMNS = ["hand_key", "site", "source_file", "hand_id", "line", "cut_off", "status"]
_DAMAGED_LINES = 2  # a sound copy has all of a rejected text's lines but these
_FEWEST_LINES = 8  # fewer could be any hand's
_Row = tuple[int, str | None, str, str | None, int | None, bool | None, str]


@lru_cache(maxsize=4096)
def _rows(folder: Path, name: str, checksum: str) -> list[_Row]:
    table = batches.read(folder, Batch(name, 0, None, None, {"problems": checksum}), "problems", _COLUMNS)
    rows = zip(*(column.to_pylist() for column in table.columns), strict=True)
    return [row for row in rows if row[-1] != "unsupported"]


class StaleProblems:
    """Knows the rejections that were stored before this import began."""

    def __init__(self, writer: Writer) -> None:
        self._folder, self._writer = writer.folder, writer
        self._old = {
            row[0]: row
            for batch in writer.having("problems")
            for row in _rows(writer.folder, batch.name, batch.files["problems"])
        }

    def after(self, derived: Derived, before: dict[str, Source]) -> list[int]:
        """The keys of those that this job makes untrue."""
        if not self._old:
            return []
        paths = {source.path for source in derived.sources}
        hands: set[tuple[str | None, str | None]] = set()
        if derived.batch and derived.sites:
            table = batches.read(self._folder, derived.batch, "hands", ["site", "source_file", "hand_id"])
            sites, files, ids = (column.to_pylist() for column in table.columns)
            hands = {*zip(sites, ids, strict=True), *zip(files, ids, strict=True)}
            paths.update(files)
        names = {file_name(path) for path in paths}
        summaries: set[tuple[str | None, str | None]] = set()  # whose text had been lost
        if derived.batch and "summaries" in derived.batch.files:
            rows = batches.read(
                self._folder, derived.batch, "summaries", ["site", "tournament_id"]
            ).to_pylist()
            summaries = {(row["site"], f"summary {row['tournament_id']}") for row in rows}
        # A cut-off last hand that the file now ends differently after: it has been written out.
        outgrown = {
            old.tail_key
            for source in derived.sources
            if (old := before.get(source.path)) and old.tail_key != source.tail_key and source.size > old.size
        }
        # A document is read whole, so a hand that was cut off and is not met so again has been written out.
        regrown = {
            source.path
            for source in derived.sources
            if not source.format and (old := before.get(source.path)) and source.size > old.size
        }
        stale = [
            key
            for key, site, path, hand_id, line, cut_off, _ in self._old.values()
            if key not in derived.kinds
            and (
                (line is None and hand_id is None and _is_among(path, paths, names))
                or (path, hand_id) in hands
                or (site, hand_id) in summaries
                or (cut_off and (site, hand_id) in hands)
                or (
                    (key in outgrown or (cut_off and line and path in regrown))
                    and key not in derived.confirmed
                )
            )
        ]
        suspects = [
            key
            for key, site, path, hand_id, line, *_ in self._old.values()
            if line
            and key not in derived.kinds
            and ((site, hand_id) in hands if hand_id else file_name(path) in names)
        ]
        stale = list({*stale, *self._mended(suspects, derived)})
        for key in stale:
            del self._old[key]
        return stale

    def _mended(self, suspects: list[int], derived: Derived) -> list[int]:
        """Ids collide and can be damaged, and copies lie anywhere, so it is the text that tells."""
        if not suspects or not derived.batch:
            return []
        texts = batches.read(self._folder, derived.batch, "texts", ["kind", "text"]).to_pydict()
        damaged = {row.hand_key: _lines(row.text) for row in self._writer.rows(np.array(suspects, np.int64))}
        by_line: dict[str, list[int]] = defaultdict(list)
        for key, lines in damaged.items():
            if len(lines) >= _FEWEST_LINES:
                for line in sorted(lines, key=len)[-1 - _DAMAGED_LINES :]:  # one of these is sound
                    by_line[line].append(key)
        sound = (
            _lines(text)
            for kind, text in zip(texts["kind"], texts["text"], strict=True)
            if kind in ("hand", "summary")
        )
        return [
            key
            for lines in sound
            for line in lines & by_line.keys()
            for key in by_line[line]
            if len(damaged[key] - lines) <= _DAMAGED_LINES
        ]


def _lines(text: str) -> set[str]:
    return {line.strip() for line in text.split("\n")} - {""}


def _is_among(path: str, paths: set[str], names: set[str]) -> bool:
    """A file that was moved, or dropped on the app, is known by its name."""
    return path in paths or (file_name(path) in names and not Path(path).exists())
