"""What the kernels look up about cards, worked out once from the evaluator's own tables."""

from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from tracker.compiling import kernel
from tracker.odds import holdings, matchups, tables
from tracker.odds.holdings import CARDS, HAND_OF, MASKS
from tracker.odds.tables import Array

_STRAIGHTS = [0x100F, *(31 << low for low in range(9))]
_FULL_HOUSE, _STRAIGHT = 6, 4


class CardTables(NamedTuple):
    """A board is a pattern of ranks and a mask of cards, as in `tracker.odds.tables`."""

    step: Array  # [pattern, rank]
    empty: int  # the pattern of no cards
    high: Array  # [pattern, pair]: the strength without a flush, on three to five cards
    flush: Array  # [ranks of one suit]
    beaten: Array  # [pattern, pair]: the share of holdings that it beats, flushes aside
    texture: Array  # [pattern, 2]: the shares of holdings with a full house or better, and with a straight
    outs: Array  # [ranks]: the ranks that would complete a straight; all of them if there is one
    full_house: int  # the weakest one's strength
    masks: Array  # [holding]
    pairs: Array  # [holding]
    ranks: Array  # [holding, 2], the higher first
    hands: Array  # [holding]: its starting hand
    preflop: Array  # [starting hand, 3]: the share of hands below it, and its equity against any and the best tenth
    matchups: Array  # [starting hand, starting hand]


@kernel
def _beaten(high: Array, weights: Array) -> Array:
    found = np.zeros(high.shape, np.float32)
    for board in range(len(high)):
        for own in range(high.shape[1]):
            total = np.float32(0)
            for other in range(high.shape[1]):
                ahead = (high[board, own] > high[board, other]) + (high[board, own] >= high[board, other])
                total += weights[board, other] * np.float32(ahead)
            found[board, own] = total / 2
    return found


def _high() -> Array:
    patterns = tables.patterns()
    known = tables.strengths("holdem")
    first, second = patterns.ranks[slice(*patterns.span[2]), :2].T

    def with_both(boards: Array) -> Array:
        return np.asarray(known.fives[patterns.step[patterns.step[boards[:, None], first], second]])

    fours, threes = (np.arange(*patterns.span[size]) for size in (4, 3))
    parts = (tables.pattern_of(patterns.ranks[fours][:, three]) for three in combinations(range(4), 3))
    with_one = known.fives[patterns.step[fours]]
    on_turn = np.maximum.reduce([*map(with_both, parts), with_one[:, first], with_one[:, second]])
    return np.vstack([known.high, on_turn, with_both(threes)])


def _weights(boards: int) -> Array:
    """[pattern, pair]: the share of the holdings that the board leaves."""
    patterns = tables.patterns()
    first, second = patterns.ranks[slice(*patterns.span[2]), :2].T
    left = (4 - (patterns.ranks[:boards, :, None] == np.arange(13)).sum(axis=1)).clip(0).astype(np.float32)
    ways = np.where(
        first == second, left[:, first] * (left[:, first] - 1) / 2, left[:, first] * left[:, second]
    )
    return np.ascontiguousarray(ways / ways.sum(axis=1, keepdims=True))


def _outs() -> Array:
    ranks = np.arange(1 << 13)
    found = np.zeros(1 << 13, np.int64)
    for straight in _STRAIGHTS:
        missing = straight & ~ranks
        found |= np.where(missing == 0, 0x1FFF, np.where(missing & (missing - 1), 0, missing))
    return found


def _preflop() -> Array:
    equities, dealt = matchups.equities(), matchups.dealt_against()
    against_any = (equities * dealt).sum(axis=1)
    strong = dealt * matchups.best(against_any, 0.1)
    below = (against_any[:, None] > against_any) @ matchups.SHARES + matchups.SHARES / 2
    return np.column_stack([below, against_any, (equities * strong).sum(axis=1) / strong.sum(axis=1)])


@cache
def card_tables() -> CardTables:
    patterns = tables.patterns()
    known = tables.strengths("holdem")
    high = _high()
    weights = _weights(len(high))
    category = known.category[high]
    texture = [(weights * held).sum(axis=1) for held in (category >= _FULL_HOUSE, category == _STRAIGHT)]
    return CardTables(
        patterns.step,
        int(patterns.span[0, 0]),
        high,
        known.flush,
        _beaten(high, weights),
        np.column_stack(texture),
        _outs(),
        int(np.argmax(known.category >= _FULL_HOUSE)),
        MASKS,
        patterns.pair[CARDS[:, 0] & 15, CARDS[:, 1] & 15],
        holdings.CARDS & 15,
        HAND_OF,
        _preflop().astype(np.float32),
        matchups.equities(),
    )
