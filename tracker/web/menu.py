"""The app's pages in seven groups, and which filters follow the player from one to another."""

from typing import NamedTuple

from tracker.selection.filters import Pairs
from tracker.selection.options import OPTIONS, Trait

GROUPS = {
    "Home": {"/": "Home"},
    "Coach": {
        "/leaks": "Leaks",
        "/review": "Review",
        "/progress": "Progress",
        "/drill": "Drill",
        "/ranges": "Charts",
        "/calibration": "Accuracy",
    },
    "Results": {
        "/sessions": "Sessions",
        "/hands": "Hands",
        "/tournaments": "Tournaments",
        "/player": "Full report",
    },
    "Money": {"/money": "Balance", "/bankroll": "Bankroll"},
    "Players": {"/players": "Players", "/hud": "HUD"},
    "Study": {
        "/study": "Tree",
        "/solve": "Solver",
        "/calculator": "Odds",
        "/push-fold": "Push or fold",
        "/stats": "Own stats",
        "/sql": "SQL",
    },
    "Set-up": {
        "/import": "Import",
        "/problems": "Problems",
        "/database": "Database",
        "/settings": "Settings",
    },
}
_BELONGS_TO = {"replay": "/hands", "tournament": "/tournaments"}
# All situations in one chart would say little.
_OPENS_AT = {"/ranges": [("position", "BTN"), ("facing", "unopened")]}
_GAMES = {name for name, each in OPTIONS.items() if each.traits & Trait.GAMES}
_DATES = {name for name, each in OPTIONS.items() if each.traits & Trait.DATES}
_FOLLOWING = {"player", "in_currency", *_GAMES, *_DATES}
_HELD = "later_"  # before a filter that a page does not take, and only hands on
_TAKEN_BY = {
    "/money": {"player", "in_currency"},  # any other would hide some of it
    "/tournament": set[str](),
    "/players": _FOLLOWING - {"player"},
    "/tournaments": (_FOLLOWING - _GAMES) | {"site", "currency"},
    **{page: set[str]() for page in ("/hud", *[*GROUPS["Study"]][1:], *GROUPS["Set-up"])},
}


def follows(name: str, page: str) -> bool:
    """Whether the menu takes this filter to that page."""
    return "{" not in page and name in _TAKEN_BY.get(page, _FOLLOWING)


class Entry(NamedTuple):
    label: str
    page: str
    query: Pairs
    is_current: bool


def rows(path: str, filters: Pairs, params: Pairs) -> tuple[list[Entry], list[Entry]]:
    """The groups, and the pages of the present one. Games, dates and the player follow; a spot does not."""
    first = path.split("/")[1]
    here = _BELONGS_TO.get(first, f"/{first}")
    held = [(name.removeprefix(_HELD), value) for name, value in params if name.startswith(_HELD)]
    pairs = [*filters, *(pair for pair in held if pair[0] not in dict(filters))]

    def entry(label: str, page: str, is_current: bool) -> Entry:
        carried = [
            (name if follows(name, page) else _HELD + name, value)
            for name, value in pairs
            if name in _FOLLOWING
        ]
        return Entry(label, page, [*carried, *_OPENS_AT.get(page, ())], is_current)

    pages = next((each for each in GROUPS.values() if here in each and len(each) > 1), {})
    groups = [entry(label, next(iter(each)), here in each) for label, each in GROUPS.items()]
    return groups, [entry(label, page, page == here) for page, label in pages.items()]
