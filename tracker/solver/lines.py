"""Walking a solved game: what is done after a line of actions and cards, and what each choice is worth."""

import re
from dataclasses import dataclass

import numpy as np

from tracker.errors import UsageError, one_of
from tracker.odds import cards, holdings
from tracker.odds.tables import Array
from tracker.solver import run_outs, sweeps, tree
from tracker.solver.game import Game
from tracker.solver.layout import Layout
from tracker.solver.tree import Node


def steps_of(line: str) -> list[str]:
    """
    >>> steps_of("Check, bet 330, call, 9D")
    ['check', 'bet330', 'call', '9d']
    """
    joined = re.sub(r"\b(bet|raise)(?: to)? +(?=[\d.]+(?:[\s,]|$))", r"\1", line.lower())
    return [cards.parse(step) if cards.is_cards(step) else step for step in re.findall(r"[^\s,]+", joined)]


def child_of(node: Node, step: str) -> Node:
    """`bet` alone will do where there is one size."""
    if node.actor < 0:
        raise UsageError(f"{step!r} cannot come here: the hand is over, or a card is due.")
    names = {child.name: child for child in node.children}
    alone = [c for c in node.children if c.action == step]
    return alone[0] if len(alone) == 1 else names[one_of(step, names, "action")]


@dataclass(frozen=True)
class Decision:
    """Arrays are by holding, of all 1,326."""

    shares: Array  # [action, holding]
    evs: Array  # [action, holding]: what the player gets from here on, so that folding is 0
    weights: Array  # how likely the player is to be here with it
    reach: Array  # the same, before the opponent's cards are allowed for

    def mean(self, of: Array, among: Array | None = None) -> Array:
        weights = self.weights if among is None else self.weights * among
        return np.asarray(of @ weights / max(weights.sum(), 1e-300))


class Place:
    """Where a line leads. A card that was solved as another of a like suit is looked up as that one."""

    def __init__(self, layout: Layout, steps: list[str]) -> None:
        self.node, self.board, self.steps = layout.nodes[0], layout.spot.board, steps
        self._dealt, self._swaps = list[run_outs.Board](), list[int]()
        for step in steps:
            if self.node.actor != tree.DEAL:
                self.node = child_of(self.node, step)
                continue
            card = one_of(step, cards.unseen("holdem", self.board), "next card")
            self.node = self.node.children[0]
            self.board = self.board + card
            for swap in self._swaps:
                card = run_outs.swapped(card, swap)
            board, swap = next(
                (each, swap)
                for each in (self._dealt or layout.boards[:1])[-1].children
                for swap in each.swaps
                if run_outs.swapped(each.cards[-2:], swap) == card
            )
            self._dealt.append(board)
            self._swaps.append(swap)

    def _spread(self, rows: Array, held: Array) -> Array:
        found = np.zeros((*rows.shape[:-1], len(holdings.HOLDINGS)))
        solved_as = np.arange(len(holdings.HOLDINGS))
        found[..., held] = rows
        for swap in self._swaps:
            solved_as = run_outs.swapped_holdings()[swap, solved_as]
        return found[..., solved_as]

    def shares(self, game: Game) -> Array:
        board = (self._dealt or game.layout.boards[:1])[-1]
        totals = game.layout.stored(game.arrays.totals, self.node, board).astype(float) + 1e-30
        return self._spread(totals / totals.sum(axis=0), game.layout.held[self.node.actor])

    def decision(self, game: Game) -> Decision:
        layout, node, player = game.layout, self.node, self.node.actor
        held, sources = layout.held[player], game.arrays.nodes[node.number, sweeps.SOURCE :]
        with game.sweeping:
            work = game.sweep(1 - player, sweeps.AVERAGE, dealt=self._dealt)
            reach = work.reach[sources[1 - player], : len(held)].copy()
            work = game.sweep(player, sweeps.AVERAGE, dealt=self._dealt)
            faced = game.faced(player, work.reach[sources[player]])
            values = work.value[[child.number for child in node.children], : len(held)]
        evs = np.where(faced > 0, layout.spot.pot * values / faced.clip(1e-300) + node.put_in[player], 0)
        return Decision(
            self.shares(game), *(self._spread(rows, held) for rows in (evs, reach * faced, reach))
        )
