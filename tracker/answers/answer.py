"""An answer, and asking a feature for one. Every format takes its rows from here, so all have the same."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from reports.blocks import Blocks, Link
from tracker.answers.feature import Feature, Scopes
from tracker.selection import caveats, scopes
from tracker.selection.population import Population
from tracker.store import sweeping

Row = dict[str, Any]


@dataclass(frozen=True)
class Answer:
    population: Population  # that it really rests on
    table: pl.DataFrame
    show: Callable[[list[Row]], Blocks]  # given the rows that the screen has room for
    notes: Sequence[str] = ()
    if_empty: str = ""  # why there are no rows though there are hands; without it, `show` says so
    is_one: bool = False  # its table is a single record
    title: str = ""
    others: Sequence[scopes.Scope] | None = None  # to switch to, if not simply the other scopes

    def why_empty(self) -> str:
        if len(self.table) or not self.if_empty:
            return ""
        return caveats.why_empty(self.population) or self.if_empty

    def every_note(self) -> list[str]:
        rates = self.population.rates
        missing = sweeping.caveat(self.population.snapshot.folder)
        return list(dict.fromkeys(filter(None, [missing, *self.notes, rates.note if rates else ""])))


def page_of(
    population: Population, show: Callable[[], Blocks], title: str = "", notes: Sequence[str] = ()
) -> Answer:
    """An answer that is only to be looked at."""
    return Answer(population, pl.DataFrame(), lambda _: show(), notes, title=title)


def link(page: str, population: Population, **narrower: Any) -> Link:
    """To the same play, or to the part of it that these filters pick."""
    return Link(page, (population.within(**narrower) if narrower else population).filters.pairs())


def ask(
    feature: Feature,
    population: Population,
    options: Mapping[str, Any],
    *,
    lead: bool = False,
    most: int | None = None,
) -> list[Answer]:
    """An answer for each scope that the feature keeps apart. `most` is how many rows will be used."""
    function, given = feature.load(), dict(options)
    for declared, _, about in feature.parameters():
        if about.read and isinstance(given.get(declared.name), str):
            given[declared.name] = about.read(given[declared.name])
    if "most" in inspect.signature(function).parameters:
        given["most"] = most or None
    if lead or feature.scopes is Scopes.LEAD:
        return [function(scopes.lead(population), **given)]
    parts = scopes.apart(population) if feature.scopes is Scopes.EACH else [population]
    return [function(each, **given) for each in parts]


def table_of(answers: Sequence[Answer]) -> pl.DataFrame:
    return pl.concat([each.table for each in answers], how="diagonal_relaxed")


def notes_of(answers: Sequence[Answer]) -> list[str]:
    reason = "" if any(len(each.table) for each in answers) else answers[0].why_empty()
    notes = [reason, *(note for each in answers for note in each.every_note())]
    return list(dict.fromkeys(filter(None, notes)))


def with_scope(frame: pl.DataFrame, population: Population) -> pl.DataFrame:
    """Advice names whose hands and which games it rests on."""
    return frame.with_columns(
        scope=pl.lit(scopes.key(population), pl.String), scope_label=pl.lit(scopes.label(population))
    )
