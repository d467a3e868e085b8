"""The 1,326 holdings, and what the tables know of each: before the flop, and on a board."""

from functools import cache, lru_cache, reduce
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
_RANKS = 13 * _HIGH + _LOW  # into a table of [rank, rank]
_SUITS = CARDS >> 4
_BY_SUIT = np.stack([(MASKS >> 16 * suit) & 0x1FFF for suit in range(4)])
# Where a rate of action may bend, as shares of all holdings that are weaker.
_PREFLOP_KNOTS = (0, 0.3, 0.5, 0.65, 0.78, 0.87, 0.93, 0.965, 0.985, 1)
_BOARD_KNOTS = (0, 0.3, 0.5, 0.65, 0.77, 0.86, 0.92, 0.96, 0.985, 1)


def possible(seen: str) -> Array:
    found: Array = (MASKS & cards.mask(seen)) == 0
    return found


def _ramps(share: Array, knots: tuple[float, ...]) -> Array:
    """[ramp, holding]. Each rises from 0 to 1 between two knots, so a small weight on it keeps neighbours alike."""
    edges = np.array(knots, share.dtype)[:, None]
    return np.asarray(((share - edges[:-1]) / (edges[1:] - edges[:-1])).clip(0, 1) - 0.5)


def _features(*rows: Array) -> Array:
    """[holding, feature], lying in memory by feature: sums over holdings are then several times quicker."""
    return np.vstack([np.ones(len(HOLDINGS), bool), *rows], dtype=np.float32).T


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
    return _features(_ramps(share, _PREFLOP_KNOTS), *more)


def strengths(board: str) -> Array:
    """[holding], on three to five cards. Higher wins."""
    known, patterns = tables.strengths("holdem"), tables.patterns()
    ranks = [RANKS.index(rank) for rank in board[::2]]

    def pattern(some: tuple[int, ...]) -> int:
        return int(reduce(patterns.step.item, some, int(patterns.span[0, 0])))

    if len(ranks) == 5:
        best = known.high[pattern(tuple(ranks))][patterns.pair]
    else:
        threes = [pattern(three) for three in combinations(ranks, 3)]
        best = known.fives[patterns.step[patterns.step[threes]]].max(axis=0)
        if len(ranks) == 4:
            with_one = known.fives[patterns.step[pattern(tuple(ranks))]]
            best = np.maximum(best, np.maximum.outer(with_one, with_one))
    best = best.take(_RANKS)
    mask = cards.mask(board)
    for suit in range(4):
        if (shared := mask >> 16 * suit & 0x1FFF).bit_count() >= 3:
            best = np.maximum(best, known.flush[_BY_SUIT[suit] | shared])
    found: Array = best
    return found


@cache
def _by_ranks(ranks: tuple[int, ...]) -> Array:
    """[what, high rank × low rank]: an open draw, a gutshot, two overcards, a pair."""
    found = np.zeros((4, 13, 13), bool)
    for high in range(13):
        for low in range(high + 1):
            draw = straight_draws("holdem", (high, low), ranks)[0]
            is_paired = high == low or high in ranks or low in ranks
            found[:, high, low] = draw == "open", draw == "gutshot", low > ranks[0], is_paired
    return found.reshape(4, -1)


@cache
def _by_suits(suits: str) -> Array:
    """[what, holding]: a flush draw with both cards, with either, and how high its card is."""
    on_suit = np.array([suits.count(suit) for suit in cards.SUITS])[_SUITS]
    four = on_suit + 1 + (_SUITS[:, :1] == _SUITS[:, 1:]) == 4
    height = (CARDS & 15)[np.arange(len(CARDS)), four.argmax(axis=1)] / 12
    return np.array([four.all(axis=1), four.any(axis=1), four.any(axis=1) * height], np.float32)


@lru_cache(maxsize=64)
def on_board(board: str) -> Array:
    """[holding, feature]: the share of holdings that it beats now, and its draws. On the river, those that missed."""
    value = strengths(board)
    alike = np.bincount(value[possible(board)], minlength=value.max() + 1)
    share = ((alike.cumsum()[value] - alike[value] / 2) / alike.sum()).astype(np.float32)
    ranks = tuple(sorted(set(map(RANKS.index, board[:8:2])), reverse=True))
    is_open, is_gutshot, is_over, is_paired = _by_ranks(ranks).take(_RANKS, axis=1)
    with_both, with_either, height = _by_suits("".join(sorted(board[1:8:2])))
    draws = np.zeros((6, len(share)), np.float32)
    if len(board) == 10:
        draws[5] = np.maximum(with_either, is_open)
    else:
        draws[:5] = with_both, height, is_open, is_gutshot, is_over
    # A draw matters less to a hand that is already strong.
    return _features(_ramps(share, _BOARD_KNOTS), draws * (1.6 - 1.6 * share).clip(0, 1), is_paired)


def weakness(board: str) -> Array:
    """[holding]: 1 for about a weak pair or less, falling to 0 by a good one."""
    return np.asarray(0.5 - on_board(board)[:, 1 + _BOARD_KNOTS.index(0.65)])
