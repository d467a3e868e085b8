"""The bin: the text of what was deleted, so that it can come back, and its keys, so that no import brings it."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pyarrow as pa

from tracker.store import annotations, batches, catalog
from tracker.store.catalog import Batch
from tracker.store.contents import Contents
from tracker.store.keys import Keys
from tracker.store.schema import SCHEMAS, TextRow, text_rows, texts_table

About = dict[str, Any]  # a deletion's number, time and contents; empty once the bin has been emptied


def write(folder: Path, texts: pa.Table, about: About) -> Batch | None:
    table = texts.append_column("deletion", pa.repeat(json.dumps(about), len(texts)))
    return batches.write(folder, {"bin": table.cast(SCHEMAS["bin"])})


def about(folder: Path, batch: Batch) -> About:
    found: About = json.loads(batches.read(folder, batch, "bin", ["deletion"])["deletion"][0].as_py())
    return found


def put_in(contents: Contents, keys: Keys, told: About) -> None:
    for batch, found in contents.holding(keys):
        kept = batches.rewrite(contents.folder, [batch], found)
        contents.replace([batch], [kept, write(contents.folder, contents.texts(batch, found), told)])


def add_copies(contents: Contents, source: Batch, keys: Keys) -> None:
    """Other copies of deleted hands join them, so that undoing the deletion brings back all that was known."""
    told: dict[int, About] = {}
    known = set()
    for batch in contents.bins:
        if found := about(contents.folder, batch):
            held = batches.read(contents.folder, batch, "bin", ["hand_key", "knows"]).to_pydict()
            known |= set(zip(held["hand_key"], held["knows"], strict=True))
            told |= dict.fromkeys(held["hand_key"], found)
    rows = text_rows(contents.texts(source, keys))
    new = [row for row in rows if row.hand_key in told and (row.hand_key, row.knows) not in known]
    for found in {told[row.hand_key]["deletion"]: told[row.hand_key] for row in new}.values():
        texts = texts_table([row for row in new if told[row.hand_key] == found])
        contents.replace([], [write(contents.folder, texts, found)])


def _keys_alone(folder: Path, keys: Iterable[tuple[int, int | None]]) -> Batch | None:
    return write(
        folder, texts_table([TextRow(key, "", "", "", 0, "", "", 0, read) for key, read in keys]), {}
    )


def empty(contents: Contents) -> None:
    annotations.forget_deleted_records(contents.folder)
    for batch in contents.bins:
        if about(contents.folder, batch):
            rows = text_rows(batches.read(contents.folder, batch, "bin"))
            contents.replace(
                [batch], [_keys_alone(contents.folder, {(r.hand_key, r.read_key) for r in rows})]
            )


def from_format_1(folder: Path) -> list[Batch]:
    """It kept only the keys, in the catalog."""
    with catalog.connect(folder) as db:
        keys = db.execute("SELECT hand_key, NULL FROM deleted").fetchall() if catalog.version(db) == 1 else []
    return [batch] if (batch := _keys_alone(folder, keys)) else []
