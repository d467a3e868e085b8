"""Write and read the Parquet files of a batch. A file is never changed once written."""

import os
import uuid
import zlib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from tracker.errors import TrackerError
from tracker.store.catalog import Batch
from tracker.store.schema import SCHEMAS

# Values that seldom repeat. A dictionary of them would only add size and time.
_ENCODINGS = {
    **dict.fromkeys(("hand_key", "hand_id", "m"), "PLAIN"),
    **dict.fromkeys(("played_at", "line"), "DELTA_BINARY_PACKED"),
    **dict.fromkeys(("text", "board"), "DELTA_LENGTH_BYTE_ARRAY"),
}
# The columns that queries skip whole files by.
_STATISTICS = ["played_at", "is_hero", "has_hero", "site", "kind", "tournament_id"]


def checksum(data: bytes | pa.Buffer) -> str:
    return f"{len(data)}:{zlib.crc32(data):08x}"


def write(folder: Path, tables: Mapping[str, pa.Table]) -> Batch | None:
    """Put the tables on disk, flushed. They are no part of the database until the catalog lists them."""
    tables = {name: table for name, table in tables.items() if table.num_rows}
    if not tables:
        return None
    span = pc.min_max(tables["hands"]["played_at"].cast(pa.int64())).as_py() if "hands" in tables else {}
    first, last = (span.get(end) and span[end] // 10**6 for end in ("min", "max"))
    batch = Batch(uuid.uuid4().hex, tables["texts"].num_rows, first, last, {})
    for name, table in tables.items():
        data = _encode(name, table.select(SCHEMAS[name].names).cast(SCHEMAS[name]))
        path = batch.path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _flush_folder(path.parent)
        batch.files[name] = checksum(data)
    return batch


def _flush_folder(folder: Path) -> None:
    if os.name != "nt":  # Windows cannot open a folder, and NTFS journals the entry itself
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def _encode(name: str, table: pa.Table) -> pa.Buffer:
    groups = [table]
    if name == "player_hands":  # the hero's rows get a group of their own, so most queries read a sixth
        groups = [table.filter(table["is_hero"]), table.filter(pc.invert(table["is_hero"]))]
    sink = pa.BufferOutputStream()
    with pq.ParquetWriter(
        sink,
        table.schema,
        compression="zstd",
        compression_level=5 if name == "texts" else 3,  # text is a seventh smaller at 5
        data_page_size=8 << 20,
        max_rows_per_page=1 << 20,
        use_dictionary=[column for column in table.column_names if column not in _ENCODINGS],
        column_encoding={column: way for column, way in _ENCODINGS.items() if column in table.column_names},
        write_statistics=[column for column in _STATISTICS if column in table.column_names],
        store_decimal_as_integer=True,
        store_schema=False,
    ) as writer:
        for group in groups:
            if group.num_rows:
                writer.write_table(group)
    return sink.getvalue()


def read(folder: Path, batch: Batch, table: str, columns: Sequence[str] | None = None) -> pa.Table:
    if table not in batch.files:
        return SCHEMAS[table].empty_table().select(columns or SCHEMAS[table].names)
    path = batch.path(folder, table)
    try:
        with path.open("rb") as file:
            return pq.ParquetFile(file).read(columns, use_threads=False)
    except (OSError, pa.ArrowException) as error:
        raise TrackerError(
            f"{path} cannot be read ({error}). Run `tracker check` to see how to mend it."
        ) from None


def fault(folder: Path, batch: Batch, table: str) -> str | None:
    """What is wrong with one of a batch's files, if anything."""
    if table not in batch.files:
        return None
    try:
        sound = checksum(batch.path(folder, table).read_bytes()) == batch.files[table]
    except OSError as error:
        return "the file is missing" if isinstance(error, FileNotFoundError) else str(error.strerror)
    return None if sound else "the file has changed since it was written"


def rewrite(folder: Path, sources: Sequence[Batch], without: Iterable[int] = ()) -> Batch | None:
    """One new batch with the rows of these, less the given keys."""
    keys = pa.array(without, pa.int64())
    tables = {}
    for name in SCHEMAS:
        parts = [read(folder, batch, name) for batch in sources if name in batch.files]
        if parts:
            table = pa.concat_tables(parts).combine_chunks()
            tables[name] = table.filter(pc.invert(pc.is_in(table["hand_key"], keys))) if len(keys) else table
    return write(folder, tables)
