"""One decision of a solved game as blocks: how often each action is taken, with which hands, and for what EV."""

import numpy as np

from reports import wording
from reports.blocks import Blocks, Cell, Grid, Link, Section, Square, Table, Tabs, Text, rate
from tracker.odds import holdings
from tracker.odds.matchups import HANDS
from tracker.solver.lines import Decision
from tracker.solver.spot import Spot
from tracker.solver.tree import Node

_SELDOM = 1e-4  # of the likeliest hand's weight: a hand that hardly comes here is left blank
_WAGER_COLOURS = ("bet", "raise", "huge")  # a larger bet is darker


def digits(spot: Spot) -> int:
    """The decimals of an EV."""
    if spot.pot < 100:
        return 2
    return 1 if spot.pot < 1_000 else 0


def label(node: Node, spot: Spot) -> str:
    """Of the action that led to it."""
    if not node.is_wager:
        return node.action
    amount = wording.cell(round(node.to, 2))
    if node.level + node.to >= spot.stack:
        return f"all-in {amount}"
    return f"raise to {amount}" if node.action == "raise" else f"bet {amount}"


def _colours(node: Node) -> list[str]:
    passive = [child.action for child in node.children if not child.is_wager]
    wagers = len(node.children) - len(passive)
    return passive + [_WAGER_COLOURS[round(2 * at / max(wagers - 1, 1))] for at in range(wagers)]


class Strategy:
    def __init__(self, spot: Spot, node: Node, decision: Decision, held: int | None) -> None:
        """`held` is the holding that the player really had."""
        self._spot, self._node, self._decision, self._held = spot, node, decision, held
        self._labels = [label(child, spot) for child in node.children]
        self._colours = _colours(node)
        self._digits = digits(spot)

    def _short(self, ev: float) -> str:
        return f"{ev:.{max(0, self._digits - 1)}f}"

    def _mixes(self) -> Grid:
        found = self._decision
        reach = holdings.by_starting_hand(found.reach)
        squares = []
        for at, hand in enumerate(HANDS):
            among = np.equal(holdings.HAND_OF, at)
            is_held = self._held is not None and bool(among[self._held])
            if reach[at] <= _SELDOM * reach.max() or not found.weights @ among:
                squares.append(Square(hand, is_marked=is_held))
                continue
            shares = 100 * found.mean(found.shares, among)
            evs = found.mean(found.evs, among)
            mix = dict.fromkeys(self._colours, 0.0)
            tips = []
            for action, colour, share, ev in zip(self._labels, self._colours, shares, evs, strict=True):
                mix[colour] += share
                tips.append(f"{action} {share:.0f}%, EV {ev:.{self._digits}f}")
            worth = self._short(float(found.mean((found.shares * found.evs).sum(axis=0), among)))
            tip = f"{hand}: {'; '.join(tips)}"
            is_thin = reach[at] < 0.1 * reach.max()
            squares.append(Square(hand, worth, tip=tip, is_thin=is_thin, mix=mix, is_marked=is_held))
        return Grid(squares, "range")

    def _values(self, action: int) -> Grid:
        """Each hand's EV for one action, shaded by what it loses against that hand's best."""
        found, squares = self._decision, []
        for at, hand in enumerate(HANDS):
            among = np.equal(holdings.HAND_OF, at)
            if not found.weights @ among:
                squares.append(Square(hand, is_thin=True))
                continue
            ev, best = (float(found.mean(each, among)) for each in (found.evs[action], found.evs.max(axis=0)))
            loss = (best - ev) / self._spot.pot
            shade = 0.6 if loss < 0.005 else -(min(1.0, 2 * loss) ** 0.5)
            squares.append(Square(hand, self._short(ev), shade))
        return Grid(squares, "hands")

    def grids(self) -> Section:
        panels: dict[str, Blocks] = {"Strategy": [self._mixes()]}
        for at, action in enumerate(self._labels):
            if action != "fold":
                panels[f"EV of {action}"] = [self._values(at)]
        return Section("", [Tabs(panels)], "plain", is_for_pages=True)

    def actions(self, links: list[Link], played: str) -> Table:
        """`played` is the name of the action that was really taken here."""
        found = self._decision
        held = self._held if self._held is not None and found.weights[self._held] > 0 else None
        shares, evs = found.mean(found.shares), found.mean(found.evs)
        rows = []
        for at, child in enumerate(self._node.children):
            name = Text(self._labels[at].capitalize(), f"swatch {self._colours[at]}", links[at])
            mark = Text(" played" if child.name == played else "", "bold")
            row: list[Cell] = [[name, mark], f"{100 * shares[at]:.1f}", rate(evs[at], self._digits)]
            if held is not None:
                row += [f"{100 * found.shares[at, held]:.0f}", rate(found.evs[at, held], self._digits)]
            rows.append(row)
        own = [] if held is None else [f">{holdings.HOLDINGS[held]} %", ">Its EV"]
        return Table(["Action", ">Range %", ">EV", *own], rows)
