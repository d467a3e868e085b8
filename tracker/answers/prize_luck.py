"""What one all-in won or lost in prizes beyond its worth, by ICM."""

import random
from collections import Counter
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from parsers.game.hand import BOARD_CARDS, Hand
from parsers.game.strength import strength
from tracker.odds import cards, icm

_SAMPLES = 5_000


def _finishes(game: str, holdings: list[str], board: str) -> dict[tuple[int, ...], float]:
    """The chance of each order at showdown, as how many each hand beats. Three or more before the flop are sampled."""
    if len(holdings) == 2:
        from tracker.odds.equity import equity

        first, second = equity(holdings, board, game=game).players
        return {(1, 0): first.win / 100, (0, 1): second.win / 100, (0, 0): first.tie / 100}
    deck = cards.unseen(game, "".join(holdings) + board)
    coming = 5 - len(board) // 2
    dealer = random.Random(0)
    run_outs = combinations(deck, coming) if board else (dealer.sample(deck, coming) for _ in range(_SAMPLES))
    counts: Counter[tuple[int, ...]] = Counter()
    for more in run_outs:
        values = [strength(game, hole, board + "".join(more)) for hole in holdings]
        counts[tuple(sum(own > other for other in values) for own in values)] += 1
    return {order: count / counts.total() for order, count in counts.items()}


def luck(hand: Hand, prizes: Sequence[float]) -> float:
    """For the hero. Everyone left in the tournament must be in the hand."""
    live = [at for at, player in enumerate(hand.players) if not player.folded]
    board = hand.board[: 2 * BOARD_CARDS[hand.actions[-1].street]]
    before, put_in, net = np.array([(p.stack, p.put_in, p.net) for p in hand.players], float).T
    finishes = _finishes(hand.game, [hand.players[at].cards or "" for at in live], board)
    ends = np.tile(before - put_in, (len(finishes), 1))
    for pot in hand.pots:
        for end, order in zip(ends, finishes, strict=True):
            beaten = {at: order[live.index(at)] for at in pot.contenders}
            winners = [at for at, many in beaten.items() if many == max(beaten.values())]
            end[winners] += pot.size / len(winners)
    hero = next(at for at, player in enumerate(hand.players) if player.is_hero)
    real, *possible = icm.after_hand(before, np.vstack([before + net, ends]), prizes)[:, hero]
    return float(real - np.dot(possible, list(finishes.values())))
