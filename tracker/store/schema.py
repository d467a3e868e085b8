"""The stored tables that hold what was read. Those derived from it take their columns from `sql/facts`."""

import zlib
from typing import NamedTuple

import pyarrow as pa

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

    def checksum(self) -> int:
        """So that the sound rows of a damaged file can be told from the rest."""
        return zlib.crc32(self[6].encode(), zlib.crc32("|".join(map(str, self[:6])).encode()))


def _schema(columns: str) -> pa.Schema:
    """From `name:type` words; a bare name is text."""
    pairs = (f"{word}:text".split(":")[:2] for word in f"hand_key:key {columns}".split())
    return pa.schema([(name, _TYPES[kind]) for name, kind in pairs])


_TEXTS = "kind format source_file line:int preamble text knows:crc read_key:key checksum:crc"
# Every table is keyed by `hand_key`. For a summary or a problem it is a digest of its own.
SCHEMAS = {
    "texts": _schema(_TEXTS),
    "bin": _schema(f"{_TEXTS} deletion"),
    "summaries": _schema(
        """site tournament_id name player started_at:time currency buy_in:money fee:money re_entries:int
        rebuy_cost:money entrants:int place:int prize:money ticket:money bounties:money of_one_entry:flag
        imported_at:time prize_pool:money prizes speed format"""
    ),
    "problems": _schema("status site source_file line:int hand_id reason cut_off:flag"),
}


def texts_table(rows: list[TextRow]) -> pa.Table:
    columns = [*zip(*rows, strict=True), [row.checksum() for row in rows]]
    return pa.table(columns, schema=SCHEMAS["texts"]) if rows else SCHEMAS["texts"].empty_table()


def text_rows(table: pa.Table) -> list[TextRow]:
    return list(map(TextRow, *(table[name].to_pylist() for name in TextRow._fields)))
