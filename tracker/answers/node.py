"""The decisions at one node of the tree of actions, counted by situation, split and action."""

import math
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from tracker.answers import leaks, spots
from tracker.answers.answer import Row
from tracker.coach import reviews
from tracker.errors import LongJob
from tracker.risk import uncertainty
from tracker.selection.options import Trait
from tracker.selection.population import Population
from tracker.selection.steps import Step
from tracker.selection.values import ACTIONS, SIZES

Counts = dict[str, Row]  # by action
Splits = dict[str, dict[str, Counts]]  # by split and label

_BANDED = f"""SELECT *, {spots.draws()} AS draws, {spots.band("faced_size", SIZES)} AS faced_band,
    if(street = 'preflop', format('{{:g}} bb', rounded_bb(to_bb)), {spots.band("size", SIZES)})
    AS size_band"""
_ALL = {"banded": f"{_BANDED}, NULL::DOUBLE AS cost_bb FROM selected_nodes"}
_MISTAKES = {"banded": f"{_BANDED} FROM selected_nodes JOIN costs USING (hand_key, step)"}


class Situation(NamedTuple):
    street: str
    facing: str

    def of(self, population: Population) -> Population:
        return population.within(street=self.street, facing=self.facing)


def total(rows: Iterable[Row], key: str = "decisions") -> float:
    return sum(row[key] or 0 for row in rows)


def shares(counts: Counts) -> dict[str, float]:
    size = total(counts.values())
    return {action: 100 * counts[action]["decisions"] / size for action in ACTIONS if action in counts}


def bb_a_hand(rows: list[Row]) -> tuple[float, float | None]:
    """With its margin, if there are enough."""
    size, won = total(rows), total(rows, "won")
    if size < spots.FEWEST_FOR_MARGIN:
        return won / size, None
    variance = max(0, total(rows, "squares") - won**2 / size) / (size - 1)
    return won / size, uncertainty.Z95 * math.sqrt(variance / size)


def frequencies(population: Population) -> list[Row]:
    """A row per action and size."""
    return population.remembered("pool_node", more=_ALL).to_dicts()


class Node:
    def __init__(self, asked: Population) -> None:
        self.steps: tuple[Step, ...] = asked.filters["path"]
        # What is asked for by filter, and not reached down the tree, may be any decision of the hand.
        is_first = [span[:2] for span in asked.filters["nth"]] == [(1, 1)]
        self.has_jumped = not self.steps and not is_first and bool(asked.filters.only(Trait.DECISION))
        self.asked = asked if self.has_jumped or self.steps else asked.within(nth=1)
        self.every_action = self.asked.in_any("action")
        if self.has_jumped:
            siblings = self.every_action.in_any("facing")
        else:
            self.every_action = self.every_action.within(nth=len(self.steps) + 1)
            siblings = self.every_action.in_any("street", "facing")
        self.splits: dict[Situation, Splits] = {}
        for row in siblings.remembered("node", more=_ALL).to_dicts():
            splits = self.splits.setdefault(Situation(row["street"], row["facing"]), defaultdict(dict))
            splits[row["split"]].setdefault(row["label"], {})[row["action"]] = row
        self.valued_since = None if asked.is_crowd else leaks.latest_day(siblings)
        self.is_valued = not asked.is_crowd and self._add_costs(siblings.within(since=self.valued_since))

    def _add_costs(self, population: Population) -> bool:
        """False if they are not yet known."""
        try:
            costs = reviews.of(population).filter(verdict="mistake").select("hand_key", "step", "cost_bb")
        except LongJob:
            return False
        for row in population.run("node", more=_MISTAKES, costs=costs).to_dicts() if len(costs) else ():
            splits = self.splits[Situation(row["street"], row["facing"])]
            splits[row["split"]][row["label"]][row["action"]]["lost"] = row["lost"]
        return True

    def situations(self) -> list[Situation]:
        return sorted(self.splits, key=lambda each: [spots.ORDER.index(part) for part in each])

    def counts(self, situation: Situation) -> Counts:
        return self.splits[situation]["all"][""]

    def _allows(self, name: str, value: str) -> bool:
        return name not in self.asked.filters or value in self.asked.filters[name]

    def chosen(self) -> Situation | None:
        """The commonest of those that were asked for."""

        def size(situation: Situation) -> float:
            return total(row for name, row in self.counts(situation).items() if self._allows("action", name))

        wanted = [
            each
            for each in self.situations()
            if self._allows("street", each.street) and self._allows("facing", each.facing)
        ]
        return max(wanted, key=size, default=None)

    def start(self, path: tuple[Step, ...] = ()) -> Population:
        """The node that this path leads to."""
        return self.asked.in_any(Trait.DECISION, "path").within(path=path)

    def after(self, situation: Situation, action: str, **size: str) -> Population | None:
        """The next node, which keeps all that was chosen here. None if this one's place in the tree is unknown."""
        is_first = situation.street == "preflop" and situation.facing not in ("3-bet", "4-bet")
        if action == "fold" or (self.has_jumped and (not is_first or "nth" in self.asked.filters)):
            return None
        chosen = self.asked.within(**size).in_any("street", "facing", "action", "nth").filters
        return self.start((*self.steps, Step(*situation, action, chosen.only(Trait.DECISION))))
