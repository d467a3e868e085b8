"""What is to be solved, read from what was typed."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tracker import amounts
from tracker.errors import UsageError
from tracker.odds import cards, holdings
from tracker.odds.tables import Array

Sizes = str | float | Sequence[str | float]
ALL_IN = 1e6  # as a share of the pot
PLAYERS = ("Out of position", "In position")
_NEEDED = {
    "board": "the --board",
    "oop": "the range out of position (--oop)",
    "ip": "the range in position (--ip)",
    "pot": "the --pot",
    "stack": "the --stack",
}
_NAMED_SIZES = {"pot": 1.0, "half": 0.5, "allin": ALL_IN, "all-in": ALL_IN}


class Spot(NamedTuple):
    board: str
    ranges: tuple[str, str]  # out of position, then in position
    pot: float
    stack: float  # that each has behind
    bets: tuple[float, ...]  # shares of the pot
    raises: tuple[float, ...]  # shares of the pot after calling
    rake: float = 0  # a share of the pot
    rake_cap: float = float("inf")
    played: tuple[tuple[str, float], ...] = ()  # a line whose sizes must be in the tree: actions, with totals

    def weights(self, player: int) -> Array:
        found: Array = holdings.weighted(self.ranges[player]) * holdings.possible(self.board)
        if not found.any():
            raise UsageError(
                f"{PLAYERS[player]}, the range is empty: each of its hands uses a card of the board."
            )
        return found


def sizes(given: Sizes) -> tuple[float, ...]:
    """
    >>> sizes("33%, 100%"), sizes([33, 100]), sizes("0.5 pot, pot"), sizes("none")
    ((0.33, 1.0), (0.33, 1.0), (0.5, 1.0), ())
    """
    text = ",".join(map(str, given)) if isinstance(given, list | tuple) else str(given)
    found = set()
    plain = re.sub(r"(?<=[\d%])\s*pot|\s+(?=%)", "", text.lower())
    for word in set(re.split(r"[,;\s]+", plain)) - {"", "none"}:
        number = re.fullmatch(r"(\d*\.?\d+)(%?)", word)
        if word in _NAMED_SIZES:
            found.add(_NAMED_SIZES[word])
        elif not number or not float(number[1]) or (not number[2] and 2 < float(number[1]) < 10):
            raise UsageError(
                f"{word!r} is not a size. Give shares of the pot, such as 33%,100%, or allin, or none."
            )
        else:
            found.add(float(number[1]) / (100 if number[2] or float(number[1]) >= 10 else 1))
    return tuple(sorted(found))


def sizes_in_words(shares: Sequence[float]) -> str:
    return ",".join("allin" if share == ALL_IN else f"{100 * share:g}%" for share in shares) or "none"


def _amount(typed: Mapping[str, str | float], name: str, measure: amounts.Measure = amounts.CHIPS) -> float:
    value = typed[name]
    found = amounts.number(value, name.replace("_", " "), measure) if isinstance(value, str) else float(value)
    if not 0 <= found < 1e12 or (name in ("pot", "stack") and not found):
        raise UsageError(f"The {name.replace('_', ' ')} must be above 0, not {value}.")
    return found


def read(typed: Mapping[str, object]) -> Spot:
    """From `board`, `oop`, `ip`, `pot`, `stack`, `bets` and `raises`; `rake` in percent and `rake_cap` may be added."""
    given = {
        name: value for name, value in typed.items() if isinstance(value, str | int | float) and value != ""
    }
    if missing := [words for name, words in _NEEDED.items() if name not in given]:
        raise UsageError(f"Give a stored hand, or else {', '.join(missing)}.")
    amounts.require_one_unit("pot and the stack", given["pot"], given["stack"], given.get("rake_cap"))
    board = cards.parse(str(given["board"]))
    cards.check("holdem", [board])
    if len(board) not in (6, 8, 10):
        raise UsageError(f"A board has 3, 4 or 5 cards, not {len(board) // 2}.")
    rake = _amount(given, "rake", amounts.PERCENT) / 100 if "rake" in given else 0
    if rake >= 0.5:
        raise UsageError("The rake is a percentage of the pot, under 50.")
    spot = Spot(
        board,
        (str(given["oop"]), str(given["ip"])),
        _amount(given, "pot"),
        _amount(given, "stack"),
        sizes(typed["bets"]),  # type: ignore[arg-type]
        sizes(typed["raises"]),  # type: ignore[arg-type]
        rake,
        _amount(given, "rake_cap") if "rake_cap" in given else float("inf"),
    )
    first, second = (holdings.MASKS[spot.weights(player) > 0] for player in (0, 1))
    if (first[:, None] & second).all():
        raise UsageError("The two ranges cannot both be held: every pair of their hands uses a card twice.")
    return spot
