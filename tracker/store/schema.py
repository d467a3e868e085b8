"""Stored text, and the Arrow schemas of the tables that hold what was read."""

import zlib
from typing import NamedTuple

import pyarrow as pa

from tracker.store.columns import COLUMNS

_TYPES = {
    "text": pa.string(),
    "money": pa.decimal128(18, 4),
    "flag": pa.bool_(),
    "int": pa.int32(),
    "key": pa.int64(),
    "crc": pa.uint32(),
    "time": pa.timestamp("us", "UTC"),
}


class TextRow(NamedTuple):
    """One copy of a hand, a summary or a problem. All else in the database can be derived from these."""

    hand_key: int
    kind: str  # hand, summary, rejected, unsupported or skipped
    format: str  # empty for a problem without a block, whose `text` is then the problem itself, as JSON
    source_file: str
    line: int
    preamble: str
    text: str
    knows: int = 0  # a digest of what this copy of a hand reveals
    read_key: int | None = None  # the key that today's parser gives, where it is not the one first stored
    code_page: str | None = None  # that the text was decoded by; empty for Unicode, None before format 3
    guessed_code_page: str | None = None  # what the file was taken for, before any setting

    def checksum(self) -> int:
        """So that the sound rows of a damaged file can be told from the rest."""
        return zlib.crc32(self[6].encode(), zlib.crc32("|".join(map(str, self[:6])).encode()))


SCHEMAS = {
    table: pa.schema([(name, _TYPES[kind]) for name, kind in columns.items()])
    for table, columns in COLUMNS.items()
}


def texts_table(rows: list[TextRow]) -> pa.Table:
    columns = [*zip(*rows, strict=True), [row.checksum() for row in rows]]
    return pa.table(columns, schema=SCHEMAS["texts"]) if rows else SCHEMAS["texts"].empty_table()


def text_rows(table: pa.Table) -> list[TextRow]:
    """Those of an older format lack the last fields."""
    names = [name for name in TextRow._fields if name in table.column_names]
    return list(map(TextRow, *(table[name].to_pylist() for name in names)))
