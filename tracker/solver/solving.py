"""From a spot to its solved game, if there is the memory; and the figures that are given of it."""

import contextlib
import time
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

import psutil

from tracker.errors import UsageError
from tracker.odds import tables
from tracker.solver import game, lines, locks, spot, tree
from tracker.solver.game import Game
from tracker.solver.layout import Layout
from tracker.solver.spot import Sizes, Spot
from tracker.solver.tree import TooLargeError

ACCURACY = 0.5  # percent of the pot
# Bets and raises, from the richest tree to the smallest.
_TREES = (
    ("33%,75%,150%", "60%,allin"),
    ("33%,100%", "60%"),
    ("66%", "100%"),
    ("66%", "allin"),
    ("66%", "none"),
)
_USUAL_MEGABYTES = {6: 700, 8: 40, 10: 40}  # by the board's length: what a tree that nobody chose may take


@lru_cache(len(_TREES))
def _laid_out(asked: Spot, typed_locks: tuple[str, ...]) -> Layout:
    """Remembered, since the tree that was chosen is then solved, and a page chooses again at each click."""
    nodes = tree.build(asked) if typed_locks else []
    return Layout(asked, [row for text in typed_locks for row in locks.read(nodes, text).shares])


def _layout(asked: Spot, typed_locks: Sequence[str], megabytes: float) -> Layout:
    found = _laid_out(asked, tuple(typed_locks))
    if found.megabytes > megabytes:
        raise TooLargeError(f"That tree needs {found.megabytes:,.0f} MB, and {megabytes:,.0f} MB are free.")
    return found


def _richest(
    asked: Spot, megabytes: float, bets: Sizes | None = None, raises: Sizes | None = None
) -> Spot | None:
    for usual_bets, usual_raises in _TREES:
        chosen = asked._replace(
            bets=spot.sizes(usual_bets if bets is None else bets),
            raises=spot.sizes(usual_raises if raises is None else raises),
        )
        with contextlib.suppress(TooLargeError):
            return _layout(chosen, (), megabytes).spot
    return None


def read(typed: Mapping[str, Any], played: tuple[tuple[str, float], ...] = ()) -> Spot:
    """Sizes that are not given are the most that can be solved in good time."""
    bets, raises = typed.get("bets"), typed.get("raises")
    smallest = {
        "bets": _TREES[-1][0] if bets is None else bets,
        "raises": _TREES[-1][1] if raises is None else raises,
    }
    found = spot.read({**typed, **smallest})._replace(played=played)
    if bets is not None and raises is not None:
        return found
    return _richest(found, _USUAL_MEGABYTES[len(found.board)], bets, raises) or found


def prepare(asked: Spot, typed_locks: Sequence[str] = ()) -> Game:
    free = 0.9 * psutil.virtual_memory().available / 1e6
    tables.strengths("holdem")  # start-up, which is no part of `seconds`
    try:
        layout = _layout(asked, typed_locks, free)
    except TooLargeError as error:
        advice = "narrower ranges, or a later street"
        if smaller := _richest(asked, min(free, 2_000)):
            advice = (
                f"--bets {spot.sizes_in_words(smaller.bets)} --raises {spot.sizes_in_words(smaller.raises)}"
            )
        raise UsageError(f"{error} Try {advice}.") from None
    began = time.perf_counter()
    found = Game(layout)
    for text in typed_locks:
        locks.apply(found, locks.read(layout.nodes, text))
    found.seconds = layout.seconds + time.perf_counter() - began
    return found


def check_accuracy(accuracy: float) -> None:
    if not 0.001 <= accuracy <= 100:
        raise UsageError(f"The accuracy is a percentage of the pot, from 0.001 to 100, not {accuracy:g}.")


def _actions(node: tree.Node, found: lines.Decision) -> Iterator[dict[str, Any]]:
    for child, often, ev in zip(node.children, found.mean(found.shares), found.mean(found.evs), strict=True):
        size = 0.0 if child.action == "fold" else round(float(child.to), 6)
        yield {"action": child.action, "size": size, "frequency": 100 * float(often), "ev": float(ev)}


def figures(solved: Game, place: lines.Place, decision: lines.Decision | None) -> dict[str, Any]:
    asked, first = solved.spot, solved.value(0)
    return {
        "ev": [first, solved.value(1) if asked.rake else asked.pot - first],
        "exploitability": solved.exploitability,
        "seconds": solved.seconds,
        "actions": list(_actions(place.node, decision)) if decision else [],
        "board": asked.board,
        "pot": asked.pot,
        "stack": asked.stack,
        "line": ",".join(place.steps),
        "bets": spot.sizes_in_words(asked.bets),
        "raises": spot.sizes_in_words(asked.raises),
        "megabytes": solved.layout.megabytes,
    }


def solve(
    board: str,
    oop: str,
    ip: str,
    pot: float,
    stack: float,
    bets: Sizes | None = None,
    raises: Sizes | None = None,
    *,
    accuracy: float = ACCURACY,
    rake: float | None = None,
    rake_cap: float | None = None,
    lock: str | Sequence[str] = (),
    line: str = "",
) -> dict[str, Any]:
    """What `tracker solve` prints as JSON. `oop` and `ip` are the two ranges."""
    typed = {"board": board, "oop": oop, "ip": ip, "pot": pot, "stack": stack, "bets": bets, "raises": raises}
    asked = read(typed | {"rake": rake, "rake_cap": rake_cap})
    check_accuracy(accuracy)
    found = prepare(asked, [lock] if isinstance(lock, str) else lock)
    place = lines.Place(found.layout, lines.steps_of(line))  # a wrong one is refused before the work
    game.warm_up()
    found.solve(accuracy)
    return figures(found, place, place.decision(found) if place.node.actor >= 0 else None)
