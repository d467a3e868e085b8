"""One node of the tree of actions: what is done there, with what, what it loses, and where each choice leads."""

import contextlib
import math
from collections import defaultdict
from typing import Any

import polars as pl

from reports import wording
from reports.blocks import (
    Blocks,
    Button,
    Cell,
    Field,
    Form,
    Grid,
    Link,
    Links,
    Mix,
    Para,
    Section,
    Square,
    Table,
    Text,
    count,
    pair,
    quiet,
    rate,
)  # fmt: skip
from tracker.answers import spots
from tracker.answers.answer import Answer, Row, link, page_of
from tracker.coach import reviews
from tracker.errors import LongJob, NoHandsError
from tracker.odds.ranges import GRID
from tracker.risk import uncertainty
from tracker.selection import caveats, scopes
from tracker.selection.options import Trait
from tracker.selection.population import Population
from tracker.selection.values import ACTIONS, SIZES, Step

Counts = dict[str, Row]  # by action
_SPLITS = {"made": "Hand class", "draw": "Draw", "board": "Flop", "faced_size": "Size faced"}
_SPLITS |= {"position": "Position", "versus": "Against", "caller": "Who called before the flop"}
_BANDED = f"""SELECT *, {spots.draws()} AS draws, {spots.band("faced_size", SIZES)} AS faced_band,
    if(street = 'preflop', format('{{:g}} bb', rounded_bb(to_bb)), {spots.band("size", SIZES)})
    AS size_band FROM selected_decisions"""
_COSTS = {"hand_key": pl.Int64, "step": pl.Int64, "cost_bb": pl.Float64}


def _in_order(labels: Any) -> list[str]:
    if all(label.endswith(" bb") for label in labels):
        return sorted(labels, key=lambda label: float(label[:-3]))
    order = [*spots.SPLIT_DRAWS, *spots.ORDER] if set(labels) <= set(spots.SPLIT_DRAWS) else spots.ORDER
    return sorted(labels, key=order.index)


def _sum(rows: Any, key: str) -> Any:
    return sum(row[key] or 0 for row in rows)


def _results(rows: list[Row]) -> list[Cell]:
    """What these hands won, and the EV that mistakes here lost."""
    size, won = _sum(rows, "decisions"), _sum(rows, "won")
    spread = (
        math.sqrt(max(0, _sum(rows, "squares") - won**2 / size) / (size - 1))
        if size >= spots.FEWEST_FOR_MARGIN
        else 0
    )
    lost = _sum(rows, "lost")
    return [
        rate(won / size, 1, uncertainty.Z95 * spread / math.sqrt(size)),
        Text(f"{lost:,.1f}" if lost else "", "down"),
    ]


def _shares(by_action: Counts) -> dict[str, float]:
    total = _sum(by_action.values(), "decisions")
    return {name: 100 * by_action[name]["decisions"] / total for name in ACTIONS if name in by_action}


def _mixes(heading: str, rows: list[tuple[Text, Counts, Population]]) -> Table:
    return Table(
        [heading, ">Times", "What is done (%)", ">bb a hand?", ">EV lost"],
        (
            [
                label,
                count(_sum(by_action.values(), "decisions"), link("/hands", there)),
                Mix(
                    _shares(by_action), {action: link("/hands", there, action=action) for action in by_action}
                ),
                *_results(list(by_action.values())),
            ]
            for label, by_action, there in rows
        ),
    )


class Node:
    def __init__(self, asked: Population) -> None:
        self.steps: tuple[Step, ...] = asked.filters["path"]
        # What is asked for by filter, and not reached down the tree, may be any decision of the hand.
        nth = [span.least for span in asked.filters["nth"]]
        self.has_jumped = not self.steps and nth != [1] and bool(asked.filters.only(Trait.DECISION))
        self.asked = asked if self.has_jumped or self.steps else asked.within(nth=1)
        self.base = self.asked.in_any("action").within(nth=None if self.has_jumped else len(self.steps) + 1)
        siblings = self.base.in_any("facing", *["street"] * (not self.has_jumped))
        costs = pl.DataFrame([], _COSTS)
        self.is_valued = False
        if not asked.is_crowd:
            with contextlib.suppress(LongJob):
                costs, self.is_valued = reviews.of(siblings).filter(verdict="mistake").select(*_COSTS), True
        self.counts: Any = defaultdict(
            lambda: defaultdict(lambda: defaultdict(dict))
        )  # by situation, split and label
        for row in siblings.run("node", more={"banded": _BANDED}, costs=costs).to_dicts():
            self.counts[row["street"], row["facing"]][row["split"]][row["label"]][row["action"]] = row

    def _allows(self, name: str, value: str) -> bool:
        return name not in self.asked.filters or value in self.asked.filters[name]

    def _start(self, path: tuple[Step, ...] = ()) -> Population:
        return self.asked.in_any(Trait.DECISION, "path").within(path=path)

    def _trail(self) -> Links:
        parts: list[Any] = [Text("The deal", link=link("/study", self._start()))]
        for at, step in enumerate(self.steps):
            back = link(
                "/study",
                self._start(self.steps[:at]),
                street=step.street,
                facing=step.facing,
                versus=step.versus,
                made=step.made,
                nth=None if at else 1,
            )
            chosen = " ".join(
                filter(
                    None,
                    [
                        step.action,
                        step.size.replace("_", "."),
                        step.made and f"with {step.made.replace('_', ' ')}",
                    ],
                )
            )
            parts += ["›", Text(f"{spots.situation(step.street, step.facing)}: {chosen}", link=back)]
        return Links(
            [
                *parts,
                "Jump to",
                *(
                    Text(street, link=link("/study", self._start(), street=street))
                    for street in ("flop", "turn", "river")
                ),
            ]
        )

    def _onward(self, street: str, facing: str, action: str, size: str = "") -> Text | None:
        is_in_tree = not self.has_jumped or (
            street == "preflop" and facing not in ("3-bet", "4-bet") and "nth" not in self.asked.filters
        )
        if action == "fold" or not is_in_tree:
            return None
        versus, made, chosen_size = (
            values[0] if len(values := self.asked.filters[name]) == 1 else ""
            for name in ("versus", "made", "size")
        )
        size = size.replace(".", "_").replace(" ", "") or getattr(chosen_size, "name", "") * (
            action in ("bet", "raise")
        )
        step = Step(street, facing, action, versus, made, size)
        return Text("Next ›", "button" * (not size), link("/study", self._start((*self.steps, step))))

    def _actions(self, key: tuple[str, str], here: Population) -> Blocks:
        splits, others = self.counts[key], here.pool_in_spot()
        pool = (
            []
            if "pool" in here.filters
            else others.remembered("pool_node", more={"banded": _BANDED}).to_dicts()
        )
        total, theirs = _sum(splits["all"][""].values(), "decisions"), _sum(pool, "decisions")

        def line(label: Text, row: Row, size: str = "") -> list[Cell]:
            action, share = row["action"], row["decisions"] / total
            narrower = {"action": action} | (
                {"raise_to": size[:-3]} if size.endswith(" bb") else {"size": size}
            )
            alike = _sum(
                (each for each in pool if each["action"] == action and size in ("", each["size"])),
                "decisions",
            )
            low, high = uncertainty.wilson(share, total)
            return [
                [label, " ", self._onward(*key, action, size) or ""],
                count(row["decisions"], link("/hands", here, **narrower)),
                Text(f"{100 * share:.1f}", "bold" * (not size)),
                Text(f"{100 * low:.0f}-{100 * high:.0f}" * (not size), "quiet"),
                Text(f"{100 * alike / theirs:.1f}", link=link("/hands", others, **narrower))
                if theirs
                else None,
                *_results([row]),
            ]

        lines = []
        for action in _shares(splits["all"][""]):
            lines.append(line(Text(action.capitalize(), "bold"), splits["all"][""][action]))
            sizes = [size for size in _in_order(splits["size"]) if action in splits["size"][size]]
            lines += [
                line(Text(size, "quiet indented"), splits["size"][size][action], size) for size in sizes
            ]
        yield Table(["Action", ">Times", ">%", ">95%?", ">Pool %", ">bb a hand?", ">EV lost"], lines)
        lost = "EV lost is what clear mistakes here cost, in bb." if self.is_valued else ""
        yield quiet(
            f"{lost} Results reflect the cards that each action is taken with, so they do not say "
            "which is best. The pool is the other players in this spot, whatever they held."
        )
        yield Para(wording.CALLED_BETS, "warning") if "fair" in here.filters else None

    def _holdings(self, key: tuple[str, str], here: Population) -> Blocks:
        splits = self.counts[key]
        name = "cards" if key[0] == "preflop" else "made"
        labels = sum(GRID, ()) if name == "cards" else _in_order(splits[name])
        squares = [
            Square(
                label.replace("_", " "),
                f"{_sum(by_action.values(), 'decisions'):,}" * (name == "made"),
                tip=", ".join(f"{action} {row['decisions']:,}" for action, row in by_action.items()),
                link=Link("/hands" if name == "cards" else "/study", [*there, (name, label)])
                if by_action
                else None,
                mix=_shares(by_action) if by_action else None,
            )
            for there in [
                (here if name == "cards" else self.asked.within(street=key[0], facing=key[1]))
                .in_any(name)
                .filters.pairs()
            ]
            for label in labels
            for by_action in [splits[name].get(label, {})]
        ]
        if splits[name]:
            yield (
                Grid(squares, "range")
                if name == "cards"
                else Section("", [Grid(squares, "range")], "classes")
            )
            yield (
                Para(spots.BIASED, "warning")
                if _sum(splits["all"][""].values(), "shown") and "fair" not in here.filters
                else None
            )
            yield Links(
                [Text("Compare with strong play or your own chart", link=link("/ranges", here.in_any("nth")))]
                * (name == "cards")
            )

    def _split(self, name: str, key: tuple[str, str], here: Population) -> Section | None:
        """A row's link sets the filter to its label, so each label must lie wholly within what is set now."""
        now = here.filters[name]
        if (now and name in ("draw", "caller")) or (
            name == "faced_size" and not all(span.name for span in now)
        ):
            return None
        rows = [
            (
                Text(
                    label.replace("_", " "),
                    link=link("/study", self.asked, street=key[0], facing=key[1], **value),
                ),
                self.counts[key][name][label],
                here.within(**value),
            )
            for label in _in_order(self.counts[key][name])
            for value in [{name: [*now * (name == "board"), label]}]
        ]
        return Section("", [_mixes(_SPLITS[name], rows)]) if rows else None

    def blocks(self) -> Blocks:
        keys = sorted(self.counts, key=lambda key: [spots.ORDER.index(part) for part in key])
        wanted = [key for key in keys if self._allows("street", key[0]) and self._allows("facing", key[1])]

        def size(key: tuple[str, str]) -> int:
            return int(
                _sum(
                    (row for a, row in self.counts[key]["all"][""].items() if self._allows("action", a)),
                    "decisions",
                )
            )

        chosen = max(wanted, key=size, default=None)
        rows = [
            (
                Text(spots.situation(*key), "chosen" * (key == chosen), link("/study", self.asked, **there)),
                self.counts[key]["all"][""],
                self.base.within(**there),
            )
            for key in keys
            for there in [{"street": key[0], "facing": key[1]}]
        ]
        none = Para("No decision comes here: the hand is over, or the filters leave none.", "answer")
        table = _mixes("What comes next" if self.steps else "Situation", rows)
        yield Section("", [self._trail(), *([table, spots.key_to_colours()] if rows else [none])])
        if chosen:
            here = self.base.within(street=chosen[0], facing=chosen[1])
            yield Section(spots.situation(*chosen), self._actions(chosen, here))
            yield pair(
                Section("With which hands", self._holdings(chosen, here)),
                *(self._split(name, chosen, here) for name in _SPLITS),
            )


def study(population: Population) -> Answer:
    games = scopes.lead(population.in_any(Trait.SITUATION))
    if not games.scopes:
        raise NoHandsError(caveats.why_empty(games) or "No hands match.")
    asked = population if games.joins_scopes else games.scopes[0].of(population)
    nobody, named = population.in_any(Trait.PEOPLE).filters.pairs(), population.filters

    def show() -> Blocks:
        whose = [
            ("Mine", [], not named.only(Trait.PEOPLE)),
            ("The pool", [("pool", "true")], "pool" in named),
        ]
        yield Links(
            [
                "Whose play",
                *(
                    Text(label, "chosen" * is_on, Link("/study", [*nobody, *more]))
                    for label, more, is_on in whose
                ),
            ]
        )
        profiles = {name: name for name in ("", *population.source.lookups.choices()["profile"])}
        fields = [
            Field("player", "One opponent", "".join(map(str, named["player"][:1]))),
            Field("profile", "Or a profile", "".join(named["profile"][:1]), choices=profiles),
        ]
        yield Section(
            "An opponent, or a kind of them", [Form("/study", nobody, fields, [Button("Show")])], "folded"
        )
        yield from Node(asked).blocks()

    return page_of(asked, show)
