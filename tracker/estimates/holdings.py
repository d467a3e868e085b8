"""The 1,326 holdings, and what the tables know of each: before the flop, and on a board."""

from functools import cache, lru_cache
from itertools import combinations

import numpy as np

from parsers.game.cards import each
from parsers.game.hand_classes import straight_draws
from parsers.game.strength import RANKS
from tracker.odds import cards, ranges, tables
from tracker.odds.matchups import HANDS
from tracker.odds.tables import Array

HOLDINGS = [high + low for low, high in combinations(cards.deck("holdem"), 2)]
CARDS = np.array([[cards.NUMBERS[card] for card in each(holding)] for holding in HOLDINGS])
MASKS = (1 << CARDS).sum(axis=1)
HAND_OF = np.array([HANDS.index(ranges.starting_hand(holding)) for holding in HOLDINGS])
NUMBER = {text: at for at, holding in enumerate(HOLDINGS) for text in (holding, holding[2:] + holding[:2])}
_HIGH, _LOW = (CARDS & 15).T
_SUITS = CARDS >> 4
_BY_SUIT = np.stack([(MASKS >> 16 * suit) & 0x1FFF for suit in range(4)])
# Where a rate of action may bend, as shares of all holdings that are weaker.
_PREFLOP_KNOTS = (0, 0.3, 0.5, 0.65, 0.78, 0.87, 0.93, 0.965, 0.985, 1)
_BOARD_KNOTS = (0, 0.3, 0.5, 0.65, 0.77, 0.86, 0.92, 0.96, 0.985, 1)


def possible(seen: str) -> Array:
    found: Array = (MASKS & cards.mask(seen)) == 0
    return found


def _ramps(share: Array, knots: tuple[float, ...]) -> Array:
    """Each rises from 0 to 1 between two knots, so a small weight on it keeps neighbours alike."""
    found: Array = ((share[:, None] - np.array(knots[:-1])) / np.diff(knots)).clip(0, 1) - 0.5
    return found


@cache
def before_flop() -> Array:
    """[holding, feature]."""
    rank = np.array([ranges.by_strength().index(hand) for hand in HANDS])[HAND_OF]
    share = (rank[:, None] < rank).mean(axis=1)
    pair, suited, gap = _HIGH == _LOW, _SUITS[:, 0] == _SUITS[:, 1], _HIGH - _LOW
    near = np.where(pair, 0, (4 - gap).clip(0) / 3)
    more = [
        pair,
        pair * _HIGH / 12,
        suited,
        near,
        suited * near,
        _HIGH == 12,
        (_HIGH == 12) & suited,
        _LOW >= 8,
        _LOW / 12,
    ]
    return np.column_stack([np.ones(len(share)), _ramps(share, _PREFLOP_KNOTS), *more])


def strengths(board: str) -> Array:
    """[holding], on three to five cards. Higher wins."""
    known, patterns = tables.strengths("holdem"), tables.patterns()
    ranks = [RANKS.index(rank) for rank in board[::2]]

    def pattern(some: tuple[int, ...]) -> int:
        return int(tables.pattern_of(np.array([some]))[0])

    if len(ranks) == 5:
        best = known.high[pattern(tuple(ranks)), patterns.pair[_HIGH, _LOW]]
    else:
        fives = [
            patterns.step[patterns.step[pattern(three), _HIGH], _LOW] for three in set(combinations(ranks, 3))
        ]
        fives += [patterns.step[pattern(tuple(ranks)), one] for one in (_HIGH, _LOW) if len(ranks) == 4]
        best = known.fives[np.array(fives)].max(axis=0)
    mask = cards.mask(board)
    for suit in range(4):
        if (shared := mask >> 16 * suit & 0x1FFF).bit_count() >= 3:
            best = np.maximum(best, known.flush[_BY_SUIT[suit] | shared])
    found: Array = best
    return found


@cache
def _straight_outs(ranks: tuple[int, ...]) -> Array:
    """[high rank, low rank]: 1 for a gutshot, 2 for an open draw."""
    found = np.zeros((13, 13), int)
    for high in range(13):
        for low in range(high + 1):
            found[high, low] = (None, "gutshot", "open").index(
                straight_draws("holdem", (high, low), ranks)[0]
            )
    return found


@lru_cache(maxsize=64)
def on_board(board: str) -> Array:
    """[holding, feature]: the share of holdings that it beats now, and its draws. On the river, those that missed."""
    value = strengths(board)
    live = np.sort(value[possible(board)])
    share = (np.searchsorted(live, value) + np.searchsorted(live, value, "right")) / (2 * len(live))
    drawing = board[:8]
    on_suit = np.array([drawing.count(suit) for suit in cards.SUITS])[_SUITS]
    four = on_suit + 1 + (_SUITS[:, :1] == _SUITS[:, 1:]) == 4
    ranks = tuple(sorted(map(RANKS.index, drawing[::2]), reverse=True))
    straight = _straight_outs(tuple(dict.fromkeys(ranks)))[_HIGH, _LOW]
    # A draw matters less to a hand that is already strong.
    need = (1.6 - 1.6 * share).clip(0, 1)
    draws = [
        four.all(axis=1),
        four.any(axis=1) * (CARDS & 15)[np.arange(len(CARDS)), four.argmax(axis=1)] / 12,
        straight == 2,
        straight == 1,
        ranks[0] < _LOW,
    ]
    missed = len(board) == 10
    extra = [need * draw * (not missed) for draw in draws] + [
        need * missed * (four.any(axis=1) | (straight == 2))
    ]
    is_paired = np.isin(_HIGH, ranks) | np.isin(_LOW, ranks) | (_HIGH == _LOW)
    return np.column_stack([np.ones(len(share)), _ramps(share, _BOARD_KNOTS), *extra, is_paired])


def weakness(board: str) -> Array:
    """[holding]: 1 for about a weak pair or less, falling to 0 by a good one."""
    return np.asarray(0.5 - on_board(board)[:, 1 + _BOARD_KNOTS.index(0.65)])
