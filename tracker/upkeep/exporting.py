"""Write the selected hands out: as their original text, in another layout, or as plain Parquet or CSV."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

from parsers.game.chips import UNIT
from parsers.game.hand import Entry, Hand
from parsers.splitting import formats
from parsers.text.formats import Block
from tracker import saving
from tracker.errors import one_of
from tracker.importing import stored_hands
from tracker.selection.population import Population
from tracker.store import batches
from tracker.text import FORMULA_START
from tracker.upkeep.export_forms import FORMS
from tracker.upkeep.ohh_writing import as_ohh
from tracker.upkeep.pokerstars_writing import as_pokerstars
from tracker.upkeep.retelling import Tournament

_KEYS = "SELECT hand_key FROM selected"
_CHOSEN = f"hand_key IN ({_KEYS})"
_SUMMARIES = (
    "SELECT hand_key FROM stored.summaries SEMI JOIN selected_tournaments USING (site, tournament_id)"
)
_TABLES = {
    # A folder's name would give away the user's login.
    "hands": f"SELECT * REPLACE (parse_filename(source_file) AS source_file) FROM hands WHERE {_CHOSEN}",
    "player_hands": f"SELECT * FROM player_hands WHERE {_CHOSEN}",
    "actions": f"SELECT * FROM actions WHERE {_CHOSEN}",
    "tournaments": "SELECT * FROM selected_tournaments",
}
_TOURNAMENTS = f"""
    SELECT
        site, epoch(started_at)::BIGINT AS started_at, tournament_id, name, currency, entrants,
        (buy_in * {UNIT}::HUGEINT)::BIGINT AS buy_in, (fee * {UNIT}::HUGEINT)::BIGINT AS fee,
        (bounty_buy_in * {UNIT}::HUGEINT)::BIGINT AS bounty_buy_in,
        nullif(format, 'unknown') AS format, nullif(speed, 'unknown') AS speed
    FROM tournaments"""
_UNSAFE_IN_NAMES = re.compile(r'[<>:"|?*\x00-\x1f]')


def export(population: Population, folder: Path, form: str) -> list[Path]:
    form = one_of(form, FORMS, "form")
    for batch in population.snapshot.batches:
        for table in batch.files:
            batches.verified(population.snapshot.folder, batch, table)
    with saving.new_folder(folder) as unfinished:
        if form == "text":
            _write_texts(population, unfinished)
        elif form == "ohh":
            _write_hands(population, unfinished / "hands.ohh", as_ohh, "\n\n")
        elif form == "pokerstars":
            _write_hands(population, unfinished / "hands.txt", as_pokerstars, "\n\n\n\n")
        else:
            write = _write_parquet if form == "parquet" else _write_csv
            for name, query in _TABLES.items():
                write(population.stream(query), unfinished / f"{name}.{form}")
    return sorted(path for path in folder.rglob("*") if path.is_file())


def _write_hands(
    population: Population, path: Path, as_text: Callable[[Hand, Tournament | None], str], gap: str
) -> None:
    tournaments = {}
    for row in (row for part in population.stream(_TOURNAMENTS) for row in part.to_pylist()):
        site, started_at = row.pop("site"), row.pop("started_at")
        tournaments[site, row["tournament_id"]] = Tournament(Entry(**row), started_at)
    with path.open("w", encoding="utf-8", newline="") as file:
        for hand in stored_hands.read(population.stream(stored_hands.query(_KEYS))):
            file.write(
                as_text(hand, tournaments.get((hand.site, hand.entry and hand.entry.tournament_id))) + gap
            )


def _write_parquet(parts: Iterator[pa.RecordBatch], path: Path) -> None:
    with path.open("wb") as file, pq.ParquetWriter(file, next(parts).schema, compression="zstd") as writer:
        for part in parts:
            writer.write_batch(part)


def _write_csv(parts: Iterator[pa.RecordBatch], path: Path) -> None:
    with path.open("wb") as file:
        for number, part in enumerate(parts):
            frame = pl.DataFrame(part).with_columns(
                pl.col(pl.String).str.replace(f"({FORMULA_START})", "'${1}"),
                # A spreadsheet would round a plain number to another hand's. Python and DuckDB still read this one.
                pl.col("^hand_key$")
                .cast(pl.String)
                .str.replace(r"(\d{0,9})$", "_${1}")
                .str.strip_prefix("_"),
            )
            frame.write_csv(file, include_header=not number, datetime_format="%Y-%m-%dT%H:%M:%SZ")


def _write_texts(population: Population, folder: Path) -> None:
    """A file for each original one, under its own name: some rooms put the stakes nowhere else."""
    # Without a filter that is everything, rejected and unsupported hands included.
    wanted = f"{_CHOSEN} OR hand_key IN ({_SUMMARIES})" if population.narrowing else "true"
    query = f"SELECT source_file, format, text, line, preamble FROM stored.texts WHERE format <> '' AND ({wanted})"
    if wanted != "true":  # a join loses the order
        query += " ORDER BY source_file, line, text"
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

    for part in population.stream(query):
        logs: dict[tuple[str, str], list[Block]] = defaultdict(list)
        for source, format, *block in zip(*(column.to_pylist() for column in part.columns), strict=True):
            (documents if formats()[format].split else logs)[source, format].append(Block(*block))
        for origin, blocks in logs.items():
            write(origin, blocks)
    for origin, blocks in documents.items():
        write(origin, blocks)
