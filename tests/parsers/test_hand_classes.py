"""The classes of hands against their worked examples, and against a slow second reading of the definitions."""

import random
from collections import Counter
from itertools import combinations

import pytest

from parsers.game.cards import each
from parsers.game.hand_classes import MADE, classify

RANKS = "23456789TJQKA"
BIG = ("straight_flush", "quads", "full_house", "flush", "straight")


@pytest.mark.parametrize(
    ("hole", "board", "made"),
    [
        ("Ac2d", "9c8d7h6s5c", "board"),
        ("AcKd", "7c7d7h7s2c", "board"),
        ("Tc2d", "9c8d7h6s5c", "straight"),
        ("4c4d", "KcKdKh", "full_house"),
        ("7c7d", "Kc7h2s", "set"),
        ("Ac7c", "7d7h2s", "trips"),
        ("Kd7c", "Kc7h2s", "two_pair"),
        ("QcQd", "TcTd4h", "overpair"),
        ("AcKd", "Kc7d7h", "top_pair"),
        ("9c9d", "Kc7h2s", "second_pair"),
        ("5c5d", "Kc7h2s", "weak_pair"),
        ("AcQd", "TcTd7h2s6c", "ace_high"),
        ("Qc3d", "7c7d7h", "nothing"),
    ],
)
def test_worked_examples(hole, board, made):
    assert classify("holdem", hole, board).made == made


def test_a_wrap_counts_its_outs():
    assert classify("omaha", "JcTd7h6s", "9c8d2h").straight_outs == 20


def straight_top(ranks, game):
    ladder = "A6789TJQKA" if game == "shortdeck" else "A" + RANKS
    return max((n for n in range(len(ladder) - 4) if set(ladder[n : n + 5]) <= set(ranks)), default=-1)


def big_hand(five, game):
    """Its place among the big hands, lower being better, then what breaks ties; None under a straight."""
    ranks = [card[0] for card in five]
    counts, suited, top = (
        sorted(Counter(ranks).values()),
        len({c[1] for c in five}) == 1,
        straight_top(ranks, game),
    )
    fits = (suited and top >= 0, counts == [1, 4], counts == [2, 3], suited, top >= 0)
    if True not in fits:
        return None
    name = BIG[fits.index(True)]
    order = (0, 1, 3, 2, 4) if game == "shortdeck" else range(5)
    by_count = sorted(((ranks.count(r), RANKS.index(r)) for r in ranks), reverse=True)
    return order[BIG.index(name)], [-top] if top >= 0 else [-rank for _, rank in by_count], name


def fives(game, hole, board):
    if game == "omaha":
        return [(*two, *three) for two in combinations(hole, 2) for three in combinations(board, 3)]
    return list(combinations([*hole, *board], 5))


def small_hand(two, board):
    a, b = (RANKS.index(card[0]) for card in two)
    on = [RANKS.index(card[0]) for card in board]
    levels = [*sorted(set(on), reverse=True), -1]
    fits = {
        "set": a == b and a in on,
        "trips": on.count(a) == 2 or on.count(b) == 2,
        "two_pair": a != b and a in on and b in on,
        "overpair": a == b > levels[0],
        "top_pair": levels[0] in (a, b),
        "second_pair": levels[1] in (a, b) or a == b > levels[1],
        "weak_pair": a == b or a in on or b in on,
        "ace_high": 12 in (a, b),
        "nothing": True,
    }
    return next(name for name, holds in fits.items() if holds)


def second_reading(game, hole, board):
    best = min(filter(None, (big_hand(five, game) for five in fives(game, hole, board))), default=None)
    made = best[2] if best else min((small_hand(two, board) for two in combinations(hole, 2)), key=MADE.index)
    on_board = 4 in Counter(card[0] for card in board).values() or (
        len(board) == 5 and big_hand(board, game) == best
    )
    if best and on_board and game != "omaha":
        made = "board"
    if len(board) == 5:
        return made, False, None
    held, shared = (Counter(card[1] for card in cards) for cards in (hole, board))
    four = any(held[s] >= 2 == shared[s] if game == "omaha" else held[s] + shared[s] == 4 for s in held)
    gives = 0
    for rank in RANKS[4 * (game == "shortdeck") :] if not best else ():
        more = [*board, f"{rank}?"]
        own = max(straight_top([card[0] for card in five], game) for five in fives(game, hole, more))
        gives += own > (-1 if game == "omaha" else straight_top([card[0] for card in more], game))
    has_flush_or_better = best and best[0] <= (2 if game == "shortdeck" else 3)
    return made, four and not has_flush_or_better, [None, "gutshot", "open"][min(gives, 2)]


@pytest.mark.parametrize("game", ["holdem", "shortdeck", "omaha"])
def test_random_deals_agree_with_a_second_reading(game):
    chance, seen = random.Random(0), set()
    for _ in range(700 if game == "omaha" else 4000):
        # Narrow decks make the rare classes common.
        ranks = RANKS[4 * (game == "shortdeck") :]
        ranks = chance.choice([ranks, ranks, ranks[-5:], ranks[:5] + "A"])
        suits = chance.choice(["cdhs", "cd"])
        cards = chance.sample([r + s for r in ranks for s in suits], 9)
        hole, board = (
            "".join(cards[: 4 if game == "omaha" else 2]),
            "".join(cards[4 : 4 + chance.randint(3, 5)]),
        )
        found = classify(game, hole, board)
        assert (found.made, found.flush_draw, found.straight_draw) == second_reading(
            game, each(hole), each(board)
        ), (hole, board)
        seen.add(found.made)
    assert len(seen) >= len(MADE) - 2
