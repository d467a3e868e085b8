"""Write and read the Parquet files of a batch. A file is never changed, and never read without its checksum."""

import re
import secrets
import time
import zlib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from tracker.errors import DamageError
from tracker.store import disk, integrity
from tracker.store.catalog import Batch

# Values that seldom repeat. A dictionary of them would only add size and time.
_ENCODINGS = {
    **dict.fromkeys(("hand_key", "m", "checksum", "knows"), "PLAIN"),
    **dict.fromkeys(("played_at",), "DELTA_BINARY_PACKED"),
    **dict.fromkeys(("text",), "DELTA_LENGTH_BYTE_ARRAY"),
    **dict.fromkeys(("hand_id", "board"), "DELTA_BYTE_ARRAY"),
}
# The columns that queries skip whole files by.
_STATISTICS = ["played_at", "is_hero", "has_hero", "site", "kind", "tournament_id"]
_TEXT_GROUPS = 12  # to a file; damage costs only the group that it is in
# When it was written, and its text's checksum. With these a lost catalog can be made again.
_NAME = re.compile(r"([0-9a-f]{16})-[0-9a-f]{4}-([0-9a-f]{8})")


def written_at(name: str) -> int:
    """In nanoseconds; 0 for format 1, whose names do not say."""
    return int(found[1], 16) if (found := _NAME.fullmatch(name)) else 0


def crc_in_name(name: str) -> int | None:
    return int(found[2], 16) if (found := _NAME.fullmatch(name)) else None


def write(folder: Path, tables: Mapping[str, pa.Table]) -> Batch | None:
    """Put the tables on disk, flushed. They are no part of the database until a commit takes them."""
    encoded = {name: _encode(name, table) for name, table in tables.items() if table.num_rows}
    if not encoded:
        return None
    span = pc.min_max(tables["hands"]["played_at"].cast(pa.int64())).as_py() if "hands" in encoded else {}
    first, last = (span.get(end) and span[end] // 10**6 for end in ("min", "max"))
    sums = {name: integrity.checksum(memoryview(data)) for name, data in encoded.items()}
    text = "bin" if "bin" in sums else "texts"
    name = f"{time.time_ns():016x}-{secrets.token_hex(2)}-{sums[text][-8:]}"
    batch = Batch(name, tables[text].num_rows, first, last, sums, staged=True)
    for table, data in encoded.items():
        disk.write_new(batch.path(folder, table), memoryview(data))
    return batch


def _encode(name: str, table: pa.Table) -> pa.Buffer:
    groups, is_text = [table], name in ("texts", "bin")
    if name == "player_hands":  # the hero's rows get a group of their own, so most queries read a sixth
        groups = [table.filter(table["is_hero"]), table.filter(pc.invert(table["is_hero"]))]
    sink = pa.BufferOutputStream()
    with pq.ParquetWriter(
        sink,
        table.schema,
        compression="zstd",
        compression_level=7 if is_text else 5,  # the least that keeps a database under 40% of its files
        data_page_size=8 << 20,
        max_rows_per_page=1 << 20,
        use_dictionary=[column for column in table.column_names if column not in _ENCODINGS],
        column_encoding={column: way for column, way in _ENCODINGS.items() if column in table.column_names},
        write_statistics=not is_text and [column for column in _STATISTICS if column in table.column_names],
        store_decimal_as_integer=True,
        store_schema=False,
    ) as writer:
        if is_text:
            writer.add_key_value_metadata({"keys": mark_of(table["hand_key"].to_pylist())})
        for group in groups:
            if group.num_rows:
                writer.write_table(group, max(100, -(-len(group) // _TEXT_GROUPS)) if is_text else None)
    return sink.getvalue()


def verified(folder: Path, batch: Batch, table: str) -> bytes:
    return integrity.read(integrity.file_of(folder, batch, table))


def read(folder: Path, batch: Batch, table: str, columns: Sequence[str] | None = None) -> pa.Table:
    return pq.ParquetFile(pa.py_buffer(verified(folder, batch, table))).read(columns, use_threads=False)


def fault(folder: Path, batch: Batch, table: str) -> str | None:
    """What is wrong with one of a batch's files, if anything."""
    try:
        verified(folder, batch, table)
    except DamageError as error:
        return "the file" + error.problem.removeprefix(str(batch.path(folder, table))).rstrip(".")
    return None


def footer(path: Path) -> bytes:
    """The end of a Parquet file, which says where everything else in it is."""
    with path.open("rb") as file:
        file.seek(-8, 2)
        file.seek(-8 - int.from_bytes(file.read(4), "little"), 2)
        return file.read()


def mark_of(keys: Sequence[int]) -> str:
    """Merging keeps rows in their order, so this finds a file's rows again in one that it was merged into."""
    return f"{keys[0]}:{zlib.crc32(repr(list(keys)).encode()):08x}"


def rewrite(folder: Path, sources: Sequence[Batch], without: Iterable[int] = ()) -> Batch | None:
    """One new batch with the rows of these, less the given keys."""
    keys = pa.array(without, pa.int64())
    tables = {}
    for name in dict.fromkeys(name for batch in sources for name in batch.files):
        table = pa.concat_tables([read(folder, b, name) for b in sources if name in b.files]).combine_chunks()
        tables[name] = table.filter(pc.invert(pc.is_in(table["hand_key"], keys))) if len(keys) else table
    return write(folder, tables)
