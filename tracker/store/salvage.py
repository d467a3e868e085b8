"""Read the text of a batch that is old, unlisted or damaged, and save what can be saved of it."""

import contextlib
import json
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from tracker.store import batches
from tracker.store.catalog import Batch
from tracker.store.schema import TextRow

_UNREADABLE = (pa.ArrowException, OSError, ValueError, LookupError, TypeError, AttributeError, OverflowError)
_BYTE_CRCS = [zlib.crc32(bytes([byte]), 0xFFFFFFFF) ^ 0xFFFFFFFF for byte in range(256)]
_BY_TOP_BYTE = {crc >> 24: byte for byte, crc in enumerate(_BYTE_CRCS)}


class Saved(NamedTuple):
    rows: list[dict[str, Any]]
    whole: bool  # nothing of the file is lost


def salvage(folder: Path, batch: Batch, table: str, footer: bytes | None = None) -> Saved:
    """`batch.files` may hold an empty checksum, where none is known. `footer` is a copy of the file's."""
    try:
        data = batch.path(folder, table).read_bytes()
    except FileNotFoundError:
        return Saved([], False)
    size, _, known = batch.files.get(table, "").partition(":")
    crc = int(known, 16) if known else batches.crc_in_name(batch.name) if table == batch.text_table else None
    if crc is None or zlib.crc32(data) == crc:
        return _read(data)
    if int(size or len(data)) == len(data):
        for mended, bits in _with_one_byte_mended(data, crc):
            saved = _read(mended)
            # Any byte fits a checksum by chance too often; rows with their own checksums settle it.
            if saved.whole and (bits == 1 or "checksum" in saved.rows[0]):
                return saved
    if footer and size:
        data = data[: int(size) - len(footer)].ljust(int(size) - len(footer), b"\0") + footer
    saved = _read(data)
    return saved._replace(whole=saved.whole and "checksum" in saved.rows[0])


def _with_one_byte_mended(data: bytes, crc: int) -> Iterator[tuple[bytes, int]]:
    """A CRC is linear: running its error backward through the file finds the one byte that would cause it."""
    error = zlib.crc32(data) ^ crc
    for at in range(len(data) - 1, -1, -1):
        byte = _BY_TOP_BYTE[error >> 24]
        error = (error ^ _BYTE_CRCS[byte]) << 8 | byte
        if error < 256:
            yield data[:at] + bytes([data[at] ^ error]) + data[at + 1 :], error.bit_count()


def _read(data: bytes) -> Saved:
    rows: list[dict[str, Any]] = []
    expected = -1
    with contextlib.suppress(*_UNREADABLE):
        file = pq.ParquetFile(pa.py_buffer(data))
        expected = file.metadata.num_rows
        for group in range(file.num_row_groups):
            with contextlib.suppress(*_UNREADABLE):
                table = file.read_row_group(group, use_threads=False)
                table.validate(full=True)
                rows += filter(_is_sound, table.to_pylist())
    return Saved(rows, len(rows) == expected > 0)


def _is_sound(row: dict[str, Any]) -> bool:
    return "checksum" not in row or _text_row(row).checksum() == row["checksum"]


def _text_row(row: dict[str, Any]) -> TextRow:
    return TextRow(*(row[name] for name in TextRow._fields if name in row))


def lies_within(footer: bytes, keys: Sequence[int]) -> bool:
    """Whether every row of the text file with this footer is among these."""
    with contextlib.suppress(*_UNREADABLE):
        about = pq.read_metadata(pa.py_buffer(b"PAR1" + footer))
        mark = about.metadata[b"keys"].decode()
        first = int(mark.partition(":")[0])
        runs = (keys[at : at + about.num_rows] for at, key in enumerate(keys) if key == first)
        return mark in map(batches.mark_of, runs)
    return False


def as_text_rows(folder: Path, batch: Batch, rows: list[dict[str, Any]]) -> list[TextRow]:
    """Format 1 kept a row's kind, and a whole file's problem, only in its other tables."""
    if not rows or "kind" in rows[0]:
        return list(map(_text_row, rows))
    hands = {row["hand_key"] for row in salvage(folder, batch, "hands").rows}
    problems = {row["hand_key"]: row for row in salvage(folder, batch, "problems").rows}
    found = []
    for row in rows:
        key, text = row["hand_key"], row.get("text")
        if not row.get("format"):
            problem = problems.get(key)
            text = problem and json.dumps([problem["reason"], problem["status"] == "skipped"])
        if text:
            kind = "hand" if key in hands else problems[key]["status"] if key in problems else "summary"
            found.append(
                TextRow(key, kind, row["format"], row["source_file"], row["line"], row["preamble"], text)
            )
    return found
