"""One job: parse some pieces, derive their tables, and write them as a batch."""

import gc
import json
import time
from collections.abc import Iterable
from decimal import Decimal
from typing import Any

import pyarrow as pa

from parsers.game.chips import UNIT
from parsers.game.hand import Hand, Rejection, TournamentSummary
from parsers.game.keys import digest
from parsers.reading import Reading, read_blocks, zoned
from parsers.sites.pokerstars_brands import key_if_mistaken
from parsers.splitting import detect, formats, split
from parsers.text import decoding
from parsers.text.formats import Block, Format
from tracker.importing import code_pages, joining
from tracker.importing.deriving import raw_tables_of
from tracker.importing.joining import Copy
from tracker.importing.pieces import Derived, Done, Piece, Problem, Task, Text, Unread, may_be_growing
from tracker.store import batches, facts
from tracker.store.schema import SCHEMAS, TextRow, texts_table

_LIVE_SECONDS = 24 * 3600  # more than any mistake of time zone


def run(task: Task, pieces: Iterable[Piece]) -> Derived:
    # Parsing makes millions of tuples and no cycles; the collector would take a third of the time.
    collecting = gc.isenabled()
    gc.disable()
    try:
        job = _Job(task)
        for piece in pieces:
            job.add(piece)
        return job.finish()
    finally:
        if collecting:
            gc.enable()


def _digest(*texts: str) -> int:
    return digest("\n".join(texts).encode("utf-8", "replace"))


def _blocks_of(row: TextRow) -> list[tuple[Format, Block]]:
    """Stored text is cut up again, and if it was no hand its format is found again: either may have improved."""
    format, block = formats()[row.format], Block(row.text, row.line, row.preamble)
    if row.preamble or (format.split and row.kind in ("hand", "summary")):
        return [(format, block)]
    found = format if row.kind == "hand" else detect(row.text) or (None if format.split else format)
    return (list(split(row.text, found, row.line)) if found else []) or [(format, block)]


class _Job:
    def __init__(self, task: Task) -> None:
        self.task = task
        self.derived = Derived()
        self.copies: dict[int, list[Copy[Hand]]] = {}  # by the key that the parser gives
        self.summaries: dict[int, list[Copy[TournamentSummary]]] = {}
        self.old_keys: dict[int, int] = {}  # by the same: the key that the hand was first stored under
        self.texts: list[TextRow] = []
        self.problems: list[dict[str, Any]] = []

    def add(self, piece: Piece) -> None:
        if isinstance(piece, Text):
            self._add_text(piece)
        elif isinstance(piece, Unread):
            self._add_unread(piece)
        elif isinstance(piece, Done):
            source = piece.source
            self.derived.finished.append(source) if isinstance(source, str) else self.derived.sources.append(
                source
            )
        elif piece.format:
            self._add_stored(code_pages.as_named(piece, self.task.code_pages))
        else:
            self._add_unread(Unread(piece.source_file, *json.loads(piece.text)))

    def _read(self, blocks: Iterable[tuple[Format, Block]], path: str) -> list[Reading]:
        return list(read_blocks(blocks, self.task.context(path)))

    def _add_unread(self, piece: Unread) -> None:
        status = "skipped" if piece.skipped else "rejected"
        row = TextRow(_digest(piece.path, piece.reason), status, "", piece.path, 0, "", json.dumps(piece[1:]))
        self._keep_problem(
            row, Problem(piece.path, None, piece.hand_id, piece.reason, status), piece.site, True
        )

    def _add_stored(self, row: TextRow) -> None:
        readings = self._read(_blocks_of(row), row.source_file)
        for reading in readings:
            self._keep(reading, row.source_file, row.code_page, row.guessed_code_page)
        if row.kind != "hand":
            return
        first = readings[0].result
        if isinstance(first, Hand):
            self.old_keys[first.key] = min(row.hand_key, self.old_keys.get(first.key, row.hand_key))
        elif isinstance(first, Rejection):
            self.derived.dropped.append(
                Problem(row.source_file, row.line, first.hand_id, first.reason, "rejected")
            )

    def _add_text(self, piece: Text) -> None:
        before, after = piece.before, piece.after
        old_key, old_digest = (before.tail_key, before.tail_digest) if before else (None, None)
        latest = (before.last_hand, before.last_played_at) if before else (None, None)
        key, tail, fresh = None, None, True
        waiting = self.task.live and after and may_be_growing(after.modified_ns)
        code_page = code_pages.for_format(piece.format, piece.code_page, self.task.code_pages)
        text = decoding.recoded(piece.text, piece.code_page, code_page)
        readings = self._read(zoned(text, formats()[piece.format], piece.line, piece.path), piece.path)
        for reading in readings:
            _, block, result = reading
            was_tail = before and block.line == before.resume_line
            if old_digest is not None and _digest(block.text) == old_digest:
                key = old_key
                self.derived.confirmed.append(old_key)
            elif waiting and reading is readings[-1] and isinstance(result, Rejection):
                key = old_key if was_tail else None
                break
            else:
                key = self._keep(reading, piece.path, code_page, piece.code_page)
                if old_key is not None and (was_tail or key == old_key):
                    self.derived.outgrown[old_key] = block.text
                if isinstance(result, Hand) and (mistaken := key_if_mistaken(result, block.text)):
                    self.derived.outgrown[mistaken] = block.text
                if isinstance(result, Hand) and (fresh or (result.played_at or 0) >= (latest[1] or 0)):
                    latest, fresh = (result.key, result.played_at), False  # some rooms write newest first
        else:
            tail = _digest(readings[-1].block.text) if readings else None
        if after:
            has_grown = before and before.size < after.size
            is_old = latest[1] and after.modified_ns / 1e9 - latest[1] > _LIVE_SECONDS
            if is_old and not has_grown and (len(readings) > 1 or piece.line > 1):
                latest = None, None  # it was copied here, and is no table in play
            self.derived.sources.append(
                after._replace(tail_key=key, tail_digest=tail, last_hand=latest[0], last_played_at=latest[1])
            )

    def _keep(self, reading: Reading, path: str, code_page: str | None, guessed: str | None) -> int:
        format, (text, line, preamble), result = reading
        if text.isascii() and preamble.isascii():
            code_page = guessed = ""
        elif code_page and format.site not in self.task.code_pages:
            self.derived.guessed.add((format.site, code_page))

        def row(key: int, kind: str) -> TextRow:
            return TextRow(key, kind, format.name, path, line, preamble, text, 0, None, code_page, guessed)

        if isinstance(result, Hand):
            self._keep_copy(self.copies.setdefault(result.key, []), result, row(result.key, "hand"))
            return result.key
        if isinstance(result, TournamentSummary):
            key, as_read = joining.summary_keys(reading, result, self.task)
            kept = row(key, "summary")._replace(read_key=None if as_read == key else as_read)
            self._keep_copy(self.summaries.setdefault(key, []), result, kept)
            return key
        status = "unsupported" if result.unsupported else "rejected"
        key = _digest(text) if result.unsupported else _digest(path, text)
        problem = Problem(path, line, result.hand_id, result.reason, status)
        self._keep_problem(row(key, status), problem, format.site, result.cut_off)
        return key

    def _keep_copy(self, others: list[Copy[Any]], told: Hand | TournamentSummary, row: TextRow) -> None:
        knows = joining.knows(told, row)
        if others:
            self.derived.repeats[row.kind] += 1
        if all(other.row.knows != knows for other in others):
            others.append(Copy(told, row._replace(knows=knows)))

    def _keep_problem(self, row: TextRow, problem: Problem, site: str | None, cut_off: bool) -> None:
        if row.hand_key in self.derived.kinds:
            self.derived.repeats[row.kind] += 1
            return
        self.derived.kinds[row.hand_key] = row.kind
        self.derived.problems.append(problem)
        self.texts.append(row)
        more = {"hand_key": row.hand_key, "site": site, "cut_off": cut_off and bool(site)}
        self.problems.append(problem._asdict() | more)

    def _one_hand(self, read_key: int, found: list[Copy[Hand]]) -> tuple[Hand, list[TextRow]]:
        hand, rows, disputed = joining.one_hand(found, self.task)
        self.derived.disputed += disputed
        key = self.old_keys.get(read_key, read_key)
        if key != read_key:  # tags and users' own tables hold the old one
            hand, rows = (
                hand._replace(key=key),
                [row._replace(hand_key=key, read_key=read_key) for row in rows],
            )
        return hand, rows

    def _raw_tables(self) -> dict[str, pa.Table]:
        """It lets go of the hands, so that the SQL can use their memory."""
        hands, paths = [], []
        for read_key, found in self.copies.items():
            hand, rows = self._one_hand(read_key, found)
            hands.append(hand)
            paths.append(rows[0].source_file)
            self.texts += rows
            self.derived.kinds[hand.key], self.derived.sites[hand.key] = "hand", hand.site
        self.copies = {}
        return raw_tables_of(hands, paths)

    def finish(self) -> Derived:
        tables = facts.derive(self._raw_tables()) if self.copies else {}
        rows: dict[str, list[dict[str, Any]]] = {"summaries": [], "problems": self.problems}
        for key, found in self.summaries.items():
            rows["summaries"].append(_summary_row(joining.one_summary(found, self.task)) | {"hand_key": key})
            self.texts += [copy.row for copy in found]
            self.derived.kinds[key] = "summary"
        if self.texts:
            tables["texts"] = texts_table(self.texts)
            tables |= {name: pa.Table.from_pylist(some, SCHEMAS[name]) for name, some in rows.items()}
            self.derived.batch = batches.write(self.task.folder, tables)
        return self.derived


def _summary_row(summary: TournamentSummary) -> dict[str, Any]:
    row: dict[str, Any] = summary._asdict()
    for column in SCHEMAS["summaries"]:
        if pa.types.is_decimal(column.type) and row[column.name] is not None:
            row[column.name] = Decimal(row[column.name]) / UNIT
    started_at = summary.started_at and summary.started_at * 10**6
    row["prizes"] = ",".join(str(Decimal(prize) / UNIT) for prize in summary.prizes) or None
    return row | {"started_at": started_at, "imported_at": time.time_ns() // 1000}
