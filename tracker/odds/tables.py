"""Lookup tables for the kernels, built in milliseconds from the rules in `parsers.game.strength`.

Flushes aside, a hand's strength depends only on the board's ranks (one of 6,188 patterns) and on the
ranks of two hole cards (one of 91 pairs). That table is 1.1 MB, so it stays in the processor's cache.
"""

from functools import cache
from itertools import combinations, combinations_with_replacement
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from parsers.game.strength import CATEGORY_SHIFT, RANKS, five_cards, five_low

Array = NDArray[Any]


class Patterns(NamedTuple):
    """Every multiset of up to five ranks. Those of five come first, and index the strength tables."""

    step: Array  # [pattern, rank]: the pattern with that rank added
    ranks: Array  # [pattern, 5], sorted
    repeats: Array  # [pattern, 5]: at a rank's last place, how often it occurs; else 0
    bits: Array  # [pattern]: its ranks as a mask, with a fourteenth bit if one repeats
    span: Array  # [size]: the first pattern of that size and the one after the last
    pair: Array  # [rank, rank]: the number of a pair of hole ranks


class Strengths(NamedTuple):
    """Strengths are numbered densely from 1, so that they fit in 16 bits."""

    high: Array  # [board pattern, pair]
    low: Array  # the same, for hi/lo; else empty
    flush: Array  # [bit mask of one suit's ranks]; 0 with fewer than five
    category: Array  # [strength]
    fives: Array  # [pattern]: just those five cards, without a flush


@cache
def patterns() -> Patterns:
    sets = {size: list(combinations_with_replacement(range(13), size)) for size in range(5, -1, -1)}
    everything = [ranks for of_size in sets.values() for ranks in of_size]
    ranks = np.array([(*pattern, 13, 13, 13, 13, 13)[:5] for pattern in everything], np.uint8)
    keys = np.append(6 ** np.arange(13, dtype=np.int64), 0)  # a rank occurs at most five times
    totals = keys[ranks].sum(axis=1)
    order = np.argsort(totals)
    step = order[np.searchsorted(totals[order], totals[:, None] + keys[:13]).clip(max=len(order) - 1)]
    last = np.column_stack([ranks[:, :4] != ranks[:, 1:], np.ones(len(ranks), bool)])
    repeats = (ranks[:, :, None] == ranks[:, None, :]).sum(axis=2) * last
    ends = np.cumsum([len(of_size) for of_size in sets.values()])
    span = np.column_stack([np.append(0, ends[:-1]), ends])[::-1].copy()
    step = step.astype(np.uint16)
    pair = step[step[span[0, 0]]].astype(np.int64) - span[2, 0]
    real = ranks < 13
    bits = np.bitwise_or.reduce(np.where(real, 1 << ranks.astype(np.int64) | (repeats > 1) << 13, 0), axis=1)
    return Patterns(step, ranks, repeats.astype(np.uint8), bits, span, pair.astype(np.uint8))


def pattern_of(ranks: Array) -> Array:
    """The pattern of each row of ranks."""
    found = patterns()
    pattern = np.full(len(ranks), found.span[0, 0])
    for column in ranks.T:
        pattern = found.step[pattern, column]
    return pattern


def _of_size(size: int) -> Array:
    start, end = patterns().span[size]
    return patterns().ranks[start:end, :size]


def _best_using(fives: Array, hole_cards: int) -> Array:
    """[board, hole ranks]: the best five cards made of these hole cards and the rest from the board."""
    size, step = 5 - hole_cards, patterns().step
    start, end = patterns().span[size]
    joined = np.arange(start, end)[:, None]
    for column in _of_size(hole_cards).T:
        joined = step[joined, column]
    by_part = fives[joined]
    parts = [pattern_of(_of_size(5)[:, places]) - start for places in combinations(range(5), size)]
    best: Array = np.maximum.reduce([by_part[part] for part in parts])
    return best


@cache
def strengths(game: str) -> Strengths:
    short_deck = game == "shortdeck"
    words = ["".join([RANKS[rank] for rank in five]) for five in _of_size(5).tolist()]
    distinct = list(combinations(range(13), 5))
    plain = [five_cards(word, False, short_deck) for word in words]
    suited = [five_cards("".join([RANKS[rank] for rank in five]), True, short_deck) for five in distinct]
    values, numbers = np.unique([0, *plain, *suited], return_inverse=True)
    fives = numbers[1 : 1 + len(plain)].astype(np.uint16)

    flush = np.zeros(1 << 13, np.uint16)
    flush[(1 << np.array(distinct)).sum(axis=1)] = numbers[1 + len(plain) :]
    for bit in range(13):  # more than five of a suit play their best five
        halves = flush.reshape(-1, 2, 1 << bit)
        np.maximum(halves[:, 1], halves[:, 0], out=halves[:, 1])

    high = _best_using(fives, 2)
    if not game.startswith("omaha"):
        one, (first, second) = _best_using(fives, 1), _of_size(2).T
        high = np.maximum(np.maximum(high, fives[:, None]), np.maximum(one[:, first], one[:, second]))
    low = np.zeros((0, 0), np.uint8)
    if game == "omaha_hilo":
        low = _best_using(np.array([five_low(word) for word in words], np.uint8), 2)
    category = (values >> CATEGORY_SHIFT).astype(np.uint8)
    return Strengths(np.ascontiguousarray(high), np.ascontiguousarray(low), flush, category, fives)
