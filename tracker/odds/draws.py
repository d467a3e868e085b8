"""Outs and the nuts, on a flop, turn or river."""

from collections.abc import Sequence
from itertools import combinations

from parsers.game.strength import CATEGORY_SHIFT, categories, low, strength
from tracker.odds import cards

_TRIPS = 3


def outs(game: str, hole: str, board: str, seen: str = "") -> dict[str, list[str]]:
    """Unseen cards that lift the hand's category through a hole card, from the strongest result down.

    >>> {made: len(found) for made, found in outs("holdem", "AhKh", "Qh7h2c").items()}
    {'flush': 9, 'one pair': 6}
    """
    if len(board) not in (6, 8):
        return {}
    now = strength(game, hole, board) >> CATEGORY_SHIFT
    found: dict[int, list[str]] = {}
    for card in reversed(cards.unseen(game, hole + board + seen)):
        made = strength(game, hole, board + card) >> CATEGORY_SHIFT
        if made > now and not _is_the_boards(game, hole, board + card, made):
            found.setdefault(made, []).append(card)
    return {categories(game)[made]: found[made] for made in sorted(found, reverse=True)}


def winning(game: str, hole: str, board: str, others: Sequence[str], dead: str = "") -> list[str]:
    """The unseen cards that would leave the hand ahead of all these others."""
    return [
        card
        for card in reversed(cards.unseen(game, hole + board + "".join(others) + dead))
        if all(strength(game, hole, board + card) > strength(game, other, board + card) for other in others)
    ]


def _is_the_boards(game: str, hole: str, board: str, made: int) -> bool:
    """Whether the last card helps everyone alike. A pair that fills up a set does not."""
    rank = board[-2]
    if rank not in hole[::2] and (made <= _TRIPS or board.count(rank) >= 3):
        return True
    plays_board = len(board) == 10 and not game.startswith("omaha")
    return plays_board and strength(game, "", board) >= strength(game, hole, board)


def _rivals(game: str, seen: str) -> list[str]:
    # Two cards make any hand, in Omaha too.
    return [first + second for first, second in combinations(cards.unseen(game, seen), 2)]


def is_nuts(game: str, hole: str, board: str, dead: str = "") -> bool:
    """Whether no possible holding makes a better high hand on this board."""
    own = strength(game, hole, board)
    return all(strength(game, rival, board) <= own for rival in _rivals(game, hole + board + dead))


def is_nut_low(hole: str, board: str, dead: str = "") -> bool:
    own = low(hole, board)
    return own > 0 and all(low(rival, board) <= own for rival in _rivals("omaha", hole + board + dead))
