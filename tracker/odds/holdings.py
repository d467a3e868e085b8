"""The 1,326 two-card holdings, as the arrays that ranges are indexed by."""

from itertools import combinations

import numpy as np

from parsers.game.cards import each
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
