"""The cards to come. Those of suits that the board and both ranges treat alike are solved once."""

from dataclasses import dataclass, field
from functools import cache
from itertools import combinations

import numpy as np

from parsers.game.cards import each
from tracker.odds import cards, holdings, tables
from tracker.odds.kernels import SUIT
from tracker.odds.tables import Array

SWAPS = ["cc", *map("".join, combinations(cards.SUITS, 2))]  # of two suits; the first changes nothing


@dataclass(slots=True)
class Board:
    cards: str
    swaps: list[int]  # each gives one of the real cards that the last one stands for
    children: list["Board"] = field(default_factory=list)
    number: int = 0


def swapped(text: str, swap: int) -> str:
    return text.translate(str.maketrans(SWAPS[swap], SWAPS[swap][::-1]))


@cache
def swapped_holdings() -> Array:
    """[swap, holding]."""
    text = " ".join(holdings.HOLDINGS)
    return np.array([[holdings.NUMBER[h] for h in swapped(text, swap).split()] for swap in range(len(SWAPS))])


def build(board: str, weights: list[Array]) -> list[Board]:
    """Street by street, with siblings together. `weights` are all the ranges that suits must make no difference to."""
    alike = [
        swap
        for swap, moved in enumerate(swapped_holdings())
        if {*each(swapped(board, swap))} == {*each(board)} and all((w[moved] == w).all() for w in weights)
    ]
    found = [Board(board, [0])]
    for number, parent in enumerate(found):
        parent.number, since = number, parent.cards[len(board) :]
        usable = [swap for swap in alike if swapped(since, swap) == since]
        known = dict[str, Board]()
        for card in cards.unseen("holdem", parent.cards) if len(parent.cards) < 10 else ():
            if twins := [swap for swap in usable if swapped(card, swap) in known]:
                known[swapped(card, twins[0])].swaps.append(twins[0])
            else:
                known[card] = Board(parent.cards + card, [0])
        parent.children = list(known.values())
        found += parent.children
    return found


def strengths(boards: list[str], held: Array) -> Array:
    """[board, holding], on the river. It is -1 where the board has one of its cards."""
    patterns = tables.patterns()
    known = tables.strengths("holdem")
    dealt = np.array([[cards.NUMBERS[card] for card in each(board)] for board in boards])
    masks = (1 << dealt).sum(axis=1)[:, None]
    ranks = holdings.CARDS[held] & 15
    found = known.high[tables.pattern_of(dealt & 15)[:, None], patterns.pair[ranks[:, 0], ranks[:, 1]]]
    for shift in range(0, 64, 16):
        found = np.maximum(found, known.flush[(masks | holdings.MASKS[held]) >> shift & SUIT])
    return np.where(masks & holdings.MASKS[held], -1, found.astype(np.int16))
