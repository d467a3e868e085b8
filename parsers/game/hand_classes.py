"""What hole cards make on a board, in the classes that players think in: top pair, a flush draw."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from parsers.game.strength import CATEGORY_SHIFT, RANKS, categories, strength

# From the strongest down.
MADE = (
    "straight_flush",
    "quads",
    "full_house",
    "flush",
    "straight",
    "set",
    "trips",
    "two_pair",
    "overpair",
    "top_pair",
    "second_pair",
    "weak_pair",
    "ace_high",
    "nothing",
    "board",
)
_BY_CATEGORY = {
    "straight flush": "straight_flush",
    "four of a kind": "quads",
    "full house": "full_house",
    "flush": "flush",
    "straight": "straight",
}
_ACE = len(RANKS) - 1
_RANK = {rank: number for number, rank in enumerate(RANKS)}
_GOOD_KICKERS = 4  # of the best that there could be

Ranks = tuple[int, ...]  # from the highest down


class HandClass(NamedTuple):
    made: str
    kicker: str | None
    overcards: int
    flush_draw: bool = False
    nut_flush_draw: bool = False
    backdoor_flush_draw: bool = False
    straight_draw: str | None = None
    straight_outs: int = 0
    backdoor_straight_draw: bool = False


def classify(game: str, hole: str, board: str) -> HandClass:
    """
    >>> found = classify("holdem", "AhKh", "Kd7h2h")
    >>> found.made, found.kicker, found.nut_flush_draw
    ('top_pair', 'top', True)
    """
    order, value = categories(game), strength(game, hole, board)
    category, is_omaha = value >> CATEGORY_SHIFT, game.startswith("omaha")
    own, shared = _ranks(hole), _ranks(board)
    made, kicker = _BY_CATEGORY.get(order[category]), None
    if made is None:
        made, kicker = min((_pairing(two, shared) for two in combinations(own, 2)), key=_weakness)
    elif not is_omaha and _plays_the_board(game, value, board, shared):
        made = "board"
    overcards = sum(rank > shared[0] and own.count(rank) == 1 for rank in own)
    if len(shared) == 5:
        return HandClass(made, kicker, overcards)
    flush = _flush_draws(hole, board, is_omaha) if category < order.index("flush") else (False, False, False)
    if category >= order.index("straight"):
        return HandClass(made, kicker, overcards, *flush)
    return HandClass(made, kicker, overcards, *flush, *straight_draws(game, own, shared))


def _ranks(cards: str) -> Ranks:
    return tuple(sorted([_RANK[rank] for rank in cards[::2]], reverse=True))


def _plays_the_board(game: str, value: int, board: str, shared: Ranks) -> bool:
    return shared.count(shared[1]) == 4 or (len(shared) == 5 and strength(game, "", board) == value)


def _weakness(found: tuple[str, str | None]) -> tuple[int, int]:
    return MADE.index(found[0]), ("top", "good", "weak", None).index(found[1])


@lru_cache(maxsize=1 << 16)
def _pairing(two: Ranks, board: Ranks) -> tuple[str, str | None]:
    """The class of two cards that make less than a straight, and their kicker if it has one."""
    high, low = two
    top, second, *_ = [*dict.fromkeys(board), -1]
    if high == low:
        if high in board:
            return "set", None
        return "overpair" if high > top else "second_pair" if high > second else "weak_pair", None
    paired = [rank for rank in two if rank in board]
    if not paired:
        return "ace_high" if high == _ACE else "nothing", None
    rank = max(paired, key=board.count)
    if board.count(rank) == 1 and len(paired) == 2:
        return "two_pair", None
    other = low if rank == high else high
    better = sum(each not in board for each in range(other + 1, len(RANKS)))
    kicker = "top" if not better else "good" if better < _GOOD_KICKERS else "weak"
    if board.count(rank) > 1:
        return "trips", kicker
    return "top_pair" if rank == top else "second_pair" if rank == second else "weak_pair", kicker


def _flush_draws(hole: str, board: str, is_omaha: bool) -> tuple[bool, bool, bool]:
    """A flush draw; one to the best flush; and on the flop, one that needs both cards."""
    draw = nut = backdoor = False
    for suit in set(hole[1::2]):
        held = hole.count(suit)
        suited = board.count(suit) + (2 * (held >= 2) if is_omaha else held)
        if is_omaha and held < 2:
            continue
        if suited == 4:
            draw = True
            nut |= next(rank for rank in RANKS[::-1] if rank + suit not in board) + suit in hole
        backdoor |= suited == 3 and len(board) == 6
    return draw, nut, backdoor and not draw


def _bits(ranks: Iterable[int]) -> int:
    return sum([1 << rank for rank in set(ranks)])


@lru_cache
def _straights(short_deck: bool) -> list[int]:
    """Their ranks as bits, from the highest down; the ace also plays low."""
    ranks = [_ACE, *range(4 * short_deck, len(RANKS))]
    return [_bits(ranks[at : at + 5]) for at in range(len(ranks) - 4)][::-1]


@lru_cache(maxsize=1 << 16)
def straight_draws(game: str, own: Ranks, board: Ranks) -> tuple[str | None, int, bool]:
    """The kind of draw, its outs, and whether on the flop there is one that needs both cards."""
    is_omaha, shared, outs, backdoor = game.startswith("omaha"), _bits(board), 0, False
    for held in map(_bits, combinations(own, 2)):
        spoilt = 0  # ranks that put a straight at least as high on the board
        for straight in _straights(game == "shortdeck"):
            off_board = straight & ~shared
            if not is_omaha and off_board.bit_count() == 1:
                spoilt |= off_board
            if (held & straight).bit_count() == 2 if is_omaha else held & off_board:
                gap = off_board & ~held
                outs |= gap & ~spoilt if gap.bit_count() == 1 else 0
                backdoor |= gap.bit_count() == 2
    kind = "open" if outs.bit_count() > 1 else "gutshot" if outs else None
    return (
        kind,
        4 * outs.bit_count() - sum([outs >> rank & 1 for rank in own]),
        backdoor and not outs and len(board) == 3,
    )
