"""Each starting hand against each other, all-in before the flop. `scripts/preflop_equities.py` writes the files."""

from functools import cache
from importlib.resources import files

import numpy as np

from tracker.odds import cards, ranges
from tracker.odds.tables import Array

HANDS = [hand for row in ranges.GRID for hand in row]
SHARES = np.array([len(ranges.combinations_of(hand)) for hand in HANDS]) / ranges.ALL_COMBINATIONS


def _table(name: str) -> Array:
    with (files("tracker.odds") / f"preflop_{name}.csv").open(encoding="ascii") as file:
        return np.loadtxt(file, delimiter=",") / 10_000


@cache
def equities() -> Array:
    """[hand, hand], from 0 to 1: exact, averaged over suits."""
    return _table("equities")


@cache
def ties() -> Array:
    """[hand, hand]: how often the pot is split."""
    return _table("ties")


@cache
def dealt_against() -> Array:
    """[hand, hand]: the chance that an opponent holds the second, when you hold the first."""
    masks = [[cards.mask(holding) for holding in ranges.combinations_of(hand)] for hand in HANDS]
    own = np.array([each[0] for each in masks])
    every = np.concatenate(masks)
    starts = np.cumsum([0, *map(len, masks[:-1])])
    counts = np.add.reduceat(((own[:, None] & every) == 0).astype(int), starts, axis=1)
    return np.asarray(counts / counts.sum(axis=1, keepdims=True))


@cache
def swinginess() -> Array:
    """[hand]: how strongly beating one opponent goes with beating another. It is most for hands that hit or miss."""
    return _table("three_way")


def beats_both(first: Array, second: Array, together: Array | float) -> Array:
    """The share of a three-way pot, estimated from the equity against each of the two and the hand's swinginess."""
    spread = np.sqrt((first * (1 - first) * second * (1 - second)).clip(0))
    return np.asarray(np.minimum(first * second + together * spread, np.minimum(first, second)))


def best(order: Array, share: float) -> Array:
    """[hand]: how much of each is in the top `share` of all combinations, the highest `order` first."""
    ranked = np.argsort(-order, kind="stable")
    taken = np.empty(len(HANDS))
    taken[ranked] = ((share - np.cumsum(SHARES[ranked])) / SHARES[ranked] + 1).clip(0, 1)
    return taken
