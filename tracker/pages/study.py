"""One node of the tree of actions: what is done there, by whom, with what, and where each choice leads."""

import math
import re
from collections import defaultdict
from typing import Any

from tracker.analysis import charts, scopes, spots, uncertainty
from tracker.analysis.scopes import InScope
from tracker.odds.ranges import GRID, starting_hand
from tracker.pages.sections import Section
from tracker.queries.conditions import chosen, words
from tracker.queries.filters import Filter
from tracker.queries.options import ACTIONS, OPTIONS, SIZES, Trait
from tracker.queries.selection import Selection

_SPLITS = {
    "made": "Hand class",
    "draw": "Draw",
    "board": "Flop",
    "faced_size": "Size faced",
    "position": "Position",
    "versus": "Against",
}
_FACING = {
    "unopened": "first in",
    "limp": "after a limp",
    "raise": "facing a raise",
    "3-bet": "facing a 3-bet",
    "4-bet": "facing a 4-bet",
    "none": "with no bet yet",
    "bet": "facing a bet",
}
_FEWEST_FOR_MARGIN = 20
_NONE = {"decisions": 0}
# The pool is many times the rows, and only its frequencies are shown.
_SIZES_ALONE = """* REPLACE (
    NULL::VARCHAR AS position, NULL::VARCHAR AS aggressor_position, NULL::VARCHAR AS made, '' AS board,
    NULL::VARCHAR AS cards, NULL::VARCHAR AS starting_hand,
    NULL::DOUBLE AS faced_size, 0.0::DOUBLE AS adjusted_net_bb, false AS cards_always_known,
    NULL::BOOL AS flush_draw, NULL::VARCHAR AS straight_draw, NULL::BOOL AS missed_flush_draw,
    NULL::BOOL AS missed_straight_draw
)"""
Counts = dict[str, dict[str, Any]]  # by action


def _summed(by_action: Counts, filter: Filter) -> Section:
    """A row of the page. Each count carries the filter that lists just its hands."""
    total = sum(row["decisions"] for row in by_action.values())
    actions = []
    for name in (name for name in ACTIONS if name in by_action):
        row = by_action[name]
        low, high = uncertainty.wilson(row["decisions"] / total, total)
        shares = {"share": 100 * row["decisions"] / total, "low": 100 * low, "high": 100 * high}
        actions.append({"action": name, "query": filter.but(action=name).pairs()} | shares | _result([row]))
    is_biased = any(row["shown"] for row in by_action.values())
    return {"actions": actions, "query": filter.pairs(), "biased": is_biased} | _result(
        list(by_action.values())
    )


def _result(rows: list[dict[str, Any]]) -> Section:
    count, won, squares = (sum(row[key] for row in rows) for key in ("decisions", "won", "squares"))
    spread = (
        math.sqrt(max(0, squares - won**2 / count) / (count - 1)) if count >= _FEWEST_FOR_MARGIN else None
    )
    return {
        "decisions": count,
        "won": won / count,
        "margin": spread and uncertainty.Z95 * spread / math.sqrt(count),
    }


def _counts(selection: Selection, columns: str = "*") -> dict[tuple[str, str], dict[str, dict[str, Counts]]]:
    """By situation, split and label."""
    bands = f"{spots.band('size', SIZES)} AS size_band, {spots.band('faced_size', SIZES)} AS faced_band"
    banded = f"SELECT *, {bands}, {spots.draws()} AS draws FROM (SELECT {columns} FROM selected_decisions)"
    found: Any = defaultdict(lambda: defaultdict(lambda: defaultdict(dict)))
    for row in selection.run("node", more={"banded": banded}).to_dicts():
        found[row["street"], row["facing"]][row["split"]][row["label"]][row["action"]] = row
    return dict(found)


def _in_order(labels: Any) -> list[str]:
    order = [*spots.SPLIT_DRAWS, *spots.ORDER] if set(labels) <= set(spots.SPLIT_DRAWS) else spots.ORDER
    return sorted(labels, key=order.index)


def _situation(street: str, facing: str) -> str:
    return f"{street.capitalize()}, {_FACING[facing]}"


def _trail(filter: Filter) -> list[Section]:
    steps, found = words(filter.path) if filter.path else [], []
    for at, step in enumerate(steps):
        street, facing, action, *versus = step.split(".")
        back = filter.without(Trait.DECISION).but(
            path=",".join(steps[:at]),
            street=street,
            facing=facing,
            versus="".join(versus),
            nth=None if at else "1",
        )
        found.append(
            {
                "label": f"{_situation(street, facing)}{f' from {versus[0]}' if versus else ''}: {action}",
                "query": back.pairs(),
            }
        )
    return found


def _allows(filter: Filter, name: str, value: str) -> bool:
    text, choices = getattr(filter, name), OPTIONS[name].choices
    assert not callable(choices)
    return not text or value in chosen(text, choices, name)


def _can_split(filter: Filter, name: str) -> bool:
    """A row's link sets the filter to its label, so each label must lie wholly within what is set now."""
    text = getattr(filter, name)
    if text and name in ("size", "faced_size"):
        return set(words(text.lower())) <= set(SIZES)
    return not (text and name == "draw")


def _narrowed_to(filter: Filter, name: str, label: str) -> str:
    if name == "board" and filter.board:
        return f"{filter.board},{label}"
    if name == "cards" and filter.cards:
        suited = [word for word in words(filter.cards) if re.fullmatch("([2-9TJQKA][cdhs]){2}", word)]
        return ",".join(word for word in suited if starting_hand(word) == label) or label
    return label


def common_spots(scope: InScope) -> list[Section]:
    """For a report: what is done in each situation, beside the pool."""
    own, pool = (
        spots.in_scope(each, "street,facing").to_dicts()
        for each in (scope, scope._replace(selection=spots.pool_of(scope.selection)))
    )
    theirs = {(row["street"], row["facing"]): row for row in pool}
    return [
        row
        | {"label": _situation(*key), "pool": theirs.get(key)}
        | {"query": scope.selection.filter.but(street=key[0], facing=key[1]).pairs()}
        for row in own
        if row["decisions"] >= _FEWEST_FOR_MARGIN and (key := (row["street"], row["facing"]))
    ]


def node(selection: Selection, chart: str = "") -> Section:
    asked = selection.filter
    scope = scopes.latest(selection.refiltered(asked.without(Trait.SPOT | Trait.PRIVATE)))
    whose = {name: getattr(scope.selection.filter, name) for name in ("scope", "player")}
    asked, steps = selection.narrowed(**whose).filter, words(asked.path) if asked.path else []
    # What is asked for by filter, and not reached down the tree, may be any decision of the hand.
    jumped = not steps and asked.nth != "1" and bool(asked.names(Trait.DECISION))
    asked = asked if jumped or steps else asked.but(nth="1")
    base = asked.but(action=None, nth=asked.nth if jumped else str(len(steps) + 1))
    siblings = base.but(facing=None, street=base.street if jumped else None)
    counts = _counts(selection.refiltered(siblings))
    situations = sorted(counts, key=lambda key: [spots.ORDER.index(part) for part in key])
    page: Section = {
        "about": scope.about(),
        "asked": selection.filter.pairs(),
        "trail": _trail(asked),
        "start": asked.without(Trait.DECISION).but(path=None).pairs(),
    }
    page["situations"] = [
        {"label": _situation(*key), "key": key, "open": asked.but(street=key[0], facing=key[1]).pairs()}
        | _summed(counts[key]["all"][""], base.but(street=key[0], facing=key[1]))
        for key in situations
    ]
    wanted = [
        s
        for s in page["situations"]
        if _allows(asked, "street", s["key"][0]) and _allows(asked, "facing", s["key"][1])
    ]
    if not wanted:
        return page | {"here": None}
    here = max(
        wanted,
        key=lambda each: sum(
            row["decisions"] for row in each["actions"] if _allows(asked, "action", row["action"])
        ),
    )
    (street, facing), splits = here["key"], counts[here["key"]]
    filter = base.but(street=street, facing=facing)
    others = spots.pool_of(selection.refiltered(filter))
    theirs = {} if asked.pool else _counts(others, _SIZES_ALONE).get(here["key"], {})
    pool = (
        {row["action"]: row for row in _summed(theirs["all"][""], others.filter)["actions"]} if theirs else {}
    )
    here["pool_decisions"] = sum(row["decisions"] for row in pool.values())
    versus = f".{asked.versus.upper()}" if asked.versus and "," not in asked.versus else ""
    in_step = ["street", "facing", "action", "nth", *["versus"] * bool(versus)]
    here["not_carried"] = asked.only(Trait.DECISION).but(**dict.fromkeys(in_step)).in_words()
    for row in here["actions"]:
        onward = asked.without(Trait.DECISION).but(
            path=",".join([*steps, f"{street}.{facing}.{row['action']}{versus}"])
        )
        is_in_tree = not jumped or (
            street == "preflop" and facing not in ("3-bet", "4-bet") and not asked.nth
        )
        row["next"] = onward.pairs() if row["action"] != "fold" and is_in_tree else None
        row["pool"] = pool.get(row["action"])
        row["sizes"] = [
            {"label": size, "query": filter.but(action=row["action"], size=size).pairs()}
            | (result := _result([splits["size"][size][row["action"]]]))
            | {"share": 100 * result["decisions"] / here["decisions"]}
            | {
                "pool": 100
                * theirs["size"][size].get(row["action"], _NONE)["decisions"]
                / here["pool_decisions"]
                if theirs
                else None
            }
            for size in _in_order(splits["size"])
            if row["action"] in splits["size"][size] and _can_split(filter, "size")
        ]

    def split(name: str) -> list[Section]:
        rows = []
        for label in _in_order(splits[name]) if _can_split(filter, name) else ():
            value = _narrowed_to(filter, name, label)
            opened = asked.but(street=street, facing=facing, **{name: value}).pairs()
            rows.append(
                {"label": label, "open": opened} | _summed(splits[name][label], filter.but(**{name: value}))
            )
        return rows

    page["splits"] = {
        title: {"rows": rows, "of_cards": name in ("made", "draw")}
        for name, title in _SPLITS.items()
        if (rows := split(name))
    }
    page["grid"] = _grid({row["label"]: row for row in split("cards")}, chart) if splits["cards"] else None
    wagers = any(row["action"] in ("bet", "raise") for row in here["actions"])
    page["holdings"] = (
        _holdings(scope._replace(selection=selection.refiltered(filter)))
        if street != "preflop" and wagers and _can_split(filter, "size")
        else None
    )
    return page | {"here": here}


def _grid(rows: dict[str, Section], chart_text: str) -> Section:
    chart, departures = charts.read_chart(chart_text) if chart_text.strip() else None, []
    for hand, row in rows.items() if chart else ():
        wrong = [a for a in row["actions"] if a["action"] not in charts.allowed(chart or {}, hand)]
        row["departs"] = bool(wrong)
        departures += [
            a | {"hand": hand, "chart": " or ".join(sorted((chart or {})[hand])), "of": row["decisions"]}
            for a in wrong
        ]
    return {
        "cells": [rows.get(hand, {"label": hand, "actions": []}) for line in GRID for hand in line],
        "seen": sum(row["decisions"] for row in rows.values()),
        "biased": any(row["biased"] for row in rows.values()),
        "departures": sorted(departures, key=lambda row: -row["decisions"]) if chart else None,
    }


def _holdings(scope: scopes.InScope) -> Section | None:
    """What was held for each size of bet or raise. On the river only the fair sample is used."""
    filter = scope.selection.filter
    filter = filter.but(action="bet,raise", fair="true" if filter.street == "river" else filter.fair)
    frame = spots.in_scope(
        scope._replace(selection=scope.selection.refiltered(filter)), "size,made"
    ).drop_nulls(["size", "made"])
    if frame.is_empty():
        return None
    totals = dict(frame.select("size", "decisions").group_by("size").sum().rows())
    cells = {
        (row["size"], row["made"]): {
            "share": 100 * row["decisions"] / totals[row["size"]],
            "query": filter.but(size=row["size"], made=row["made"]).pairs(),
        }
        for row in frame.to_dicts()
    }
    sizes = {size: totals[size] for size in _in_order(totals)}
    return {
        "sizes": sizes,
        "made": sorted(set(frame["made"]), key=spots.ORDER.index),
        "cells": cells,
        "biased": frame["biased"].any(),
    }
