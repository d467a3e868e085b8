"""A scope is one person's play in one room, kind, game, betting, table size and band of stakes.

Advice is worked out within one. Joining several is the user's choice, made by naming them or `all`.
"""

from dataclasses import replace
from datetime import datetime
from typing import Any, NamedTuple

from reports import wording
from tracker.selection.filters import Pairs
from tracker.selection.lookups import is_of_results
from tracker.selection.population import Population

_STRAY_HANDS, _STRAY_GAMES = 20, 4
_OUTWEIGHED = 20  # times over


class Scope(NamedTuple):
    scope: str
    player: str | None
    hands: int  # or tournaments, in a scope of results
    last_at: datetime | None
    site: str
    kind: str
    currency: str | None
    is_shared: bool = False  # someone else has the same scope here, so the name is needed to tell them apart

    @property
    def label(self) -> str:
        return wording.scope(self.scope, self.player)

    @property
    def size(self) -> str:
        return wording.count(self.hands, "tournament" if self.kind == "results" else "hand")

    @property
    def weight(self) -> float:
        """How much play it is, in hands and tournaments alike. Under 1, it is a stray."""
        return self.hands / (_STRAY_GAMES if self.kind == "results" else _STRAY_HANDS)

    @property
    def query(self) -> Pairs:
        return [("scope", self.scope), *([("player", self.player)] if self.is_shared and self.player else [])]

    def of(self, population: Population) -> Population:
        return replace(population.within(**dict(self.query)), scopes=(self,))

    def row(self) -> dict[str, Any]:
        return {
            name: getattr(self, name) for name in ("scope", "label", "player", "hands", "last_at", "size")
        }


def listed(population: Population, query: str = "scopes") -> list[Scope]:
    """The one played most lately first."""
    found = [Scope(*row) for row in population.remembered(query, by_person=not population.is_crowd).rows()]
    names = [each.scope for each in found]
    population.source.lookups.known_scopes.update(names)
    return strays_last([each._replace(is_shared=names.count(each.scope) > 1) for each in found])


def strays_last(found: list[Scope]) -> list[Scope]:
    """A few stray hands or games never lead beside a real sample."""
    most = max((each.weight for each in found), default=0)
    return sorted(found, key=lambda each: each.weight < 1 and most >= _OUTWEIGHED * each.weight)


def of_results(population: Population) -> list[Scope]:
    return listed(population, "result_scopes")


def apart(population: Population) -> list[Population]:
    """A population for each scope; just the one if the user has joined them, or if there are no hands."""
    if population.scopes:
        return [population]
    found = listed(population)
    if not found or population.joins_scopes or any(map(is_of_results, population.filters["scope"])):
        return [replace(population, scopes=tuple(found))]
    return [each.of(population) for each in found]


def lead(population: Population) -> Population:
    return population if population.scopes else apart(population)[0]


def others(asked: Population, shown: Population) -> list[Scope]:
    """Those that the rest of the filters allow, so that they can be switched to. The largest come first."""
    chosen = {each[:2] for each in shown.scopes}
    found = [each for each in listed(asked.in_any("scope")) if each[:2] not in chosen]
    return sorted(found, key=lambda each: -each.hands)


def key(population: Population) -> str | None:
    return ",".join(dict.fromkeys(each.scope for each in population.scopes)) or None


def label(population: Population) -> str:
    labels = [each.label for each in population.scopes]
    return f"{len(labels)} games joined: {'; '.join(labels)}" if labels[1:] else "".join(labels)
