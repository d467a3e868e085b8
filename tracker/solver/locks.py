"""Fixing what a player does at a decision, as in `check: bet330=QQ+,AKs; check`."""

import re
from typing import NamedTuple

import numpy as np

from tracker.errors import UsageError
from tracker.odds import cards, holdings
from tracker.odds.tables import Array
from tracker.solver import lines, tree
from tracker.solver.game import Game
from tracker.solver.tree import Node

_FORM = "Write a lock as LINE: ACTION=RANGE; ACTION=30%; ACTION, where the last takes the rest."


class Lock(NamedTuple):
    node: int
    shares: Array  # [action, holding]


def _wanted(text: str) -> float | Array:
    if often := re.fullmatch(r"\s*(\d*\.?\d+)\s*%\s*", text):
        return float(often[1]) / 100
    return holdings.weighted(text) if text.strip() else 1


def read(nodes: list[Node], text: str) -> Lock:
    """It holds whichever cards come. Each action takes its range, or its percentage, of what is left to give."""
    line, colon, choices = text.partition(":")
    if not colon or "=" in line:
        line, choices = "", text
    node = nodes[0]
    for step in (step for step in lines.steps_of(line) if not cards.is_cards(step)):
        node = lines.child_of(node, step)
        node = node.children[0] if node.actor == tree.DEAL else node
    shares = np.zeros((len(node.children), len(holdings.HOLDINGS)))
    for action, _, given in (part.partition("=") for part in choices.split(";") if part.strip()):
        if len(steps := lines.steps_of(action)) != 1:
            raise UsageError(f"{action.strip()!r} is not an action. {_FORM}")
        at = lines.child_of(node, steps[0]).number - node.children[0].number
        shares[at] += np.minimum(_wanted(given), 1 - shares.sum(axis=0))
    if node.actor < 0 or not np.allclose(shares.sum(axis=0), 1):
        raise UsageError(f"That lock leaves some hands without an action. {_FORM}")
    return Lock(node.number, shares)


def apply(game: Game, lock: Lock) -> None:
    layout, node = game.layout, game.layout.nodes[lock.node]
    for board in (each for each in layout.boards if layout.street_of(each) == node.street):
        game.lock(node, board, lock.shares[:, layout.held[node.actor]])
