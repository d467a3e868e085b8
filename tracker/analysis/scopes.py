"""A scope is one person's play in one room, kind, game, betting, table size and band of stakes.

Advice is worked out within one. Joining several is the user's choice, made by naming them or `all`.
"""

from datetime import datetime
from typing import Any, NamedTuple

from reports import wording
from tracker.queries.lookups import is_of_results
from tracker.queries.selection import Selection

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

    def within(self, selection: Selection) -> Selection:
        return selection.narrowed(scope=self.scope, **{"player": (self.player,)} if self.is_shared else {})

    def row(self) -> dict[str, Any]:
        found = {name: getattr(self, name) for name in ("scope", "label", "player", "hands", "last_at")}
        return found | {
            "size": self.size,
            "query": [("scope", self.scope), *[("player", self.player)] * self.is_shared],
        }


class InScope(NamedTuple):
    selection: Selection
    label: str
    scopes: list[Scope]  # several only if the user has joined them
    others: list[Scope]

    def about(self) -> dict[str, Any]:
        """What every answer says of itself. Few have room for all the others, so the largest come first."""
        return {
            "scope": ",".join(dict.fromkeys(each.scope for each in self.scopes)) or None,
            "scope_label": self.label,
            "other_scopes": [each.row() for each in sorted(self.others, key=lambda each: -each.hands)],
        }


def is_by_person(selection: Selection) -> bool:
    filter = selection.filter
    return not (filter.profile or filter.pool or filter.everyone or len(filter.player) > 1)


def listed(selection: Selection) -> list[Scope]:
    """The one played most lately first."""
    return _read(selection, "scopes")


def of_results(selection: Selection) -> list[Scope]:
    return _read(selection, "result_scopes")


def _read(selection: Selection, query: str) -> list[Scope]:
    found = [Scope(*row) for row in selection.remembered(query, by_person=is_by_person(selection)).rows()]
    names = [each.scope for each in found]
    return strays_last([each._replace(is_shared=names.count(each.scope) > 1) for each in found])


def strays_last(found: list[Scope]) -> list[Scope]:
    """A few stray hands or games, beside a real sample, should not be what every answer is about."""

    def weight(scope: Scope) -> float:
        return scope.hands / (_STRAY_GAMES if scope.kind == "results" else _STRAY_HANDS)

    most = max(map(weight, found), default=0)
    return sorted(found, key=lambda each: weight(each) < 1 and most >= _OUTWEIGHED * weight(each))


def is_joined(selection: Selection) -> bool:
    text = selection.filter.scope or ""
    return text.strip().lower() == "all" or "," in text


def joined_label(scopes: list[Scope]) -> str:
    return (
        scopes[0].label
        if len(scopes) == 1
        else f"{len(scopes)} scopes joined: {'; '.join(s.label for s in scopes)}"
    )


def each_scope(selection: Selection) -> list[InScope]:
    found = listed(selection)
    if found and (is_joined(selection) or is_of_results(selection.filter.scope)):
        return [InScope(selection, joined_label(found), found, [])]
    return [InScope(one.within(selection), one.label, [one], [s for s in found if s != one]) for one in found]


def latest(selection: Selection) -> InScope:
    """The others are those that the rest of the filter allows, so that they can be switched to."""
    found = next(iter(each_scope(selection)), InScope(selection, "", [], []))
    if not selection.filter.scope:
        return found
    chosen = {each[:2] for each in found.scopes}
    return found._replace(others=[s for s in listed(selection.narrowed(scope=None)) if s[:2] not in chosen])
