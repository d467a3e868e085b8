"""A method for every feature. It gives the answer's table, and its notes as warnings."""

import warnings
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import polars as pl

from tracker.answers import FEATURES
from tracker.answers.answer import Answer, ask, notes_of, table_of
from tracker.answers.feature import Feature
from tracker.database.reading import ReadableDatabase
from tracker.errors import Note, UsageError
from tracker.selection import scopes

if TYPE_CHECKING:
    from tracker.odds.starting_hands import Value


def _frame(answers: Sequence[Answer]) -> pl.DataFrame:
    for note in notes_of(answers):
        warnings.warn(note, Note, stacklevel=3)
    return table_of(answers)


def _method(feature: Feature) -> Callable[..., pl.DataFrame]:
    def method(
        db: ReadableDatabase,
        *given: Any,
        limit: int | None = None,
        offset: int = 0,
        latest: bool = False,
        **named: Any,
    ) -> pl.DataFrame:
        if min(limit or 0, offset) < 0:
            raise UsageError("A limit or an offset cannot be negative. A limit of 0 or None gives all rows.")
        options = feature.by_position(given) | feature.take_options(named)
        answers = ask(feature, db.select(named), options, lead=latest, most=limit and limit + offset)
        return _frame(answers).slice(offset, limit or None)

    method.__name__, method.__doc__ = feature.name, feature.help
    return method


class Asking(ReadableDatabase):
    if TYPE_CHECKING:

        def __getattr__(self, feature: str) -> Callable[..., pl.DataFrame]: ...

    def latest_scope(self, **filters: Any) -> dict[str, Any]:
        """The `scope` that advice is given for, its `scope_label`, and the `other_scopes`."""
        from tracker.answers import games

        population = self.select(filters)
        return games.about(population, scopes.lead(population))

    def pool_spots(self, *, by: str | None = None, **filters: Any) -> pl.DataFrame:
        """The pool in the same spot and scope as `spots` gives for the latest scope."""
        return _frame(ask(FEATURES["spots"], scopes.lead(self.select(filters)).pool_in_spot(), {"by": by}))

    def tournament_answers(self, **filters: Any) -> pl.DataFrame:
        """The totals of each person, room and format, with an `answer` in words."""
        from tracker.answers import tournament_results as results

        population = self.select(filters)
        return results.answers(population, results.by_person(population, results.played(population)))

    def starting_hand_values(self, hand: str) -> list["Value"]:
        """What one hold'em hand has won by position, in 5- and 6-handed no-limit cash games."""
        from tracker.odds.starting_hands import Value
        from tracker.risk.uncertainty import Z95, Interval

        alike = {"everyone": True, "cards": hand, "kind": "cash", "betting": "nl", "dealt_in": "5-6"}
        found = []
        for row in self.select(alike).run("starting_hands").to_dicts():
            likely = Interval.around(row["ev"], Z95 * (row["std_dev"] or 0) / row["hands"] ** 0.5)
            found.append(Value(row["position"], *likely, row["hands"], "yours"))
        return found


for _feature in FEATURES.values():
    if _feature.panel:
        setattr(Asking, _feature.name, _method(_feature))
