"""Solving: discounted regret matching (Brown and Sandholm, 2019), until true best replies gain little enough."""

import threading
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np

from tracker.compiling import first_use
from tracker.odds import holdings
from tracker.odds.tables import Array
from tracker.solver import sweeps, tree
from tracker.solver.layout import Layout
from tracker.solver.run_outs import Board
from tracker.solver.spot import Spot

_MOST_ROUNDS = 30_000
_NOTHING_FADES = np.ones(3, np.float32)


class Game:
    def __init__(self, layout: Layout) -> None:
        self.layout, self.spot, self.arrays = layout, layout.spot, layout.arrays()
        self.rounds = 0
        self.seconds = 0.0
        self.exploitability = float("inf")
        self.value_at_start = 0.0  # noted before solving, to compare with
        self.stop = threading.Event()
        self.sweeping = threading.RLock()  # sweeps share their rows, so they take turns
        self.works = [layout.work() for _ in range(layout.threads)]
        self._threads = ThreadPoolExecutor(layout.threads)
        self._deals = [node.number for node in layout.nodes if node.actor == tree.DEAL and not node.street]
        self._ranges = [
            weights[held] / weights.max() for weights, held in zip(layout.weights, layout.held, strict=True)
        ]
        self._next = np.array([board.number for board in layout.boards[0].children], np.int64)

    def sweep(
        self, player: int, mode: int, kept: Array = _NOTHING_FADES, dealt: Sequence[Board] = ()
    ) -> sweeps.Work:
        """With cards that have been `dealt`, only the rows of the last one's street are meant to be read."""
        game = self.arrays
        work = self.works[0]
        theirs = self._ranges[1 - player]
        work.reach[0], work.theirs[:] = 0, 0
        work.reach[0, : len(theirs)] = theirs
        sweeps.down(game, work, 0, 0, player, mode, kept)
        if dealt:
            only = dealt[1].number if dealt[1:] else -1
            sweeps.later_streets(
                game, work, work.reach, np.array([dealt[0].number]), only, player, mode, kept
            )
            return work
        if len(self._next):

            def share(thread: int) -> None:
                boards = self._next[thread :: len(self.works)].copy()
                sweeps.later_streets(game, self.works[thread], work.reach, boards, -1, player, mode, kept)

            others = [self._threads.submit(share, thread) for thread in range(1, len(self.works))]
            share(0)
            for other, theirs_work in zip(others, self.works[1:], strict=True):
                other.result()
                work.value[self._deals] += theirs_work.value[self._deals]
        sweeps.up(game, work, 0, 0, player, mode, kept)
        return work

    def faced(self, player: int, theirs: Array) -> Array:
        """[holding]: how much of the opponent's range shares no card with it."""
        own, other = (holdings.MASKS[self.layout.held[each]] for each in (player, 1 - player))
        return np.asarray((own[:, None] & other == 0) @ theirs[: len(other)].astype(float))

    def value(self, player: int, mode: int = sweeps.AVERAGE) -> float:
        """What the player gets from the pot, less what they still put in."""
        own = self._ranges[player]
        with self.sweeping:
            made = own @ self.sweep(player, mode).value[0, : len(own)]
        return float(self.spot.pot * made / (own @ self.faced(player, self._ranges[1 - player])))

    def measure(self) -> float:
        """The mean of what the two best replies gain, in percent of the pot."""
        now = self.value(0) + self.value(1) if self.spot.rake else self.spot.pot
        return max(0.0, 50 * (self.value(0, sweeps.BEST) + self.value(1, sweeps.BEST) - now) / self.spot.pot)

    def lock(self, node: tree.Node, board: Board, shares: Array) -> None:
        """`shares` are [action, holding]. A node is locked on every board or on none."""
        self.arrays.nodes[node.number, sweeps.LOCKED] = 1
        self.layout.stored(self.arrays.totals, node, board)[:] = shares

    def _improve(self) -> None:
        done = self.rounds
        kept = np.array([done**1.5 / (done**1.5 + 1), 0.5, (done / (done + 1)) ** 3], np.float32)
        with self.sweeping:
            for player in (0, 1):
                self.sweep(player, sweeps.LEARN, kept)
        self.rounds += 1

    def solve(self, accuracy: float) -> None:
        """Until that exploitability, or until `stop` is set. Measuring takes about a round, so it is done seldom."""
        began, before = time.perf_counter(), self.seconds
        while self.exploitability > accuracy and self.rounds < _MOST_ROUNDS:
            # It falls about as fast as the rounds to the power of -1.6.
            needed = self.rounds * (min(self.exploitability / accuracy, 2.5) ** 0.6 - 1)
            for _ in range(max(3 if self.rounds else 12, round(needed))):
                if not (self.stop.is_set() and self.rounds):
                    self._improve()
            self.exploitability = self.measure()
            self.seconds = before + time.perf_counter() - began
            if self.stop.is_set():
                break


@cache
def warm_up() -> None:
    """Load the kernels, which is start-up and no part of solving."""
    spot = Spot("2c3d7h8s", ("AA", "KK"), 1, 1, (1,), ())
    first_use("the solver", lambda: Game(Layout(spot)).measure())
