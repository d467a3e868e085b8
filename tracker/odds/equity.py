"""Win, tie and equity for known hands, ranges and random opponents."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from parsers.game.strength import categories
from tracker.errors import UsageError, one_of
from tracker.odds import cards, engine, ranges
from tracker.odds.kernels import BOARDS, CATEGORY_ROW, OTHERS, OWN, SHARE, SQUARE, TIE, WHOLE_POT, WIN
from tracker.odds.tables import Array

SAMPLES = 1_000_000
MOST_SAMPLES = 1_000_000_000
# The most deals of hole cards that can be enumerated in about half a second, by board cards.
_EXACT_DEALS = {0: 1_400, 3: 60_000, 4: 250_000, 5: 250_000}


@dataclass(frozen=True)
class PlayerOdds:
    """Percentages. A win takes the whole pot; a tie takes a part, as does one half in hi/lo."""

    hand: str
    known: bool  # `hand` is cards, and not a range
    equity: float
    win: float
    tie: float
    std_error: float  # of the equity; 0 when exact


@dataclass(frozen=True)
class Equity:
    players: tuple[PlayerOdds, ...]
    exact: bool
    trials: int
    game: str
    board: str
    hand_odds: dict[str, tuple[float, float]]  # by category: the first player, and the best of the others


def equity(
    hands: Sequence[str],
    board: str = "",
    *,
    players: int | None = None,
    game: str | None = None,
    dead: str = "",
    samples: int | None = None,
    seed: int = 0,
    threads: int | None = None,
) -> Equity:
    """Each hand is cards, a range or `random`; random opponents fill the table up to `players`.

    The result is exact where that is quick, unless `samples` is given.

    >>> round(equity(["AhKh", "QsQd"]).players[0].equity, 1)
    46.2
    """
    hands = [hands] if isinstance(hands, str) else hands
    board, dead = cards.parse(board), cards.parse(dead)
    count = max(2, len(hands)) if players is None else players
    if not max(2, len(hands)) <= count <= 10:
        raise UsageError(f"There must be 2 to 10 players, and one for each hand given; that is {count}.")
    if len(board) // 2 not in _EXACT_DEALS:
        raise UsageError(f"A board has 3, 4 or 5 cards; {board} has {len(board) // 2}.")
    if seed < 0 or not 0 < (SAMPLES if samples is None else samples) <= MOST_SAMPLES:
        raise UsageError(f"Samples must be from 1 to {MOST_SAMPLES:,}, and a seed cannot be negative.")
    labels = [_label(hand, game) for hand in hands] + ["random"] * (count - len(hands))
    known = [label for label in labels if _is_one_hand(label)]
    game, size = _game_and_size(game, known)
    cards.check(game, [*known, board, dead])
    if count * size + 5 + len(dead) // 2 > len(cards.deck(game)):
        raise UsageError(f"The deck has too few cards for {count} players with {size} each.")
    free = cards.unseen(game, "".join(known) + board + dead)
    options = [_options(label, game, free) for label in labels]

    deals = math.prod(len(choices) or math.comb(len(free), size) for choices in options)
    exact = samples is None and deals <= _EXACT_DEALS[len(board) // 2]
    if exact:
        every = [choices or list(map("".join, combinations(free, size))) for choices in options]
        tally = engine.enumerate_deals(game, _deals(every), board, dead, threads)
    else:
        tally = engine.sample_deals(game, options, size, board, dead, samples or SAMPLES, seed, threads)
    if tally[0, BOARDS] < (1 if exact else samples or SAMPLES):
        raise UsageError("These ranges need the same cards, and can rarely or never be dealt together.")
    return _summarise(tally, labels, exact, game, board)


def _is_one_hand(text: str) -> bool:
    return "," not in text and cards.is_cards(text)


def _label(typed: str, game: str | None) -> str:
    if typed.strip().lower() in ranges.ANY:
        return "random"
    # "AhKh,QsQd" is a range of two hands, and "Ah,Kh" is one hand.
    listed = "," in typed and all(len(cards.plain(part)) == 4 for part in typed.split(","))
    plain = cards.plain(typed)
    like_cards = len(plain) >= 4 and (plain[1].lower() in cards.SUITS or plain[3].lower() in "cdh")
    return cards.parse(typed) if not listed and (cards.is_cards(typed) or like_cards) else typed.strip()


def _game_and_size(game: str | None, known: list[str]) -> tuple[str, int]:
    size = len(known[0]) // 2 if known else None
    likely = "omaha" if size and size > 3 else "holdem"
    game = one_of(game or likely, cards.GAMES, "game")
    sizes = (4, 5, 6) if game.startswith("omaha") else (2,)
    for hand in known:
        if len(hand) // 2 not in sizes or len(hand) // 2 != size:
            any_size = "4, 5 or 6" if len(sizes) > 1 else 2
            needed = size if size in sizes else any_size
            raise UsageError(f"Each {game} hand here needs {needed} cards; {hand} has {len(hand) // 2}.")
    return game, size or sizes[0]


def _options(label: str, game: str, free: list[str]) -> list[str]:
    if label == "random" or _is_one_hand(label):
        return [] if label == "random" else [label]
    holdings = ranges.parse(label)
    if game.startswith("omaha"):
        raise UsageError(f"{label!r} is a hold'em range. In Omaha, give each hand's cards, or 'random'.")
    left = [holding for holding in holdings if holding[:2] in free and holding[2:] in free]
    if not left:
        raise UsageError(f"Every hand in {label!r} needs a card that is already in use or not in the deck.")
    return left


def _deals(options: list[list[str]]) -> Array:
    """Every way to give each player one of their holdings without sharing a card."""
    holdings = [engine.numbers(choices) for choices in options]
    picks, taken = np.zeros((1, 0), np.int64), np.zeros(1, np.int64)
    for own in holdings:
        masks = (1 << own).sum(axis=1)
        deal, pick = np.nonzero(taken[:, None] & masks == 0)
        picks = np.column_stack([picks[deal], pick])
        taken = taken[deal] | masks[pick]
    return np.stack([own[picks[:, player]] for player, own in enumerate(holdings)], axis=1)


def _summarise(tally: Array, labels: list[str], exact: bool, game: str, board: str) -> Equity:
    rows = tally.tolist()
    trials = rows[0][BOARDS]
    players = []
    for label, row in zip(labels, rows, strict=False):
        mean = row[SHARE] / WHOLE_POT / trials
        variance = max(0, row[SQUARE] / WHOLE_POT**2 / trials - mean**2)
        error = 0 if exact else 100 * math.sqrt(variance / trials)
        players.append(
            PlayerOdds(
                label,
                _is_one_hand(label),
                100 * mean,
                100 * row[WIN] / trials,
                100 * row[TIE] / trials,
                error,
            )
        )
    made = {
        name: (100 * row[OWN] / trials, 100 * row[OTHERS] / trials)
        for name, row in zip(categories(game), rows[CATEGORY_ROW:], strict=True)
    }
    return Equity(tuple(players), exact, trials, game, board, dict(reversed(made.items())))
