"""A short tournament stack's first decision, by the push-or-fold equilibrium."""

from typing import NamedTuple

import numpy as np

from tracker.coach import betting as b
from tracker.coach.valuing import HandInPlay, opponents
from tracker.odds.holdings import HAND_OF
from tracker.odds.push_fold import Game, Table
from tracker.odds.tables import Array

DEEPEST_OPEN, DEEPEST_CALL = 10.5, 20.5  # big blinds
_TOLERANCE = 0.002


class PushOrFold(NamedTuple):
    gain: float  # of going all-in over folding, in big blinds
    strategy: Array  # [starting hand]: how often it goes all-in here
    depth: float
    is_call: bool


def push_or_fold(hand: HandInPlay, nth: int, holding: int | None, choice: int) -> PushOrFold | None:
    """None where it does not apply: to a limp or a small raise, after one, with bounties, or with deep stacks."""
    table, seat = hand.replayed[0][nth], int(hand.seats[nth])
    earlier = [at for at in range(nth) if hand.decides[at] and hand.moves[at] != b.FOLD]
    players = int(table[b.PLAYERS])
    blinds, stacks = table[b.BLIND :][:players].astype(float), hand.stacks[:players].astype(float)
    order = np.roll(np.arange(players), -1 - int(blinds.argmax())).tolist()
    first = order.index(hand.seats[earlier[0]] if earlier else seat)
    waiting = order[first:]
    if hand.stakes.counts == "cash" or hand.stakes.bounties.any() or table[b.STREET] or table[b.ACTED + seat]:
        return None
    choices = [hand.replayed[1][at] for at in earlier]
    if seat not in waiting or len(waiting) < 2 or choices not in ([], [b.ALL_IN]):
        return None
    cover = min(stacks[seat], stacks[opponents(table, seat)].max())
    depth = min(cover, stacks[waiting[0]])
    # A call of a much shorter stack's shove leaves betting to come.
    if depth > (DEEPEST_CALL if earlier else DEEPEST_OPEN) or cover > min(3 * depth, depth + 10):
        return None
    antes = np.bincount(hand.seats, hand.chips * (hand.moves == b.ANTE), players)
    went = choice == b.ALL_IN or (choice == b.CALL and bool(earlier))
    if (stacks - antes - blinds).min() <= b.NOTHING or not (went or choice == b.FOLD):
        return None
    antes, dead = (0 * antes, antes) if np.count_nonzero(antes) == 1 else (antes, 0 * antes)
    in_order = (each[order].tolist() for each in (stacks, blinds, antes, dead))
    game = Game(Table(*in_order, hand.stakes.payouts, first))  # type: ignore[call-arg]
    row = game.row[(0, waiting.index(seat)) if earlier else (0,)]
    at = HAND_OF[holding or 0]
    # Most decisions are plainly right long before the equilibrium is exact.
    strategy = game.solve(
        _TOLERANCE,
        lambda gains, left: holding is not None and gains[row, at] * (1 if went else -1) > 0.15 + 10 * left,
    )
    return PushOrFold(float(game.appraise(strategy).gains[row, at]), strategy[row], depth, bool(earlier))
