"""Let the user check the coach: what it predicted, against what their own actions really made."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import polars as pl

from reports import wording
from reports.blocks import Blocks, Cell, Chart, Para, Section, Table, pair, quiet, rate
from reports.figures import coach as figures
from tracker.answers import review
from tracker.answers.answer import Answer, Row, with_scope
from tracker.coach import reviews
from tracker.risk.uncertainty import Z95
from tracker.selection.population import Population

_PARTS = {"before the flop": pl.col("street") == "preflop", "after the flop": pl.col("street") != "preflop"}
_FIFTHS = ("lowest", "second", "middle", "fourth", "highest")
_FEWEST = 20  # decisions in a row
_SCHEMA: dict[str, Any] = {"part": str, "group": str, "decisions": int}
_SCHEMA |= dict.fromkeys(("predicted", "realised", "margin"), float) | {"unit": str, "withheld": bool}


def _compared(rows: pl.DataFrame, part: str, group: str, unit: str) -> Row:
    """The decisions of one hand share its luck, so the margin counts each hand once."""
    scale = pl.col("pot_bb") if unit == "pots" else pl.lit(1.0)
    rows = rows.with_columns(said=pl.col("ev_bb") / scale, was=pl.col("realised_bb") / scale)
    said, was = (float(rows[name].to_numpy().mean()) for name in ("said", "was"))
    by_hand = rows.group_by("hand_key").agg((pl.col("was") - was).sum())["was"].to_numpy()
    margin = Z95 * float(np.sqrt(by_hand @ by_hand)) / len(rows)
    is_withheld = rows["is_withheld"].any() and unit == "bb"
    about = {"part": part, "group": group, "decisions": len(rows), "unit": unit, "withheld": is_withheld}
    return about | {"predicted": said, "realised": was, "margin": margin}


def _groups(valued: pl.DataFrame) -> Iterator[Row]:
    played = valued.filter(pl.col("action") != "fold").sort(
        pl.col("ev_bb") / pl.col("pot_bb"), "hand_key", "step"
    )
    for part, condition in _PARTS.items():
        if len(own := played.filter(condition)) >= 5 * _FEWEST:
            fifths = own.with_columns(fifth=5 * pl.int_range(pl.len()) // pl.len()).partition_by("fifth")
            for name, fifth in zip(_FIFTHS, fifths, strict=True):
                yield _compared(fifth, part, f"{name} fifth", "pots")
    flagged = played.filter((pl.col("verdict") == "mistake") | pl.col("is_withheld"), best="fold")
    for (street, action), own in flagged.sort("street", "action").group_by(
        "street", "action", maintain_order=True
    ):
        if len(own) >= _FEWEST / 2:
            yield _compared(own, "flagged", f"{street} {action}s", "bb")


def _table(first: str, rows: list[Row]) -> Table:
    def line(row: Row) -> list[Cell]:
        group = f"{row['group']}, withheld" if row["withheld"] else row["group"]
        return [
            group,
            f"{row['decisions']:,}",
            rate(row["predicted"], 2),
            rate(row["realised"], 2, row["margin"]),
        ]

    return Table([first, ">Decisions", f">Predicted, {rows[0]['unit']}", ">Really made"], map(line, rows))


def _shown(rows: list[Row]) -> Blocks:
    if not rows:
        return
    inside = sum(abs(row["predicted"] - row["realised"]) <= row["margin"] for row in rows)
    groups = wording.count(len(rows), "group")
    yield Para(
        f"The prediction is within the margin of what you really made in {inside} of {groups}.", "answer"
    )
    sections = []
    for part in _PARTS:
        if own := [row for row in rows if row["part"] == part]:
            chart = Chart(partial(figures.calibration, own))
            sections.append(Section(part.capitalize(), [chart, _table("By prediction", own)]))
    yield pair(*sections)
    if flagged := [row for row in rows if row["part"] == "flagged"]:
        why = (
            "Where your results clearly contradict a kind of verdict, it is withheld: those are called close."
        )
        yield Section("Where a fold was better", [_table("Kind", flagged), quiet(why)])


def calibration(population: Population) -> Answer:
    population, aside = population.whole_play()
    every = reviews.of(population)
    rows = list(_groups(every.drop_nulls("ev_bb")))
    notes = [review.rests_on(every)]
    if aside:
        notes.append(f"Results would follow from the filter, so this ignores: {aside}.")
    table = with_scope(pl.DataFrame(rows, _SCHEMA), population)
    return Answer(
        population, table, lambda _: _shown(rows), notes, "Too few decisions have a value to check yet."
    )
