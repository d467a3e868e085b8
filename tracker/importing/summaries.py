"""Some summaries list every entrant without saying who the hero is. The tournament's hands tell."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from parsers.formats import Block
from tracker.importing import pool
from tracker.importing.pieces import Stored, Task
from tracker.store import batches
from tracker.store.writer import Writer


def name_heroes(writer: Writer, task: Task) -> None:
    """Read such summaries again with the hero's name, whichever of the two was imported first."""
    folder = writer.folder
    unnamed = [
        (batch, row)
        for batch in writer.batches
        if "summaries" in batch.files
        for row in batches.read(folder, batch, "summaries").to_pylist()
        if row["player"] is None and row["prize"] is None
    ]
    if not unnamed:
        return
    wanted = pa.array({row["tournament_id"] for _, row in unnamed}, pa.string())
    heroes: dict[tuple[str, str], str] = {}
    for batch in writer.batches:
        hands = batches.read(folder, batch, "hands", ["site", "tournament_id", "hero"]).drop_null()
        found = (
            hands.filter(pc.is_in(hands["tournament_id"], wanted)).group_by(hands.column_names).aggregate([])
        )
        heroes |= {(row["site"], row["tournament_id"]): row["hero"] for row in found.to_pylist()}

    keys: dict[str, list[int]] = {}
    names: dict[str, list[str]] = {}
    for batch, row in unnamed:
        if hero := heroes.get((row["site"], row["tournament_id"])):
            keys.setdefault(batch.name, []).append(row["hand_key"])
            names.setdefault(row["site"], []).append(hero)
    pieces = []
    for batch in writer.batches:
        if batch.name in keys:
            texts = batches.read(folder, batch, "texts")
            for text in texts.filter(pc.is_in(texts["hand_key"], pa.array(keys[batch.name]))).to_pylist():
                block = Block(text["text"], text["line"], text["preamble"])
                pieces.append(Stored(text["source_file"], text["format"], block))
    for derived, _ in pool.derive(task._replace(heroes=names), pieces, 0, workers=1):
        own = np.fromiter(derived.kinds, np.int64)
        known = writer.keys.has(own)
        if derived.batch and not known.all():
            writer.keys.add(own[~known])
            writer.commit([batches.rewrite(folder, [derived.batch], own[known])])
