"""The equilibrium before the flop, with limps, raises and shoves, at a table of equal stacks.

It stands in for strong play where no such hands are known: heads-up, and with middling stacks. Once two players
are in the pot the rest fold, and a flop is not played: its pot is shared by equity, position and playability. The
constants of that were chosen so that, six-handed and 100 bb deep, it plays as often as the professionals do.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from parsers.game.strength import RANKS
from tracker.coach import betting as b
from tracker.odds.matchups import HANDS, dealt_against, equities

_POSITION, _INITIATIVE, _STRENGTH, _PLAYABILITY = 0.28, 0.11, 0.15, 0.63  # in log odds of the share
_SQUEEZED = 0.055  # of the pot, which a cold caller loses for each player who is behind
_ROUNDS = 150


class Node(NamedTuple):
    put_in: tuple[float, ...]  # by player, in order of action; without antes
    live: tuple[int, ...]
    player: int | None = None  # None when the betting is over
    moves: tuple[tuple[int, float], ...] = ()  # each with what it brings the player's bet to
    children: tuple["Node", ...] = ()
    payoffs: tuple[np.ndarray, ...] = ()  # of each who sees a flop: [hand, other's hand], times its chance
    regrets: np.ndarray | None = None  # [move, hand]
    strategy: np.ndarray | None = None  # summed over the rounds


def seats_of(players):
    """Of each player in order of action, as `betting` counts them."""
    return (np.arange(players) + (1 if players == 2 else 2)) % players


@cache
def _playability():
    """[hand]: suits, pairs and near ranks make more of their equity."""

    def of(hand):
        gap = RANKS.index(hand[0]) - RANKS.index(hand[1])
        return 1.0 if gap == 0 else (hand[-1] == "s") + max(0, 4 - gap) / 6

    return np.array([of(hand) for hand in HANDS])


def _shares(edge, spr):
    """[hand, other's hand]: of the pot. The less there is behind, the nearer they are to the equities."""
    odds = np.log(equities() / (1 - equities()))
    skill = edge + _STRENGTH * odds + _PLAYABILITY * np.subtract.outer(_playability(), _playability())
    return 1 / (1 + np.exp(-odds - skill * spr / (spr + 3)))


def _current(regrets):
    positive = regrets.clip(1e-12)
    return positive / positive.sum(axis=0)


class Game:
    def __init__(self, players, stack, ante=0.0):
        """`stack` is what each has after the ante."""
        self.players, self.stack, self.ante = players, stack, ante
        self.seats = seats_of(players)
        self.root = self._turn((*[0.0] * (players - 2), 0.5, 1.0), tuple(range(players)), 0, None, 0)
        for number in range(1, _ROUNDS + 1):
            self._values(self.root, *np.ones((2, players, len(HANDS))), number)

    def _raise_to(self, player, level, raiser, raises):
        is_first_after_flop = raiser is None or self.seats[player] < self.seats[raiser]
        deep = min(1.0, self.stack / 100)
        if raises == 0:
            is_blind_battle = player == self.players - 2 and self.players > 2
            return 2 + deep / 4 + (0.5 + deep / 4) * is_blind_battle + 1.25 * (player == self.players - 1)
        return level * (2.3 if raises > 1 else 2.5 + deep / 2 + is_first_after_flop * (0.25 + deep))

    def _turn(self, put_in, live, player, raiser, raises):
        level, last = max(put_in), self.players - 1
        has_limper = raiser is None and player == last
        moves = [] if has_limper else [(b.FOLD, put_in[player])]
        if raiser is not None or player >= last - 1:
            moves.append((b.CALL, level))
        if raises < 3 and (to := self._raise_to(player, level, raiser, raises)) < 0.36 * self.stack:
            moves.append((b.RAISE, to))
        if level < self.stack:
            moves.append((b.RAISE, self.stack))
        children = []
        for move, to in moves:
            after = (*put_in[:player], to, *put_in[player + 1 :])
            if move == b.FOLD:
                left = tuple(each for each in live if each != player)
                is_over = len(left) == 1
                child = Node(after, left) if is_over else self._turn(after, left, player + 1, raiser, raises)
            elif raiser is None and not has_limper:
                is_raise = move == b.RAISE
                child = self._turn(after, live, player + 1, player if is_raise else None, int(is_raise))
            else:
                other = last - 1 if has_limper else raiser
                if move == b.CALL:
                    child = self._flop(after, player, other, raises > 0, behind=len(live) - 2)
                else:
                    child = self._turn(after, (other, player), other, player, raises + 1)
            children.append(child)
        return Node(
            put_in, live, player, tuple(moves), tuple(children), (), *np.zeros((2, len(moves), len(HANDS)))
        )

    def _flop(self, put_in, caller, other, is_raised, behind):
        pot, left = sum(put_in) + self.players * self.ante, self.stack - put_in[caller]
        edge = _POSITION * np.sign(self.seats[caller] - self.seats[other]) - _INITIATIVE * is_raised
        shares = _shares(edge, left / pot)
        won = shares - _SQUEEZED * behind, 1 - shares.T
        return Node(put_in, (caller, other), payoffs=tuple(pot * each * dealt_against() for each in won))

    def _values(self, node, reach, chances, number):
        """[player, hand], by discounted regret matching. `chances` is how often each gets here, against a hand."""
        if node.player is None:
            others = chances.prod(axis=0) / chances
            values = -np.array(node.put_in)[:, None] * others
            if not node.payoffs:
                values[node.live] += (sum(node.put_in) + self.players * self.ante) * others[node.live]
            for player, other, payoffs in zip(node.live, node.live[::-1], node.payoffs, strict=False):
                values[player] += payoffs @ reach[other] * others[player] / chances[other]
            return values
        player, now, found = node.player, _current(node.regrets), []
        for often, child in zip(now, node.children, strict=True):
            onward, likely = reach.copy(), chances.copy()
            onward[player] *= often
            likely[player] = dealt_against() @ onward[player] + 1e-30
            found.append(self._values(child, onward, likely, number))
        found = np.array(found)
        values = found.sum(axis=0)
        values[player] = (now * found[:, player]).sum(axis=0)
        node.regrets[:] = (
            node.regrets * np.where(node.regrets > 0, 1, 0.5) + found[:, player] - values[player]
        )
        node.strategy[:] += number**3 * now * reach[player]
        return values

    def decisions(self, hands, random):
        """One deal played out: the seat, the move and its chips. The hands are by player."""
        node = self.root
        while node.player is not None:
            at = random.choice(len(node.moves), p=_current(node.strategy)[:, hands[node.player]])
            (move, to), child = node.moves[at], node.children[at]
            yield self.seats[node.player], move, to - node.put_in[node.player], True
            for player in sorted(set(node.live) - {*child.live, node.player}):
                yield self.seats[player], b.FOLD, 0.0, False
            node = child
