"""How hands rank, in plain Python. The odds engine builds its tables from these same rules."""

from collections import Counter
from functools import cache
from itertools import combinations

RANKS = "23456789TJQKA"
CATEGORIES = (
    "high card",
    "one pair",
    "two pair",
    "three of a kind",
    "straight",
    "flush",
    "full house",
    "four of a kind",
    "straight flush",
)
# With 36 cards a flush is rarer than a full house, and beats it.
SHORT_DECK_CATEGORIES = (*CATEGORIES[:5], "full house", "flush", *CATEGORIES[7:])
CATEGORY_SHIFT = 20  # a strength is its category, then five ranks of four bits

_BY_COUNTS = {
    (1, 1, 1, 1, 1): "high card",
    (2, 1, 1, 1): "one pair",
    (2, 2, 1): "two pair",
    (3, 1, 1): "three of a kind",
    (3, 2): "full house",
    (4, 1): "four of a kind",
    (5,): "four of a kind",
}
_NAMES = (
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "jack",
    "queen",
    "king",
    "ace",
)
_LOW_RANKS = "A2345678"


def categories(game: str) -> tuple[str, ...]:
    """From the weakest up."""
    return SHORT_DECK_CATEGORIES if game == "shortdeck" else CATEGORIES


@cache
def five_cards(ranks: str, suited: bool, short_deck: bool) -> int:
    """The strength of five cards with these ranks. Higher wins."""
    counted = sorted(((n, RANKS.index(rank)) for rank, n in Counter(ranks).items()), reverse=True)
    category, order = _BY_COUNTS[tuple(n for n, _ in counted)], [rank for _, rank in counted]
    if len(order) == 5:
        if order == ([12, 7, 6, 5, 4] if short_deck else [12, 3, 2, 1, 0]):
            category, order = "straight", [order[1]]  # the ace plays low
        elif order[0] - order[4] == 4:
            category, order = "straight", [order[0]]
        if suited:
            category = "straight flush" if category == "straight" else "flush"
    value = (SHORT_DECK_CATEGORIES if short_deck else CATEGORIES).index(category)
    for rank in (*order, 0, 0, 0, 0)[:5]:
        value = value << 4 | rank
    return value


@cache
def _best_five(ranks: str, suited: bool, short_deck: bool) -> int:
    return max(five_cards("".join(five), suited, short_deck) for five in combinations(ranks, 5))


@cache
def _best_with_pair(pair: str, board: str, suited: bool) -> int:
    fives = {"".join(sorted(pair + "".join(three))) for three in combinations(board, 3)}
    return max(five_cards(five, suited, False) for five in fives)


def _ranks(cards: str, suit: str = "") -> str:
    if not suit:
        return "".join(sorted(cards[::2]))
    return "".join(sorted([cards[at] for at in range(0, len(cards), 2) if cards[at + 1] == suit]))


def strength(game: str, hole: str, board: str) -> int:
    """The strength of the best high hand, on a board of three to five cards. Higher wins.

    >>> describe("holdem", strength("holdem", "AhKh", "Kd7s2c"))
    'a pair of kings'
    """
    suit = next((suit for suit in board[1:6:2] if board.count(suit) >= 3), "")
    if not game.startswith("omaha"):
        cards, short_deck = hole + board, game == "shortdeck"
        best = _best_five(_ranks(cards), False, short_deck)
        if suit and cards.count(suit) >= 5:
            return max(best, _best_five(_ranks(cards, suit), True, short_deck))
        return best
    best = 0
    for only in ("", suit) if suit else ("",):
        ranks = _ranks(board, only)
        for pair in combinations(_ranks(hole, only), 2):
            best = max(best, _best_with_pair("".join(pair), ranks, bool(only)))
    return best


def five_low(ranks: str) -> int:
    """The strength of five cards as an eight-or-better low: 0 for none, and higher wins."""
    if len(set(ranks) & set(_LOW_RANKS)) < 5:
        return 0
    return 256 - sum(1 << _LOW_RANKS.index(rank) for rank in ranks)


def low(hole: str, board: str) -> int:
    """The best Omaha low, from two hole cards and three of the board."""
    own, shared = (set(cards[::2]) & set(_LOW_RANKS) for cards in (hole, board))
    fives = (two + three for two in combinations(own, 2) for three in combinations(shared, 3))
    return max((five_low("".join(five)) for five in fives), default=0)


@cache
def describe(game: str, value: int) -> str:
    """A strength in words."""
    category = categories(game)[value >> CATEGORY_SHIFT]
    first, second = _NAMES[value >> 16 & 15], _NAMES[value >> 12 & 15]
    firsts, seconds = (name + ("es" if name == "six" else "s") for name in (first, second))
    return {
        "high card": f"{first} high",
        "one pair": f"a pair of {firsts}",
        "two pair": f"two pair, {firsts} and {seconds}",
        "three of a kind": f"three {firsts}",
        "full house": f"{firsts} full of {seconds}",
        "four of a kind": f"four {firsts}",
    }.get(category, f"a {category}, {first} high")
