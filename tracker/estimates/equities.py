"""One holding's exact equity against each of the others."""

from functools import lru_cache

import numpy as np

from tracker.estimates import holdings
from tracker.estimates.holdings import HAND_OF, NUMBER
from tracker.odds import matchups
from tracker.odds.tables import Array


@lru_cache(maxsize=16)
def against_each(hole: str, board: str) -> Array:
    """[holding], from 0 to 1. Those that share a card with it or the board mean nothing."""
    own = NUMBER[hole]
    if not board:
        return np.asarray(matchups.equities()[HAND_OF[own], HAND_OF])
    if len(board) == 10:
        values = holdings.strengths(board).astype(int)
        return np.asarray((np.sign(values[own] - values) + 1) / 2)
    from tracker.estimates import run_outs

    return run_outs.against_each(hole, board)
