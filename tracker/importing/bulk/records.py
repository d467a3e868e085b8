"""What the kernels pass between them. Amounts are in 1/10,000.

numba's cache does not see changes to this file's numbers: after one, delete the package's `__pycache__`.
"""

from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from parsers.model import Action, Part
from tracker.odds import cards

Array = NDArray[Any]
Record = Any  # one element of a structured array; numba gives its fields as attributes

NOBODY = -1
MOST_SEATS = 10
MOST_DIGITS = 24  # in a line that carries money
MOST_CARDS = 12  # in a line
# In a line's shape these stand for a seated name, the name on a seat's line, a card and a digit.
NAME, SEATED, CARD, DIGIT = 1, 2, 3, 4
DECK = cards.deck("holdem")  # cards are numbered from 1 in its order: by rank, and then by suit


class Does(IntEnum):
    """The verbs that a plain hand can have, named as in `parsers.events.Verb`, and three more."""

    DECLINE = 0
    SEAT, STACK = 1, 2
    ANTE, SMALL_BLIND, BIG_BLIND = 3, 4, 5
    FOLD, CHECK, CALL, ADD, TOTAL = 6, 7, 8, 9, 10
    RETURNED, WIN, SUMMARY_WIN = 11, 12, 13
    DEALT, HOLDS, SHOW = 14, 15, 16
    FLOP, TURN, RIVER, BOARD = 17, 18, 19, 20  # from here on, no player does them
    POT, FEE, DOUBTFUL_FEE, END = 21, 22, 23, 24


class Did(IntEnum):
    """`Action.action`, in capitals."""

    ANTE, SMALL_BLIND, BIG_BLIND, FOLD, CHECK, CALL, BET, RAISE, RETURN = range(9)


def _numbers(names: str) -> list[tuple[Any, ...]]:
    return [(name, np.int64) for name in names.split()]


LINE = np.dtype(_numbers("player first_digit first_card"))
# An event of a line, for all lines of one shape. Its amount is the line's digits times the weights.
STEP = np.dtype([*_numbers("verb all_in first_card cards digits"), ("weights", np.int64, MOST_DIGITS)])
EVENT = np.dtype(_numbers("player verb amount all_in first_card cards"))
ACTION = np.dtype(_numbers(" ".join(Action._fields)))
HAND = np.dtype(
    [
        ("plain", np.bool_),
        *_numbers("header_lines first_seat seated first_line end_line first_event end_event"),
        *_numbers("button fewest_cards most_cards"),  # from the header
        *_numbers("players live street bet raises stayed steps"),  # as the betting goes
        *_numbers("small_blind big_blind ante pot rake hero last_street"),
        ("board", np.uint8, 6),
    ]
)
SEAT = np.dtype(
    [
        *_numbers("number stack dealt_in row ante bet acted returned summary_won showed"),
        *_numbers(" ".join(Part._fields)),
        ("hole", np.uint8, 6),
    ]
)
