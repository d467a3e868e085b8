"""The equilibrium when each player may only fold or go all-in, and at most two call.

Every player decides once, so a strategy is a row of chances for each spot. Regret matching (CFR+) finds it.
"""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations, permutations
from typing import NamedTuple

import numpy as np

from parsers.game.payout import side_pots
from tracker.odds import icm, matchups
from tracker.odds.matchups import HANDS, SHARES
from tracker.odds.tables import Array

Spot = tuple[int, ...]  # those who are all-in, and last the one to decide

_CHECK_EVERY, _MOST_ROUNDS = 10, 1_500
_FINE = 10**6  # side pots are made of whole chips
_RARE = 1e-5  # no hand is always folded, so that the reply to a rare shove still has a meaning
_ORDERS = list(permutations(range(3)))  # of three at showdown, the best first
_USUAL_SWINGINESS = 1 / 3  # which gives three like hands a third each


class Table(NamedTuple):
    """In big blinds, in order of action. The last two are the blinds."""

    stacks: Sequence[float]  # before posting
    blinds: Sequence[float]
    antes: Sequence[float]
    dead: Sequence[float]  # a big-blind ante: nobody has to match it
    payouts: Sequence[float] = ()  # none: chips count
    folded: int = 0  # how many have folded already; spots count from the next


class Appraisal(NamedTuple):
    """Of one strategy, in big blinds. With payouts, each is worth the game's `unit`."""

    gains: Array  # [spot, hand]: of going all-in over folding
    often: Array  # [spot]: how often it is all-in, when it comes up
    values: Array  # [player]: of the whole hand


def _stacks_after(table: Table, beaten: dict[int, int]) -> list[float]:
    """`beaten` has each player who is all-in, with how many of the others their hand beats."""
    stacks, blinds, antes, dead = table[:4]
    put_in = [stack - dead[at] if at in beaten else blinds[at] + antes[at] for at, stack in enumerate(stacks)]
    after = [stack - chips - lost for stack, chips, lost in zip(stacks, put_in, dead, strict=True)]
    whole = [round(chips * _FINE) for chips in put_in]
    for pot in side_pots(list(beaten), whole, sum(whole) + round(sum(dead) * _FINE)):
        best = max(beaten[at] for at in pot.contenders)
        winners = [at for at in pot.contenders if beaten[at] == best]
        for at in winners:
            after[at] += pot.size / _FINE / len(winners)
    return [max(0, round(chips, 5)) for chips in after]


@cache
def _meetings() -> Array:
    """[other hand, what × own hand]: the chance of meeting it; and that times the equity, and the chance of a split."""
    dealt = matchups.dealt_against()
    return np.vstack([dealt, dealt * matchups.equities(), dealt * matchups.ties()]).T.astype(np.float32)


def _mean(values: Array, weights: Array) -> Array:
    return np.asarray((values * weights).sum(axis=1) / weights.sum(axis=1))


class Game:
    def __init__(self, table: Table) -> None:
        self.players = players = len(table.stacks) - table.folded
        self.spots: list[Spot] = [s for many in (1, 2, 3) for s in combinations(range(players), many)]
        self.row = {spot: row for row, spot in enumerate(self.spots)}
        # For each spot: the one before its last player went all-in, and the shove.
        self._before = np.array([self.row.get(spot[:-1], 0) for spot in self.spots])
        self._shove, self._actor = (np.array([spot[at] for spot in self.spots]) for at in (0, -1))
        sizes = np.array(list(map(len, self.spots)))
        self._ones, self._twos, self._threes = (np.flatnonzero(sizes == many) for many in (1, 2, 3))
        # The replies to all spots of a size, by who makes them, the last to act first.
        self._replies = [
            rows
            for many in (3, 2)
            for at in range(players)[::-1]
            if len(rows := np.flatnonzero((sizes == many) & (self._actor == at)))
        ]
        self._price_endings(table)
        posted = np.sum([table.blinds, table.antes, table.dead], axis=0)
        is_all_in = (np.array(table.stacks) - posted < 1e-9)[table.folded :]
        # The big blind takes the pot if all fold, which is as good as a shove that nobody calls.
        self.forced = is_all_in[self._actor] | (self._shove == players - 1)

    def _price_endings(self, table: Table) -> None:
        results: dict[int, list[tuple[int, ...]]] = {
            1: [(0,)],
            2: [(1, 0), (0, 0), (0, 1)],
            3: [tuple(2 - order.index(at) for at in range(3)) for order in _ORDERS],
        }
        before = np.array(table.stacks, float)
        ends = np.array(
            [
                before,
                *(
                    _stacks_after(
                        table, {at + table.folded: many for at, many in zip(spot, result, strict=True)}
                    )
                    for spot in self.spots
                    for result in results[len(spot)]
                ),
            ]
        )
        worth = icm.after_hand(before, ends, table.payouts) if table.payouts else ends
        # Prizes are solved in the worth of an average big blind, so that one tolerance serves both.
        self.unit = icm.at_stake(table.payouts, len(before)) / before.sum() if table.payouts else 1.0
        change = (worth[1:] - worth[0])[:, table.folded :] / self.unit
        self._steal, two, three = np.split(change, np.cumsum([len(self._ones), 3 * len(self._twos)]))
        self._two = two.reshape(-1, 3, self.players)  # [pair, the shover wins, splits or loses, player]
        self._three = three.reshape(-1, len(_ORDERS), self.players)  # [three, order, player]

    def swing(self, spot: Spot) -> float:
        """For the first caller: winning the showdown against losing it."""
        lost, _, won = self._two[self.row[spot] - len(self._ones), :, spot[-1]]
        return float(won - lost)

    def appraise(self, strategy: Array) -> Appraisal:
        """`strategy` is [spot, hand]: the chance of going all-in."""
        met, equity, ties = (
            (strategy.astype(np.float32) @ _meetings()).reshape(len(strategy), 3, -1).swapaxes(0, 1)
        )
        equity, ties, held = equity / met, ties / met, strategy * SHARES
        twos, threes, before = self._twos, self._threes, self._before
        # By hand, what each spot comes to for its first, second and third player, if nobody else joins them.
        own = np.zeros((3, *strategy.shape))
        # The same for every player, whatever they hold.
        shared = np.zeros((len(strategy), self.players))
        shared[self._ones], own[0, self._ones] = self._steal, self._steal.diagonal()[:, None]
        for role, (mine, theirs) in enumerate(((before[twos], twos), (twos, before[twos]))):
            won, split, lost = self._two[np.arange(len(twos)), :, self._actor[mine]].T[
                :: 1 - 2 * role, :, None
            ]
            own[role, twos] = lost + equity[theirs] * (won - lost) + ties[theirs] * (split - (won + lost) / 2)
        weights = held[before[twos]] * met[twos]
        share, tied = _mean(equity[twos], weights), _mean(ties[twos], weights)
        shared[twos] = np.einsum("os,sop->sp", [share - tied / 2, tied, 1 - share - tied / 2], self._two)
        if len(threes):
            own[:, threes], shared[threes] = self._three_way(held, met, equity)

        often = held.sum(axis=1)
        often[self.players :] = _mean(met, held[self._shove])[self.players :]
        folding = np.zeros(len(strategy))
        for rows in self._replies:
            above = before[rows]
            folding[rows] = shared[above, self._actor[rows]]
            shared[above] += often[rows, None] * (shared[rows] - shared[above])
            own[:2, above] += met[rows] * (own[:2, rows] - own[:2, above])
        values = shared[self.players - 1]
        for row in reversed(range(self.players - 1)):
            folding[row] = values[row]
            values = values + often[row] * (shared[row] - values)
        going = np.vstack([own[0, self._ones], own[1, twos], own[2, threes]])
        return Appraisal(going - folding[:, None], often, values)

    def _three_way(self, held: Array, met: Array, equity: Array) -> tuple[Array, Array]:
        rows = (self._shove[self._threes], self._before[self._threes], self._threes)
        own = []
        orders = np.zeros((len(self._threes), len(_ORDERS)))
        ahead = {
            (a, b): _mean(equity[rows[b]], held[rows[a]] * met[rows[b]]) for a, b in combinations(range(3), 2)
        }
        ahead |= {(b, a): 1 - share for (a, b), share in ahead.items()}
        for me, a, b in ((0, 1, 2), (1, 0, 2), (2, 0, 1)):
            worth = dict(
                zip(_ORDERS, self._three[np.arange(len(orders)), :, self._actor[rows[me]]].T, strict=True)
            )
            first = ahead[a, b] * worth[me, a, b] + ahead[b, a] * worth[me, b, a]
            last = ahead[a, b] * worth[a, b, me] + ahead[b, a] * worth[b, a, me]
            over_a = (worth[b, me, a] - last)[:, None]
            over_b = (worth[a, me, b] - last)[:, None]
            both = matchups.beats_both(equity[rows[a]], equity[rows[b]], matchups.swinginess())
            own.append(
                last[:, None]
                + equity[rows[a]] * over_a
                + equity[rows[b]] * over_b
                + both * ((first - last)[:, None] - over_a - over_b)
            )
            wins = matchups.beats_both(ahead[me, a], ahead[me, b], _USUAL_SWINGINESS)
            orders[:, _ORDERS.index((me, a, b))], orders[:, _ORDERS.index((me, b, a))] = (
                wins * ahead[a, b],
                wins * ahead[b, a],
            )
        return np.array(own), np.einsum("to,top->tp", orders / orders.sum(axis=1, keepdims=True), self._three)

    def _chances(self, often: Array) -> Array:
        found = np.ones(len(often))
        found[1 : self.players] = np.cumprod(1 - often[: self.players - 1])
        open_to_reply = found * often
        for rows in reversed(self._replies):
            found[rows] = open_to_reply[self._before[rows]]
            open_to_reply[rows] = found[rows] * often[rows]
            open_to_reply[self._before[rows]] -= open_to_reply[rows]
        return found

    def exploitability(self, strategy: Array) -> float:
        """What all players together could gain, each changing alone, in big blinds a hand."""
        gains, often, _ = self.appraise(strategy)
        return float((self._chances(often) * ~self.forced) @ (gains.clip(0) - strategy * gains) @ SHARES)

    def solve(self, tolerance: float, is_settled: Callable[[Array, float], bool] | None = None) -> Array:
        """Until the exploitability is under the tolerance, or the gains so far and it answer the caller's question."""
        strategy = np.full((len(self.spots), len(HANDS)), 0.5)
        strategy[self.forced] = 1
        regrets = np.zeros((2, *strategy.shape))
        mean = strategy.copy()
        free = np.flatnonzero(~self.forced)
        # Shovers and callers take turns, which settles far sooner than all moving at once.
        sides = free[free < self.players], free[free >= self.players]
        for round in range(1, _MOST_ROUNDS + 1):
            for rows in sides:
                gain = self.appraise(strategy).gains[rows]
                latest = np.stack([(1 - strategy[rows]) * gain, -strategy[rows] * gain])
                regrets[:, rows] = np.maximum(regrets[:, rows] + latest, 0)
                # The latest regret counts twice, as a guess at the next.
                going, folding = np.maximum(regrets[:, rows] + latest, 0) + 1e-12
                strategy[rows] = (going / (going + folding)).clip(_RARE)
            mean += (strategy - mean) * 4 / (round + 3)
            if round % _CHECK_EVERY == 0:
                left = self.exploitability(mean)
                if left < tolerance or (is_settled and is_settled(self.appraise(mean).gains, left)):
                    break
        return mean
