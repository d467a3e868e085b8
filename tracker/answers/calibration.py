"""Let the user check the coach: what it predicted, against what their own actions really made."""

from functools import partial
from typing import Any

import numpy as np
import polars as pl

from reports import wording
from reports.blocks import Blocks, Chart, Para, Section, Table, pair, quiet, rate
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
    return dict(
        zip(
            _SCHEMA,
            (part, group, len(rows), said, was, margin, unit, rows["is_withheld"].any() and unit == "bb"),
            strict=True,
        )
    )


def calibration(population: Population) -> Answer:
    population, aside = population.whole_play()
    every = reviews.of(population)
    played = (
        every.drop_nulls("ev_bb")
        .filter(pl.col("action") != "fold")
        .sort(pl.col("ev_bb") / pl.col("pot_bb"), "hand_key", "step")
    )
    rows = []
    for part, condition in _PARTS.items():
        own = played.filter(condition)
        fifths = (
            own.with_columns(fifth=5 * pl.int_range(pl.len()) // pl.len()).partition_by("fifth")
            if len(own) >= 5 * _FEWEST
            else []
        )
        rows += [
            _compared(fifth, part, f"{name} fifth", "pots")
            for name, fifth in zip(_FIFTHS, fifths, strict=False)
        ]
    flagged = played.filter((pl.col("verdict") == "mistake") | pl.col("is_withheld"), best="fold").sort(
        "street", "action"
    )
    for (street, action), own in flagged.group_by("street", "action", maintain_order=True):
        rows += [_compared(own, "flagged", f"{street} {action}s", "bb")] * (len(own) >= _FEWEST / 2)

    def table(first: str, own: list[Row]) -> Table:
        lines = (
            [
                row["group"] + ", withheld" * row["withheld"],
                f"{row['decisions']:,}",
                rate(row["predicted"], 2),
                rate(row["realised"], 2, row["margin"]),
            ]
            for row in own
        )
        return Table([first, ">Decisions", f">Predicted, {own[0]['unit']}", ">Really made"], lines)

    def show(_: list[Row]) -> Blocks:
        if not rows:
            return
        inside = sum(abs(row["predicted"] - row["realised"]) <= row["margin"] for row in rows)
        yield Para(
            f"The prediction is within the margin of what you really made in {inside} of "
            f"{wording.count(len(rows), 'group')}.",
            "answer",
        )
        parts = {part: [row for row in rows if row["part"] == part] for part in (*_PARTS, "flagged")}
        yield pair(
            *(
                Section(
                    part.capitalize(),
                    [Chart(partial(figures.calibration, own)), table("By prediction", own)],
                )
                for part in _PARTS
                if (own := parts[part])
            )
        )
        withheld = quiet(
            "Where your results clearly contradict a kind of verdict, it is withheld: those are called close."
        )
        yield (
            Section("Where a fold was better", [table("Kind", parts["flagged"]), withheld])
            if parts["flagged"]
            else None
        )

    notes = [
        review.rests_on(every),
        f"Results would follow from the filter, so this ignores: {aside}." * bool(aside),
    ]
    return Answer(
        population,
        with_scope(pl.DataFrame(rows, _SCHEMA), population),
        show,
        notes,
        "Too few decisions have a value to check yet.",
    )
