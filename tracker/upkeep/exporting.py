"""Write the selected hands out: as their original text, as Open Hand Histories, or as plain Parquet or CSV."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

from parsers.splitting import formats
from parsers.text.formats import Block
from tracker.errors import UsageError, one_of
from tracker.queries import one_hand
from tracker.queries.selection import Selection
from tracker.store import batches
from tracker.text import FORMULA_START
from tracker.upkeep.ohh_writing import as_ohh

FORMS = ("text", "parquet", "csv", "ohh")
_CHOSEN = "hand_key IN (SELECT hand_key FROM selected)"
_SUMMARIES = (
    "SELECT hand_key FROM stored.summaries SEMI JOIN selected_tournaments USING (site, tournament_id)"
)
_UNSAFE_IN_NAMES = re.compile(r'[<>:"|?*\x00-\x1f]')


def export(selection: Selection, folder: Path, form: str) -> list[Path]:
    form = one_of(form, FORMS, "form")
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UsageError(
            f"{folder} already holds something. Name a new or empty folder, so that nothing is overwritten."
        )
    for batch in selection.snapshot.batches:
        for table in batch.files:
            batches.verified(selection.snapshot.folder, batch, table)
    folder.mkdir(parents=True, exist_ok=True)
    if form == "text":
        return _write_texts(selection, folder)
    if form == "ohh":
        return _write_ohh(selection, folder / "hands.ohh")
    queries = {name: f"SELECT * FROM {name} WHERE {_CHOSEN}" for name in ("hands", "player_hands", "actions")}
    written = []
    for name, query in (queries | {"tournaments": "SELECT * FROM selected_tournaments"}).items():
        written.append(folder / f"{name}.{form}")
        (_write_parquet if form == "parquet" else _write_csv)(selection.stream(query), written[-1])
    return written


def _write_ohh(selection: Selection, path: Path) -> list[Path]:
    keys = selection.query("SELECT hand_key FROM selected GROUP BY ALL ORDER BY min(played_at), min(hand_id)")
    with path.open("w", encoding="utf-8", newline="") as file:
        for part in keys.iter_slices(5_000):
            file.writelines(
                f"{as_ohh(stored)}\n\n" for stored in one_hand.fetch(selection, part["hand_key"].to_list())
            )
    return [path]


def _write_parquet(parts: Iterator[pa.RecordBatch], path: Path) -> None:
    with path.open("wb") as file, pq.ParquetWriter(file, next(parts).schema, compression="zstd") as writer:
        for part in parts:
            writer.write_batch(part)


def _write_csv(parts: Iterator[pa.RecordBatch], path: Path) -> None:
    with path.open("wb") as file:
        for number, part in enumerate(parts):
            frame = pl.DataFrame(part).with_columns(
                pl.col(pl.String).str.replace(f"({FORMULA_START})", "'${1}")
            )
            frame.write_csv(file, include_header=not number, datetime_format="%Y-%m-%dT%H:%M:%SZ")


def _write_texts(selection: Selection, folder: Path) -> list[Path]:
    """A file for each original one, under its own name: some rooms put the stakes nowhere else."""
    # Without a filter that is everything, rejected and unsupported hands included.
    wanted = f"{_CHOSEN} OR hand_key IN ({_SUMMARIES})" if selection.filter.pairs() else "true"
    query = (
        "SELECT source_file, format, text, line, preamble FROM stored.texts WHERE format <> '' "
        f"AND ({wanted}){' ORDER BY source_file, line, text' * (wanted != 'true')}"  # a join loses the order
    )
    paths: dict[tuple[str, str], Path] = {}
    copies: dict[str, int] = defaultdict(int)
    documents: dict[tuple[str, str], list[Block]] = defaultdict(list)

    def write(origin: tuple[str, str], blocks: list[Block]) -> None:
        if origin not in paths:
            name = _UNSAFE_IN_NAMES.sub("_", re.split(r"[\\/]", origin[0])[-1]).strip(". ") or "hands.txt"
            copies[name.lower()] += 1
            paths[origin] = (
                folder / (f"copy {copies[name.lower()]}" if copies[name.lower()] > 1 else "") / name
            )
            paths[origin].parent.mkdir(exist_ok=True)
        with paths[origin].open("a", encoding="utf-8", newline="") as file:
            # A summary is stored a second time once its hero is known.
            file.write(formats()[origin[1]].join(list(dict.fromkeys(blocks))))

    for part in selection.stream(query):
        logs: dict[tuple[str, str], list[Block]] = defaultdict(list)
        for source, format, *block in zip(*(column.to_pylist() for column in part.columns), strict=True):
            (documents if formats()[format].split else logs)[source, format].append(Block(*block))
        for origin, blocks in logs.items():
            write(origin, blocks)
    for origin, blocks in documents.items():
        write(origin, blocks)
    return list(paths.values())
