"""Styles of play. They are crude, but give the usual shares of showdowns and all-ins."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

from parsers.game.strength import CATEGORY_SHIFT, RANKS, strength
from tracker.odds import ranges, starting_hands


@dataclass(frozen=True)
class Style:
    plays: float  # share of starting hands
    raises: float
    aggression: float
    stickiness: float  # added to a hand's worth when facing a bet
    # If set: folds to a bet this much more often than MDF allows, whatever the cards.
    overfolds: float | None = None
    decide: Callable | None = None  # if set, it gives the choice and its chips


SOLID = Style(0.25, 0.21, 0.5, 0.0)
STYLES = {
    "solid": SOLID,
    "rock": Style(0.14, 0.07, 0.12, -0.05),
    "station": Style(0.35, 0.05, 0.1, 0.22),
    "fish": Style(0.58, 0.08, 0.2, 0.27),
    "maniac": Style(0.5, 0.4, 0.85, 0.15),
    "regular": replace(SOLID, plays=0.29, raises=0.23, stickiness=0.05),
}


@cache
def _percentile(two_cards):
    return starting_hands.top_percent(ranges.starting_hand(two_cards)) / 100


def worth(game, hole, board):
    """From 0 to 1."""
    category = strength(game, hole, board) >> CATEGORY_SHIFT
    top = max(map(RANKS.index, board[::2]))
    category -= len(set(board[::2])) < len(board) // 2 and category in (
        1,
        2,
        3,
    )  # the board's pair is everyone's
    category -= game.startswith("omaha") and category > 0
    if category == 1:
        paired = [RANKS.index(rank) for rank in hole[::2] if (hole + board)[::2].count(rank) > 1]
        return 0.68 if paired and max(paired) >= top else 0.45
    drawing = len(board) < 10 and any((hole + board).count(suit) == 4 for suit in hole[1::2])
    return (0.42 if drawing else 0.12, 0, 0.8, 0.88)[category] if category < 4 else 0.96


def before_flop(style, hole, raises, lateness, price, short, random):
    """`price` is the share of the stack that a call costs. Gives fold, call or raise."""
    rank = _percentile(hole[:4])
    width = (0.65 + 0.8 * lateness) * (1.5 if short else 1)
    if raises == 0:
        return "raise" if rank < style.raises * width else "call" if rank < style.plays * width else "fold"
    if rank < style.raises * 0.3**raises * (2 if short else 1) + 0.022 or (
        raises == 1 and random.random() < style.aggression / 25
    ):
        return "raise"
    return "call" if rank < 0.04 + style.plays * width * 0.55**raises * (1 - price * 0.6) else "fold"


def after_flop(style, value, to_call, pot, raises, has_lead, random):
    luck = random.random()
    if not to_call:
        eager = (
            0.5 + 0.5 * style.aggression
            if value > 0.6
            else 0.1 + style.aggression * (1 if has_lead else 0.45)
        )
        return "raise" if luck < eager else "call"
    if style.overfolds is not None and raises == 1:
        return "fold" if luck < to_call / pot + style.overfolds else "call"
    if (value > 0.85 and luck < 0.2 + style.aggression * 0.7) or (
        raises == 1 and luck < style.aggression / 14
    ):
        return "raise"
    needed = 0.27 + to_call / (pot + to_call) + 0.13 * (raises - 1) + 0.25 * (luck - 0.5)
    return "call" if value + style.stickiness > needed else "fold"
