"""How often a player takes each action with each holding.

A few facts of the situation each pick a small table of weights; their sum, times a holding's features, gives
the log odds of the actions. `scripts/fit_ranges.py` fits the tables.
"""

import json
import math
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np

from tracker.estimates import holdings
from tracker.odds.tables import Array

Decision = Mapping[str, Any]  # a row of `decisions`, with `to_call_bb`

BET_SIZES = {"small": 0.3, "half": 0.5, "large": 0.72, "pot": 1.1}  # what each stands for
_SIZE_EDGES = (0.4, 0.62, 0.9)
CHOICES = {
    "preflop": ("fold", "passive", "raise", "shove"),
    "lead": ("passive", *BET_SIZES),
    "facing": ("fold", "passive", "raise"),
}
# Frequencies are compared between players in these three groups.
GROUPS = {
    kind: np.array([{"fold": 0, "passive": 1}.get(c, 2) for c in choices])
    for kind, choices in CHOICES.items()
}
_SEATS = {"BTN": "BTN", "CO": "CO", "SB": "SB", "BB": "BB"}
# How many decisions the built-in rates count for against the user's pool, and the pool's against one player.
POOL_PRIOR, PLAYER_PRIOR = 200, {"preflop": 20, "lead": 40, "facing": 40}
_BLUFFS_PRIOR = 40
_MOST_SHIFT = 2.5


class Tables(NamedTuple):
    weights: dict[str, Array]  # by kind and term: [feature, choice]
    usual: dict[
        str, Array
    ]  # by situation: each group's share, and how far a shift of its log odds moves that; and `bluffs`


def load(data: Mapping[str, Any]) -> Tables:
    return Tables(*({key: np.array(value) for key, value in data[part].items()} for part in Tables._fields))


@cache
def _shipped() -> Any:
    return json.loads((files("tracker.estimates") / "ranges.json").read_text("utf-8"))


@cache
def built_in() -> Tables:
    return load(_shipped())


def fitted_hands() -> int:
    return int(_shipped()["hands"])


def kind_of(d: Decision) -> str:
    return "preflop" if d["street"] == "preflop" else "lead" if d["facing"] == "none" else "facing"


def size_name(size: float) -> str:
    return list(BET_SIZES)[sum(size >= edge for edge in _SIZE_EDGES)]


def choice_of(d: Decision) -> int:
    kind, action = kind_of(d), d["action"]
    if action in ("check", "call") or (action == "fold" and kind == "lead"):
        action = "passive"
    elif kind == "lead":
        action = size_name(d["size"] or 0)
    elif kind == "preflop" and action == "raise" and d["all_in"]:
        action = "shove"
    return CHOICES[kind].index(action)


def terms(d: Decision) -> list[str]:
    """Only of what was true before the action."""
    kind, facing, street = kind_of(d), d["facing"], d["street"]
    if kind == "preflop":
        seat, cost, stack = (
            _SEATS.get(d["position"], "early"),
            d["to_call_bb"],
            d["effective_stack_bb"] or 100,
        )
        found = [facing, f"{facing} {seat}", f"stack {sum(stack >= edge for edge in (13, 25, 50))}"]
        if d["raises_before"]:
            found += [
                f"cost {sum(cost >= edge for edge in (1.6, 2.8, 4.5, 9, 20))}",
                f"{facing} from {_SEATS.get(d['aggressor_position'], 'early')}",
                f"{facing} after {d['line'][-2:-1]}",
                f"callers {min(1, d['callers'])}",
            ]
    else:
        *earlier, now = d["line"].split("/")
        found = [
            f"{street} {facing}",
            f"initiative {d['initiative']} {d['checked_through']}",
            f"position {d['in_position']} {d['players_left'] > 2}",
            f"before {street != 'flop' and earlier[-1][-1:]}",
            f"pot {d['pot_type']}",
            f"spr {sum((d['spr'] or 10) >= edge for edge in (1, 3))}",
        ]
        if kind == "facing":
            found += [
                f"size {size_name(d['faced_size'] or 1)}",
                f"after {now[-2:-1]}",
                f"can raise {d['can_raise']}",
            ]
    return [f"{kind}: {term}" for term in ("all", *found)]


def allowed(d: Decision) -> Array:
    group = GROUPS[kind_of(d)]
    found: Array = ((group != 0) | (d["to_call_bb"] > 0)) & ((group != 2) | d["can_raise"])
    return found


def features(d: Decision) -> Array:
    return holdings.on_board(d["board"]) if d["board"] else holdings.before_flop()


def shifts(tables: Tables, d: Decision) -> Array:
    """For each group's log odds: toward the user's pool, and then toward this player, as evidence grows.

    `pool` and `own` count the folds, passive and aggressive actions in this `situation` in earlier hands.
    """
    if (usual := tables.usual.get(d["situation"])) is None:
        return np.zeros(3)
    shares = usual[0]
    for counts, prior in ((d["pool"], POOL_PRIOR), (d["own"], PLAYER_PRIOR[kind_of(d)])):
        shares = (prior * shares + counts) / (prior + sum(counts))
    found: Array = (np.log((shares + 1e-3) / (usual[0] + 1e-3)) * usual[1]).clip(-_MOST_SHIFT, _MOST_SHIFT)
    return found


def _bluffing(tables: Tables, d: Decision) -> float:
    """How much more the pool bets weak hands on the river, in log odds. `bluffs` is so many of so many shown."""
    weak, shown = d["bluffs"]
    usual = float(tables.usual["bluffs"])
    share = (_BLUFFS_PRIOR * usual + weak) / (_BLUFFS_PRIOR + shown)
    return math.log(share / (1 - share) * (1 - usual) / usual)


def chances(tables: Tables, d: Decision, fold_shift: float = 0) -> Array:
    """[holding, choice]."""
    weights = np.sum([tables.weights[term] for term in terms(d) if term in tables.weights], axis=0)
    groups = GROUPS[kind_of(d)]
    # The first feature is 1 for every holding.
    weights[0] += (shifts(tables, d) + np.array([fold_shift, 0, 0]))[groups]
    log_odds = weights.T.astype(np.float32) @ features(d).T
    if d["street"] == "river":
        log_odds[groups == 2] += holdings.weakness(d["board"]) * _bluffing(tables, d)
    odds = np.exp(log_odds)
    odds[~allowed(d)] = 0
    return np.asarray(odds / odds.sum(axis=0)).T


def narrowed(tables: Tables, weights: Array, d: Decision) -> Array:
    """A range after one more of its player's actions. No holding is ever ruled out, only made unlikely."""
    found: Array = weights * (chances(tables, d)[:, choice_of(d)] + 1e-6)
    return np.asarray(found / found.max())
