"""Which part of a hold'em range to continue with against a bet."""

import math
from collections import Counter
from fractions import Fraction
from itertools import combinations
from typing import Any

import numpy as np

from parsers.game.cards import each
from tracker.errors import UsageError, one_of
from tracker.odds import calculators, cards, ranges, tables
from tracker.odds.tables import Array

_FEWEST_CARDS = 6


def defend(
    hands: str,
    board: str,
    pot: float | str,
    bet: float | str,
    against: str = "any",
    *,
    dead: str = "",
    game: str = "holdem",
) -> dict[str, Any]:
    """Keep MDF's share of the range, from the highest equity against the bettor's range down."""
    if (game := one_of(game, cards.GAMES, "game")).startswith("omaha"):
        raise UsageError("Ranges are for two-card games, so there is no defence range for Omaha.")
    board, dead = cards.parse(board), cards.parse(dead)
    if len(board) not in (6, 8, 10):
        raise UsageError("Give a board of 3, 4 or 5 cards, such as Kd7s2c.")
    cards.check(game, [board, dead])
    deck = cards.unseen(game, board + dead)
    if len(deck) < _FEWEST_CARDS:
        raise UsageError("Too many cards are dead to deal two hands and the board.")
    own, theirs = (_left(text, deck) for text in (hands, against))
    pot, size = calculators.in_chips(pot, bet)
    # Fractions, so that exactly two thirds of 90 is 60 and not 61.
    mdf = (Fraction(pot) / (Fraction(pot) + Fraction(size))).limit_denominator(10**9)
    ranked = sorted(
        zip(_equities(game, own, theirs, board, deck), own, strict=True), key=lambda pair: -pair[0]
    )
    kept = ranked[: math.ceil(len(own) * mdf)]
    totals = Counter(ranges.starting_hand(holding) for _, holding in ranked)
    counts = Counter(ranges.starting_hand(holding) for _, holding in kept)
    return {
        "mdf": float(100 * mdf),
        "combinations": len(own),
        "defend": len(kept),
        "weakest_equity": kept[-1][0],
        "hands": [{"hand": hand, "defend": counts[hand], "combinations": n} for hand, n in totals.items()],
        "holdings": [{"cards": holding, "equity": value} for value, holding in kept],
    }


def _left(text: str, deck: list[str]) -> list[str]:
    holdings = [holding for holding in ranges.parse(text) if all(card in deck for card in each(holding))]
    if not holdings:
        raise UsageError(f"The board and the dead cards leave no hand of the range {text!r}.")
    return holdings


def _strengths(game: str, holdings: list[str], boards: Array, impossible: int) -> Array:
    """[holding, board]; `impossible` where the two share a card."""
    found, pair = tables.strengths(game), tables.patterns().pair
    hole = np.array([[cards.NUMBERS[card] for card in each(holding)] for holding in holdings])
    held = (1 << hole).sum(axis=1)[:, None]
    shared = (1 << boards).sum(axis=1)
    best = found.high[tables.pattern_of(boards & 15), pair[hole[:, :1] & 15, hole[:, 1:] & 15]]
    for shift in (0, 16, 32, 48):
        best = np.maximum(best, found.flush[(held | shared) >> shift & 0x1FFF])
    return np.where(held & shared, np.uint16(impossible), best)


def _equities(game: str, own: list[str], theirs: list[str], board: str, deck: list[str]) -> list[float]:
    to_come = 5 - len(board) // 2
    run_outs = combinations(deck, to_come)
    boards = np.array([[cards.NUMBERS[card] for card in (*each(board), *run_out)] for run_out in run_outs])
    # An impossible board then never counts as a win or a tie.
    mine, others = _strengths(game, own, boards, 0), _strengths(game, theirs, boards, 0xFFFF)
    masks = np.array([cards.mask(holding) for holding in theirs])
    per_rival = math.comb(len(deck) - 4, to_come)
    equities = []
    for holding, values in zip(own, mine, strict=True):
        rivals = others[masks & cards.mask(holding) == 0]
        points = int(np.count_nonzero(rivals < values) + np.count_nonzero(rivals <= values))
        equities.append(50 * points / (len(rivals) * per_rival) if len(rivals) else 100.0)
    return equities
