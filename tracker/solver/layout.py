"""A spot laid out as the arrays that the sweeps work on. Its memory is known before any is taken."""

import os
import time
from collections.abc import Sequence

import numpy as np

from tracker.odds import cards, holdings
from tracker.odds.tables import Array
from tracker.solver import run_outs, sweeps, tree
from tracker.solver.spot import Spot

_ROUND = 16  # rows are padded to whole vectors
_NO_CARD = 63


class Layout:
    def __init__(self, spot: Spot, also_alike: Sequence[Array] = ()) -> None:
        began = time.perf_counter()
        self.spot, self.nodes = spot, tree.build(spot)
        self.weights = [spot.weights(player) for player in (0, 1)]
        self.held = [np.flatnonzero(each) for each in self.weights]
        self.sizes = [-(-len(each) // _ROUND) * _ROUND for each in self.held]
        self.boards = run_outs.build(spot.board, [*self.weights, *also_alike])
        self.streets = self.nodes[-1].street + 1
        self.threads = min(os.cpu_count() or 1, len(self.boards[0].children)) or 1
        self._offsets, filled = [], [0] * self.streets
        for node in self.nodes:
            self._offsets.append(filled[node.street])
            filled[node.street] += len(node.children) * self.sizes[node.actor] if node.actor >= 0 else 0
        self._starts = np.cumsum([0, *(filled[self.street_of(board)] for board in self.boards)])
        self.seconds = time.perf_counter() - began

    def street_of(self, board: run_outs.Board) -> int:
        return (len(board.cards) - len(self.spot.board)) // 2

    @property
    def megabytes(self) -> float:
        return 8 * (int(self._starts[-1]) + self.threads * len(self.nodes) * max(self.sizes)) / 1e6

    def stored(self, array: Array, node: tree.Node, board: run_outs.Board) -> Array:
        """[action, holding]: a view of one decision's part of the regrets or totals."""
        start = self._starts[board.number] + self._offsets[node.number]
        size = self.sizes[node.actor]
        rows = array[start : start + len(node.children) * size].reshape(-1, size)
        return rows[:, : len(self.held[node.actor])]

    def _node_table(self) -> Array:
        sources = [[node.number] * 2 for node in self.nodes]
        for node in (each for each in self.nodes if each.actor >= 0):
            for child in node.children:  # a player's own choice leaves the opponent's range as it is
                sources[child.number][node.actor] = sources[node.number][node.actor]
        rows = []
        for node, offset, source in zip(self.nodes, self._offsets, sources, strict=True):
            first = node.children[0].number if node.children else 0
            rows.append((node.actor, first, len(node.children), offset, 0, *source))
        return np.array(rows, np.int64)

    def _board_table(self, first_river: int) -> Array:
        rows = []
        for board in self.boards:
            first = board.children[0].number if board.children else 0
            start = self._starts[board.number]
            river = board.number - first_river
            card = cards.NUMBERS[board.cards[-2:]]
            swaps = [*board.swaps, 0, 0, 0][:4]
            rows.append((start, first, len(board.children), river, card, len(board.swaps), *swaps))
        return np.array(rows, np.int64)

    def arrays(self) -> sweeps.Arrays:
        endings = [node for node in self.nodes if node.actor in (tree.FOLDED, tree.SHOWDOWN)]
        endings.sort(key=lambda node: (node.street, node.actor))
        edges = [
            np.searchsorted([node.street for node in each], range(self.streets + 1))
            for each in (self.nodes, endings)
        ]
        rivers = [board for board in self.boards if not board.children]
        size = max(self.sizes)
        payoffs = np.zeros((2, 2, len(endings) + sweeps.LANES), np.float32)
        held_cards, same = np.full((2, size, 2), _NO_CARD, np.uint8), np.full((2, size), size, np.uint16)
        swapped = np.zeros((2, len(run_outs.SWAPS), size), np.uint16)
        order = np.zeros((len(rivers), 2, size), np.uint16)
        strength = np.full((len(rivers), 2, size), -1, np.int16)
        places = np.full((2, len(holdings.HOLDINGS)), size)
        for player, held in enumerate(self.held):
            places[player, held] = range(len(held))
        for player, held in enumerate(self.held):
            winning, losing = (
                np.array([tree.payoffs(self.spot, node, player) for node in endings]).T / self.spot.pot
            )
            payoffs[player, :, : len(endings)] = (winning + losing) / 2, (winning - losing) / 2
            held_cards[player, : len(held)] = holdings.CARDS[held]
            same[player, : len(held)] = places[1 - player, held]
            swapped[player, :, : len(held)] = places[player, run_outs.swapped_holdings()[:, held]] % size
            own = strength[:, player, : self.sizes[player]]
            own[:, : len(held)] = run_outs.strengths([board.cards for board in rivers], held)
            order[:, player, : self.sizes[player]] = own.argsort(kind="stable")
            own.sort(kind="stable")
        regrets, totals = np.zeros(self._starts[-1], np.float32), np.zeros(self._starts[-1], np.float32)
        return sweeps.Arrays(
            self._node_table(), np.column_stack(edges), np.array([node.number for node in endings]), payoffs,
            self._board_table(rivers[0].number), np.array(self.sizes), held_cards, same, swapped, order, strength,
            regrets, totals,
        )  # fmt: skip

    def work(self) -> sweeps.Work:
        size = max(self.sizes)
        lanes = sweeps.LANES + 16  # rows a power of two apart would fight over the cache
        shapes = [(len(self.nodes), size)] * 2 + [(size,), *[(size + 1, lanes)] * 2, (_NO_CARD + 2, lanes)]
        return sweeps.Work(*(np.zeros(shape, np.float32) for shape in shapes))
