"""One job: parse some pieces, derive their tables, and write them as a batch."""

import gc
import time
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

import pyarrow as pa

from parsers.formats import Block
from parsers.ledger import digest
from parsers.model import Hand, Rejection, TournamentSummary
from parsers.money import UNIT
from parsers.reading import Result, formats
from tracker.importing.parsing import Blocks, Parser, Plain
from tracker.importing.pieces import Derived, Done, Piece, Problem, Stored, Task, Text, Unread, may_be_growing
from tracker.store import batches
from tracker.store.schema import SCHEMAS

_HANDS = (Hand, Plain)


def run(task: Task, pieces: Sequence[Piece]) -> Derived:
    # Parsing makes millions of tuples and no cycles; the collector would take a third of the time.
    collecting = gc.isenabled()
    gc.disable()
    try:
        job = _Job(task)
        for parsed in job.parser.parse(pieces):
            job.add(*parsed)
        return job.finish()
    finally:
        if collecting:
            gc.enable()


def _digest(*texts: str) -> int:
    return digest("\n".join(texts).encode("utf-8", "replace"))


class _Job:
    def __init__(self, task: Task) -> None:
        self.task = task
        self.derived = Derived()
        self.parser = Parser(task)
        self.texts: list[tuple[Any, ...]] = []
        self.rows: dict[str, list[dict[str, Any]]] = {"summaries": [], "problems": []}

    def add(self, piece: Piece, blocks: Blocks, results: Iterator[Result | Plain]) -> None:
        if isinstance(piece, Text):
            self._add_text(piece, blocks, results)
        elif isinstance(piece, Stored):
            self._keep(next(results), *piece)
        elif isinstance(piece, Unread):
            problem = Problem(
                piece.path, None, None, piece.reason, "skipped" if piece.skipped else "rejected"
            )
            if self._keep_text(
                key := _digest(piece.path, piece.reason), problem.status, piece.path, "", Block("", 0)
            ):
                self.derived.problems.append(problem)
                self.rows["problems"].append(problem._asdict() | {"hand_key": key})
        elif isinstance(piece, Done):
            self.derived.sources.append(piece.source)

    def _add_text(self, piece: Text, blocks: Blocks, results: Iterator[Result | Plain]) -> None:
        before, after = piece.before, piece.after
        old_key, old_digest = (before.tail_key, before.tail_digest) if before else (None, None)
        latest = (before.last_hand, before.last_played_at) if before else (None, None)
        key, fresh = None, True
        waiting = self.task.live and after and may_be_growing(after.modified_ns)
        for (format, block), result in zip(blocks, results, strict=True):
            if old_digest is not None and _digest(block.text) == old_digest:
                key = old_key
                self.derived.confirmed.append(old_key)
                continue
            if isinstance(result, _HANDS):
                if result.key == old_key:
                    self.derived.outgrown.append(result.key)
                if fresh or (result.played_at or 0) >= (latest[1] or 0):  # some rooms write newest first
                    latest, fresh = (result.key, result.played_at), False
            elif waiting and block is blocks[-1][1] and isinstance(result, Rejection):
                key = None
                break
            key = self._keep(result, piece.path, format.name, block)
        if after:
            tail = _digest(blocks[-1][1].text) if key is not None else None
            self.derived.sources.append(
                after._replace(tail_key=key, tail_digest=tail, last_hand=latest[0], last_played_at=latest[1])
            )

    def _keep(self, result: Result | Plain, path: str, format: str, block: Block) -> int:
        if isinstance(result, _HANDS):
            if self._keep_text(result.key, "hand", path, format, block):
                self.parser.keep(result, path)
                self.derived.sites[result.key] = result.site
            return result.key
        if isinstance(result, TournamentSummary):
            if self._keep_text(key := _digest(repr(tuple(result))), "summary", path, format, block):
                self.rows["summaries"].append(_summary_row(result) | {"hand_key": key})
            return key
        status = "unsupported" if result.unsupported else "rejected"
        key = _digest(block.text) if result.unsupported else _digest(path, block.text)
        if self._keep_text(key, status, path, format, block):
            problem = Problem(path, block.line, result.hand_id, result.reason, status)
            self.derived.problems.append(problem)
            extra = {"hand_key": key, "site": formats()[format].site, "cut_off": result.cut_off}
            self.rows["problems"].append(problem._asdict() | extra)
        return key

    def _keep_text(self, key: int, kind: str, path: str, format: str, block: Block) -> bool:
        if key in self.derived.kinds:
            self.derived.repeats[kind] += 1
            return False
        self.derived.kinds[key] = kind
        self.texts.append((key, format, path, block.line, block.preamble, block.text))
        return True

    def finish(self) -> Derived:
        if self.texts:
            tables = self.parser.derive()
            tables["texts"] = pa.table(list(zip(*self.texts, strict=True)), schema=SCHEMAS["texts"])
            tables |= {name: pa.Table.from_pylist(found, SCHEMAS[name]) for name, found in self.rows.items()}
            self.derived.batch = batches.write(self.task.folder, tables)
        return self.derived


def _summary_row(summary: TournamentSummary) -> dict[str, Any]:
    row: dict[str, Any] = summary._asdict()
    for column in SCHEMAS["summaries"]:
        if pa.types.is_decimal(column.type) and row[column.name] is not None:
            row[column.name] = Decimal(row[column.name]) / UNIT
    started_at = summary.started_at and summary.started_at * 10**6
    return row | {"started_at": started_at, "imported_at": time.time_ns() // 1000}
