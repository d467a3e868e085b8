"""The games that are judged apart."""

from collections.abc import Sequence
from typing import Any

import polars as pl

from reports import wording
from reports.blocks import Blocks, Finding, Link, Text
from tracker.answers.answer import Answer, Row
from tracker.selection import scopes as every
from tracker.selection.population import Population

_COLUMNS: dict[str, Any] = {"scope": str, "label": str, "player": str, "hands": int}
_COLUMNS |= {"last_at": pl.Datetime("us", "UTC"), "size": str}


def scopes(population: Population) -> Answer:
    found = [*every.listed(population), *every.of_results(population)]

    def show(rows: list[Row]) -> Blocks:
        for row, scope in zip(rows, found, strict=False):
            until = wording.when(row["last_at"], population.settings.zone, "%Y-%m-%d")
            way = Text("Its report", link=Link("/report", scope.query))
            yield Finding("", "", row["label"], f"{row['size']}, until {until}", links=[way])

    frame = pl.DataFrame([each.row() for each in found], _COLUMNS)
    return Answer(population, frame, show, if_empty="Nothing matches.")


def about(asked: Population, shown: Population, others: Sequence[every.Scope] | None = None) -> Row:
    """What advice says of itself."""
    others = every.others(asked, shown) if others is None else others
    rows = [each.row() | {"query": each.query} for each in others]
    return {"scope": every.key(shown), "scope_label": every.label(shown), "other_scopes": rows}
