"""The 1,326 two-card holdings, as the arrays that ranges are indexed by."""

import re
from collections import defaultdict
from itertools import combinations

import numpy as np

from parsers.game.cards import each
from tracker.errors import UsageError
from tracker.odds import cards, ranges
from tracker.odds.matchups import HANDS
from tracker.odds.tables import Array

HOLDINGS = [high + low for low, high in combinations(cards.deck("holdem"), 2)]
CARDS = np.array([[cards.NUMBERS[card] for card in each(holding)] for holding in HOLDINGS])
MASKS = (1 << CARDS).sum(axis=1)
_PLACES = {hand: at for at, hand in enumerate(HANDS)}
HAND_OF = np.array([_PLACES[ranges.starting_hand(holding)] for holding in HOLDINGS])
NUMBER = {text: at for at, holding in enumerate(HOLDINGS) for text in (holding, holding[2:] + holding[:2])}


def possible(seen: str) -> Array:
    found: Array = (MASKS & cards.mask(seen)) == 0
    return found


def by_starting_hand(weights: Array) -> Array:
    """[hand]: the mean weight of each starting hand's combinations, in the order of the grid."""
    return np.asarray(np.bincount(HAND_OF, weights, len(HANDS)) / np.bincount(HAND_OF))


def weighted(text: str) -> Array:
    """[holding]: from a range whose terms may have a weight, as in `QQ+,AKs:0.5,AhQh:25%`. A later term wins."""
    found = np.zeros(len(HOLDINGS))
    for part, number, percent in re.findall(
        r"([^:]+)(?::\s*([^,;\s%]*)\s*(%?)|$)", text.strip(" ,;\n\r") or " "
    ):
        *plain, last = re.split(r"[,;]|(?<![-\s])\s+(?![-+%\s])", part.strip(" ,;\n\r"))
        is_number = re.fullmatch(r"\d*\.?\d+", number or "1")
        if not is_number or (weight := float(number or 1) / (100 if percent else 1)) > 1:
            raise UsageError(
                f"{number + percent!r} is not a weight. Give one from 0 to 1, as in AKs:0.5 or AKs:50%."
            )
        if any(map(str.strip, plain)):
            found[[NUMBER[holding] for holding in ranges.parse(",".join(plain))]] = 1
        found[[NUMBER[holding] for holding in ranges.parse(last)]] = weight
    return found


def written(weights: Array, seen: str = "") -> str:
    """As `weighted` reads it. What uses a card that is `seen` may be written with any weight."""
    whole = defaultdict(list)
    single = defaultdict(list)
    is_open = possible(seen)
    for at, hand in enumerate(HANDS):
        own = np.flatnonzero((at == HAND_OF) & is_open)
        usual = max(weights[own].tolist(), key=weights[own].tolist().count, default=0)
        whole[usual].append(hand)
        for holding in own[weights[own] != usual]:
            single[weights[holding]].append(HOLDINGS[holding])
    terms = [
        (ranges.written(whole[weight]).split(","), weight) for weight in sorted(whole, reverse=True) if weight
    ]
    terms += [(single[weight], weight) for weight in sorted(single, reverse=True)]
    return ", ".join(term if weight == 1 else f"{term}:{weight:g}" for each, weight in terms for term in each)
