"""What is known of a hold'em starting hand: its Sklansky group, its rank, and what it tends to win."""

import csv
import math
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from parsers.game.strength import RANKS
from tracker.odds import ranges

POSITIONS = ("LJ", "HJ", "CO", "BTN", "SB", "BB")
OWN_SAMPLE = 100  # holdings in one position before the user's own result replaces the built-in one

# Sklansky and Malmuth's groups; a hand takes the first that lists it.
_GROUPS = (
    "JJ+ AKs",
    "TT AQs AJs KQs AKo",
    "99 JTs QJs KJs ATs AQo",
    "88 T9s QTs 98s J9s KTs KQo AJo",
    "77 87s Q9s T8s 76s 97s 65s A2s+ KJo QJo JTo",
    "66 55 86s 54s K9s J8s 75s ATo KTo QTo",
    "22+ 64s 53s 43s T7s Q8s K2s+ J9o T9o 98o",
    "42s 32s 96s 85s J7s 74s 87o A9o Q9o 76o J8o 65o 54o K9o T8o",
    "any",
)
# How far, in big blinds per hand, a true value is assumed to lie from the one it is pulled toward.
_HAND_SPREAD, _PREMIUM_SPREAD, _POSITION_SPREAD = 0.25, 3.0, 0.15


class Value(NamedTuple):
    """A starting hand's mean result in one position, in big blinds, with its 95% interval."""

    position: str
    ev: float
    low: float
    high: float
    holdings: int
    source: str  # "yours" or "built-in"


@cache
def sklansky_group(hand: str) -> int:
    combination = ranges.combinations_of(hand)[0]
    return next(group for group, hands in enumerate(_GROUPS, 1) if combination in ranges.parse(hands))


def rank(hand: str) -> int:
    return ranges.by_strength().index(hand) + 1


@cache
def top_percent(hand: str) -> float:
    """The share of all combinations that are this strong or stronger."""
    better = ranges.by_strength()[: rank(hand)]
    return 100 * sum(len(ranges.combinations_of(each)) for each in better) / ranges.ALL_COMBINATIONS


def values(hand: str, own: Iterable[Value] = ()) -> list[Value]:
    """By position: the user's own result where its sample is large enough, else the built-in one."""
    enough = {value.position: value for value in own if value.holdings >= OWN_SAMPLE}
    return [enough.get(value.position, value) for value in _built_in(hand)]


@cache
def _cells() -> dict[str, dict[str, tuple[int, float, float]]]:
    """Holdings, mean and standard deviation, by hand and position."""
    cells: dict[str, dict[str, tuple[int, float, float]]] = {}
    for row in csv.DictReader((files("tracker.odds") / "starting_hands.csv").read_text("ascii").splitlines()):
        numbers = int(row["holdings"]), float(row["mean_bb"]), float(row["std_dev_bb"] or 0)
        cells.setdefault(row["hand"], {})[row["position"]] = numbers
    return cells


def _blend(prior: float, spread: float, mean: float, variance: float) -> tuple[float, float]:
    weight = spread**2 / (spread**2 + variance)
    return prior + weight * (mean - prior), weight * variance


def _alike(hand: str, position: str, fading: float) -> float:
    """The mean result of similar hands: of the same kind, and counting less with each rank apart."""
    total = weights = 0.0
    for other, by_position in _cells().items():
        if other != hand and other[2:] == hand[2:]:
            holdings, mean, _ = by_position[position]
            weight = holdings * fading ** sum(
                abs(RANKS.index(hand[n]) - RANKS.index(other[n])) for n in (0, 1)
            )
            total, weights = total + weight * mean, weights + weight
    return total / weights


@cache
def _built_in(hand: str) -> list[Value]:
    """The cells are noisy, so each is pulled toward similar hands and the hand's other positions."""
    # Near neighbours set the level. The differences between positions are smaller, and need a wider net.
    shape = {position: _alike(hand, position, 0.8) for position in POSITIONS}
    level = sum(_alike(hand, position, 0.3) - shape[position] for position in POSITIONS) / len(POSITIONS)
    cells = [(position, level + shape[position], *_cells()[hand][position]) for position in POSITIONS]
    holdings = sum(n for _, _, n, _, _ in cells)
    variance = sum(n * deviation**2 for _, _, n, _, deviation in cells) / holdings
    edge = sum(n * (mean - alike) for _, alike, n, mean, _ in cells) / holdings
    # The best hands differ far more from their neighbours than the rest do.
    spread = max(_HAND_SPREAD, _PREMIUM_SPREAD / sklansky_group(hand) ** 1.5)
    edge, doubt = _blend(0, spread, edge, variance / holdings)
    found = []
    for position, alike, n, mean, deviation in cells:
        noise = (variance + deviation**2) / 2 / n
        ev, error = _blend(alike + edge, _POSITION_SPREAD + abs(alike + edge) / 10, mean, noise)
        margin = 1.96 * math.sqrt(error + doubt)
        found.append(Value(position, ev, ev - margin, ev + margin, n, "built-in"))
    return found
