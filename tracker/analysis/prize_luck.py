"""What one all-in won or lost in prizes beyond its worth, by ICM."""

import random
from collections import Counter
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from parsers.game.chips import UNIT
from parsers.game.hand import BOARD_CARDS, STREETS
from parsers.game.strength import strength
from tracker.analysis import pots
from tracker.odds import cards, icm
from tracker.queries.one_hand import StoredHand

_SAMPLES = 5_000


def _finishes(game: str, holdings: list[str], board: str) -> dict[tuple[int, ...], float]:
    """The chance of each order at showdown, as how many each hand beats. Three or more before the flop are sampled."""
    if len(holdings) == 2:
        from tracker.odds.equity import equity

        first, second = equity(holdings, board, game=game).players
        return {(1, 0): first.win / 100, (0, 1): second.win / 100, (0, 0): first.tie / 100}
    deck, coming, dealer = (
        cards.unseen(game, "".join(holdings) + board),
        5 - len(board) // 2,
        random.Random(0),
    )
    run_outs = combinations(deck, coming) if board else (dealer.sample(deck, coming) for _ in range(_SAMPLES))
    counts: Counter[tuple[int, ...]] = Counter()
    for more in run_outs:
        values = [strength(game, hole, board + "".join(more)) for hole in holdings]
        counts[tuple(sum(own > other for other in values) for own in values)] += 1
    return {order: count / counts.total() for order, count in counts.items()}


def luck(stored: StoredHand, prizes: Sequence[float]) -> float:
    """For the hero. Everyone left in the tournament must be in the hand."""
    hand, players = stored.hand, stored.players
    live = [at for at, player in enumerate(players) if player["at_showdown"]]
    board = hand["board"][: 2 * BOARD_CARDS[STREETS.index(stored.actions[-1]["street"])]]
    before, put_in, net = (np.array([float(p[name]) for p in players]) for name in ("stack", "put_in", "net"))
    finishes = _finishes(hand["game"], [players[at]["cards"] for at in live], board)
    ends = np.tile(before - put_in, (len(finishes), 1))
    for pot in pots.pots(pots.stakes(stored), live, hand["pot"]).values():
        for end, order in zip(ends, finishes, strict=True):
            beaten = {at: order[live.index(at)] for at in pot.contenders}
            winners = [at for at, many in beaten.items() if many == max(beaten.values())]
            end[winners] += pot.size / UNIT / len(winners)
    hero = next(at for at, player in enumerate(players) if player["is_hero"])
    real, *possible = icm.after_hand(before, np.vstack([before + net, ends]), prizes)[:, hero]
    return float(real - np.dot(possible, list(finishes.values())))
