"""Every run-out of a flop or turn, against each holding at once. It is apart since numba is slow to load."""

from functools import cache

import numpy as np

from parsers.game.strength import RANKS
from tracker.compiling import first_use, kernel
from tracker.estimates import holdings
from tracker.estimates.holdings import CARDS, MASKS, NUMBER
from tracker.odds import cards, tables
from tracker.odds.tables import Array


@kernel
def _points(
    own: int, boards: Array, patterns: Array, masks: Array, pairs: Array, high: Array, flush: Array
) -> Array:
    """Two for each board won and one for each tied, against each holding."""
    points, values = np.zeros(len(masks), np.int64), np.zeros(len(masks), np.int64)
    for n in range(len(boards)):
        board, row = boards[n], high[patterns[n]]
        for other in range(len(masks)):
            values[other] = row[pairs[other]]
        for shift in range(0, 64, 16):
            shared = board >> shift & 0x1FFF
            two_off = shared & (shared - 1)
            if two_off & (two_off - 1):  # three of this suit
                for other in range(len(masks)):
                    values[other] = max(values[other], flush[shared | (masks[other] >> shift & 0x1FFF)])
        mine = values[own]
        for other in range(len(masks)):
            points[other] += ((masks[other] & board) == 0) * (
                (mine > values[other]) + (mine >= values[other])
            )
    return points


@cache
def _load() -> None:
    known, none = tables.strengths("holdem"), np.zeros(0, np.int64)
    first_use("the review engine", lambda: _points(0, none, none, MASKS, _pairs(), known.high, known.flush))


@cache
def _pairs() -> Array:
    found: Array = tables.patterns().pair[CARDS[:, 0] & 15, CARDS[:, 1] & 15].astype(np.int64)
    return found


def against_each(hole: str, board: str) -> Array:
    _load()
    known, step = tables.strengths("holdem"), tables.patterns().step
    if len(board) == 6:
        coming = CARDS[holdings.possible(hole + board)]
    else:
        coming = np.array([[cards.NUMBERS[card]] for card in cards.unseen("holdem", hole + board)])
    patterns = tables.pattern_of(np.array([[RANKS.index(rank) for rank in board[::2]]])).repeat(len(coming))
    for column in coming.T:
        patterns = step[patterns, column & 15]
    boards = (1 << coming).sum(axis=1) | cards.mask(board)
    points = _points(
        NUMBER[hole], boards, patterns.astype(np.int64), MASKS, _pairs(), known.high, known.flush
    )
    return points / (2 * (45 * 44 / 2 if len(board) == 6 else 44))
