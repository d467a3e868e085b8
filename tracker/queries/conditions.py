"""Each filter as a fixed SQL condition on `player_hands`, with its values bound."""

import re
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from typing import Any

from parsers import money
from parsers.cards import each
from parsers.errors import HandError
from tracker import definitions
from tracker.errors import UsageError, one_of
from tracker.odds import cards, ranges
from tracker.queries import dates
from tracker.settings import Settings

Condition = tuple[str, dict[str, Any]]

KINDS = ("cash", "play", "tournament")
BETTING = ("nl", "pl", "fl")
POSITIONS = (
    "UTG",
    *(f"UTG+{n}" for n in range(1, 6)),
    "LJ",
    "HJ",
    "CO",
    "BTN",
    "SB",
    "BB",
    "early",
    "middle",
    "late",
)
POT_TYPES = ("walk", "limped", "raised", "3-bet", "4-bet")
TEXTURES = ("rainbow", "two-tone", "monotone", "paired", "unpaired", "connected", "dry", "ace-high", "low")
CHOICES = {
    "kind": KINDS,
    "game": cards.GAMES,
    "betting": BETTING,
    "pot_type": POT_TYPES,
    "position": POSITIONS,
    "board": TEXTURES,
}

_BAND = re.compile(r"(\d+(?:\.\d+)?)(?:(\+)|-(\d+(?:\.\d+)?))?")
_BANDED = {"table_size": "max_seats", "dealt_in": "players", "stack": "effective_stack_bb"}
_STAT_TESTS = {"did": "IS TRUE", "passed": "IS FALSE", "chance": "IS NOT NULL"}


def words(text: str) -> list[str]:
    return [word.strip() for word in text.split(",")]


def _chosen(name: str, text: str) -> list[str]:
    return [
        one_of(re.sub(r"^(\d)bet$", r"\1-bet", word), CHOICES[name], name.replace("_", " "))
        for word in words(text)
    ]


def among(column: str, name: str, values: Iterable[Any]) -> Condition:
    """A parameter per value, which DuckDB can push down into the Parquet scan."""
    bound = {f"{name}_{n}": value for n, value in enumerate(values, 1)}
    return f"{column} IN ({', '.join(f'${key}' for key in bound)})", bound


def _any_of(found: Sequence[Condition]) -> Condition:
    values = {key: value for _, bound in found for key, value in bound.items()}
    return " OR ".join(sql for sql, _ in found), values


def _band(name: str, text: str, number: int) -> Condition:
    found = _BAND.fullmatch(re.sub(r"\s|bb|-?max", "", text.lower()))
    if not found or float(found[3] or found[1]) < float(found[1]):
        raise UsageError(f"{text!r} is not a number or a span. Try 6, 10-20 or 100+.")
    least, most = float(found[1]), 1e18 if found[2] else float(found[3] or found[1])
    start, end = f"{name}_from_{number}", f"{name}_to_{number}"
    return f"{_BANDED[name]} BETWEEN ${start} AND ${end}", {start: least, end: most}


def _blinds(text: str) -> list[int] | None:
    """The big blind, after the small one if that is given."""
    if named := re.fullmatch(r"(?i)(?:(?:NLH?E?|PLO?) ?(\d+)|(\d+) ?(?:NL|PLO?))", text.strip()):
        return [int(named[1] or named[2]) * money.CENT]
    try:
        return list(map(money.amount, text.split("/"))) if text.count("/") < 2 else None
    except HandError:
        return None


def _stakes(text: str) -> Condition:
    # A comma is part of an amount (0,01/0,02 or 500/1,000) wherever it can be read so.
    stakes = [one for part in re.split(r",\s", text) for one in ([part] if _blinds(part) else words(part))]
    found = []
    for n, stake in enumerate(stakes):
        if not (blinds := _blinds(stake)):
            raise UsageError(f"{stake!r} is not a stake. Try 0.01/0.02, 0.02 or NL2.")
        given = dict(zip(("big_blind", "small_blind"), reversed(blinds), strict=False))
        bound = {f"{column}_{n}": Decimal(units) / money.UNIT for column, units in given.items()}
        found.append((" AND ".join(f"{column} = ${column}_{n}" for column in given), bound))
    return _any_of(found)


def _cards(text: str) -> Condition:
    if cards.is_cards(text) and all(len(cards.plain(part)) != 4 for part in text.split(",")[1:]):
        bound = {f"card_{n}": card for n, card in enumerate(each(cards.parse(text)), 1)}
        return " AND ".join(f"contains(cards, ${key})" for key in bound), bound
    holdings = set(ranges.parse(text))
    hands = {ranges.starting_hand(holding) for holding in holdings}
    whole = sorted(hand for hand in hands if holdings.issuperset(ranges.combinations_of(hand)))
    single = sorted(c for h in holdings if ranges.starting_hand(h) not in whole for c in (h, h[2:] + h[:2]))
    lists = (("starting_hand", "hand", whole), ("cards", "holding", single))
    return _any_of([among(*what) for what in lists if what[2]])


def _position(text: str) -> Condition:
    chosen = _chosen("position", text)
    sql, bound = among("position", "position", chosen)
    return f"{sql} OR {among('position_group', 'position', chosen)[0]}", bound


def stat_name(typed: str) -> str:
    """A stat's column, from that or from its label."""
    by_label = {stat.label.lower(): name for name, stat in definitions.stats().items()}
    return by_label.get(typed.strip().lower()) or one_of(typed.replace("-", "_"), definitions.stats(), "stat")


_OTHERS: dict[str, Callable[[str], Condition]] = {
    "site": lambda text: among("site", "site", words(text.lower())),
    "currency": lambda text: among(
        "currency",
        "currency",
        [w.lower() if w.lower() in ("play", "chips") else w.upper() for w in words(text)],
    ),
    "tournament": lambda text: among("tournament_id", "tournament", words(text.replace("#", ""))),
    "stakes": _stakes,
    "cards": _cards,
    "position": _position,
    "board": lambda text: ("list_has_all(flop_textures(board), $board)", {"board": _chosen("board", text)}),
    "tag": lambda text: (
        "hand_key IN (SELECT hand_key FROM tags WHERE list_contains($tags, tag))",
        {"tags": [text, *words(text)]},
    ),
}


def condition(name: str, text: str, settings: Settings) -> Condition:
    """For any filter that needs no look at the database."""
    if name in _OTHERS:
        return _OTHERS[name](text)
    if name in _BANDED:
        return _any_of([_band(name, word, n) for n, word in enumerate(words(text))])
    if name in _STAT_TESTS:
        return " OR ".join(f"{stat_name(word)} {_STAT_TESTS[name]}" for word in words(text)), {}
    if name == "since":
        return "played_at >= $since", {"since": dates.span(text, settings)[0]}
    if name == "until":
        return "played_at < $until", {"until": dates.span(text, settings)[1]}
    return among(name, name, _chosen(name, text))
