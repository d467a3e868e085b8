"""A leak is a habit: one action, in one kind of spot, with one kind of hand, whose costs add up.

Two things must hold. The player takes the action clearly more often than strong play would with the same cards,
which needs no results at all; and where strong play would not take it, another action earns clearly more.
"""

import math
from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

import polars as pl

from tracker.odds import ranges

Row = dict[str, Any]
MOVES = {"fold": "fold", "check": "call", "call": "call", "bet": "raise", "raise": "raise"}
MOVES["check or call"] = "call"  # as advice for several seats, of which only the big blind can check
VERDICTS = ("leak", "unclear", "fine")  # the weightiest first
_STRONG_HANDS = ("two_pair", "trips", "set", "straight", "flush", "full_house", "quads", "straight_flush")
CLASSES = {
    "no pair": ("nothing", "ace_high", "board"),
    "a weak or second pair": ("weak_pair", "second_pair"),
    "top pair or an overpair": ("top_pair", "overpair"),
    "two pair or better": _STRONG_HANDS,
}
EARLY = ("UTG", "UTG+1", "UTG+2", "UTG+3", "LJ", "HJ")
COLD = (*EARLY, "CO", "BTN", "SB")  # every seat but the big blind
_SEATS = (COLD, ("SB", "BB"), ("SB",), ("BB",), ("BTN",), ("CO",), EARLY)
_GROUPS = ("fold", "call", "raise")
_OPTION = pl.element().struct
# Two widths, since strong play re-shoves far deeper than it opens.
_SHOVED_INTO = (("unopened", "limp", "raise"), ("unopened", "limp"))
_FEWEST = 5  # times, in the spots where strong play does otherwise
_SURE, _SUGGESTIVE = 3.0, 1.8  # standard errors; the first allows for the many habits that are tried
_POLICY_ERROR = 0.12  # of a rate of strong play, as a share of its standard deviation in one decision
_MOST_POLICY_ERROR = 0.4  # as a share of the rate itself, which bounds it for a rare action
_VALUE_ERROR = 0.02  # of the pot: an error that all the values of one habit may share
_NEVER = 0.03  # a hand that neither the player nor strong play treats so is no part of the habit
_NEARLY = 0.75  # a wider habit is named in place of a narrower one if it costs at least this share as much


class Habit(NamedTuple):
    filters: Row  # they select exactly its decisions
    rows: pl.DataFrame
    better: str
    cost: float  # in big blinds, over all its decisions
    error: float
    chances: int
    strong: float  # how many of those chances strong play would take
    sureness: float  # in standard errors
    is_contradicted: bool

    @property
    def verdict(self) -> str:
        if self.sureness >= _SURE and not self.is_contradicted:
            return "leak"
        return "unclear" if self.sureness >= _SUGGESTIVE else "fine"


def _usual_ev(among: pl.Expr) -> pl.Expr:
    """Of the one of these options that strong play takes most."""
    usual = _OPTION["ev_bb"].get(_OPTION["strong"].arg_max(), null_on_oob=True)
    return pl.col("options").list.filter(among).list.eval(usual).list.first()


def strong_shove() -> pl.Expr:
    """How often strong play goes all-in, which is a part of its raises."""
    return pl.col("options").list.eval(_OPTION["strong"] * _OPTION["all_in"] / 100).list.sum()


def with_gains(decisions: pl.DataFrame) -> pl.DataFrame:
    """Adds how often strong play makes the move that was made, and what each move would have gained over it."""
    move = pl.col("action").replace_strict(MOVES, return_dtype=pl.String)
    strong = pl.coalesce(pl.when(move == name).then(f"strong_{name}") for name in _GROUPS)
    offered = _OPTION["action"].replace_strict(MOVES)
    gains = {f"gain_{name}": _usual_ev(offered == name) - pl.col("ev_bb") for name in _GROUPS}
    return decisions.drop_nulls("ev_bb").with_columns(move=move, strong=strong, **gains)


def lost(better: str) -> pl.Expr:
    """By each decision. The gain is not floored at nothing, so the noise of the values cancels in a sum."""
    is_off = (pl.col("strong") < 0.5) & (pl.col("move") != MOVES[better])
    return pl.when(is_off).then(f"gain_{MOVES[better]}").fill_null(0)


def _action_for(move: str, rows: pl.DataFrame) -> str:
    """What that move is called in their spot."""
    if move == "call":
        can_check = rows["options"].list.eval(_OPTION["action"] == "check").list.any()
        return "check" if can_check.all() else "check or call" if can_check.any() else "call"
    return "bet" if move == "raise" and rows["facing"][0] == "none" else move


def measured(chances: pl.DataFrame, rows: pl.DataFrame, filters: Row) -> Habit:
    """`rows` are those of the chances in which the action was taken."""
    move = rows["move"][0]
    off = rows.filter(pl.col("strong") < 0.5)
    usual = {name: float(off[f"strong_{name}"].sum()) for name in _GROUPS if name != move}
    # Of the moves that strong play really prefers, the one that gains most.
    likely = [name for name, often in usual.items() if often >= 0.5 * max(usual.values())]
    better = max(likely, key=lambda name: off[f"gain_{name}"].sum())
    gains = rows.select(lost(better)).to_series()
    strong = chances[f"strong_{move}"]
    cost = float(gains.sum())
    error = math.hypot(float((gains**2).sum()) ** 0.5, _VALUE_ERROR * float(off["pot_bb"].sum()))
    if "all_in" in filters:
        strong = chances.select(strong_shove()).to_series()
    spread = strong * (1 - strong)
    expected = float(strong.sum())
    misjudged = min(_POLICY_ERROR * float(spread.clip(0.01).sqrt().sum()), _MOST_POLICY_ERROR * expected + 1)
    excess = (len(rows) - expected) / math.hypot(float(spread.sum()) ** 0.5, misjudged)
    made, said = (off[name].to_numpy() for name in ("realised_bb", "ev_bb"))
    # Results veto a fold when they are both a profit and well above what was predicted.
    surprise = (made - said).sum() / max(float(made.std()) * len(off) ** 0.5, 1e-9) if len(off) >= 20 else 0
    is_contradicted = better == "fold" and made.sum() > 0 and surprise > _SUGGESTIVE
    sureness = min(excess, cost / max(error, 1e-9) + 1) if len(off) >= _FEWEST and cost > 0 else 0.0
    name = _action_for(better, rows)
    return Habit(filters, rows, name, cost, error, len(chances), expected, sureness, bool(is_contradicted))


def _widths(spot: pl.DataFrame, street: str, action: str) -> Iterator[tuple[Row, pl.Expr]]:
    """Each way to narrow a spot: as filters, and as the same condition on its rows."""
    whole: tuple[Row, pl.Expr] = {}, pl.lit(True)
    if street == "preflop":
        seen = set(spot["position"])
        seats = dict.fromkeys(tuple(seat for seat in each if seat in seen) for each in _SEATS)
        places = [whole, *(({"position": each}, pl.col("position").is_in(each)) for each in seats if each)]
        kinds = [whole]
        if spot["kind"][0] == "tournament":
            is_deep = pl.col("hand_stack_bb") >= 20
            kinds += [({"stack": "20+"}, is_deep), ({"stack": "0-19.9"}, ~is_deep)]
    else:
        is_last = pl.col("in_position")
        places = [whole, ({"in_position": True}, is_last), ({"out_of_position": True}, ~is_last)]
        if action in ("bet", "check"):
            places += [({"initiative": each}, pl.col("initiative") == each) for each in ("own", "behind")]
        held = [[made for made in each if made in spot["made"]] for each in CLASSES.values()]
        kinds = [whole, *(({"made": each}, pl.col("made").is_in(each)) for each in held if each)]
    for (place, there), (kind, alike) in product(places, kinds):
        yield place | kind, there & alike


def _candidates(spot: pl.DataFrame, street: str, facing: str, action: str) -> Iterator[Habit]:
    for filters, condition in _widths(spot, street, action):
        chances = spot.filter(condition)
        filters = {"street": street, "facing": facing, "action": action, **filters}
        rows = chances.filter(action=action)
        if (rows["strong"] < 0.5).sum() < _FEWEST:
            continue
        if (rows["strong"] < 0.5).sum() >= 0.4 * len(rows):
            yield measured(chances, rows, filters)
        elif street == "preflop":
            # Most of these are right, so the habit is the hands that strong play treats otherwise here.
            by_hand = chances.group_by("starting_hand").agg(
                often=pl.col(f"strong_{MOVES[action]}").mean(), is_done=(pl.col("action") == action).any()
            )
            is_at_risk = pl.col("is_done") | (pl.col("often") > _NEVER)
            hands = by_hand.filter(pl.col("often") < 0.5, is_at_risk)["starting_hand"].to_list()
            chances, rows = (each.filter(pl.col("starting_hand").is_in(hands)) for each in (chances, rows))
            if len(rows):
                yield measured(chances, rows, filters | {"cards": ranges.written(hands)})


def _shoves(decisions: pl.DataFrame, facing: tuple[str, ...]) -> Iterator[Habit]:
    """Going all-in with a deep stack, where a smaller raise or a fold is usual."""
    chances = decisions.filter(
        pl.col("hand_stack_bb") >= 20, pl.col("facing").is_in(facing), street="preflop"
    )
    rows = chances.filter(action="raise", all_in=True).with_columns(
        strong=strong_shove(), move=pl.lit("raise")
    )
    gain = _usual_ev(~_OPTION["all_in"]) - pl.col("ev_bb")
    rows = rows.with_columns(gain_fold=gain, strong_fold=1.0, strong_call=0.0)
    if (rows["strong"] < 0.5).sum() >= _FEWEST:
        spot = {"street": "preflop", "facing": facing}
        habit = measured(chances, rows, spot | {"action": "raise", "all_in": True, "stack": "20+"})
        yield habit._replace(better="raise less or fold", is_contradicted=False)


def _widest(tried: list[Habit]) -> Iterator[Habit]:
    """The widest that holds; and after a leak, any others that it does not cover."""
    while tried:
        verdict = min((habit.verdict for habit in tried), key=VERDICTS.index)
        holding = [habit for habit in tried if habit.verdict == verdict]
        most = max(habit.cost for habit in holding)
        costly = (habit for habit in holding if habit.cost >= min(most, _NEARLY * most))
        best = max(costly, key=lambda habit: (len(habit.rows), -len(habit.filters)))
        yield best
        if verdict != "leak":
            return
        counted = best.rows["hand_key"].implode()
        tried = [habit for habit in tried if not habit.rows["hand_key"].is_in(counted).any()]


def _once(tried: list[Habit]) -> list[Habit]:
    """Several leaks within one habit that is likely itself prove it, and are named as that one."""
    found = list(_widest(tried))
    if len(leaks := [habit for habit in found if habit.verdict == "leak"]) < 2:
        return found
    counted = pl.concat(habit.rows["hand_key"] for habit in leaks)
    likely = (habit for habit in tried if habit.sureness >= _SUGGESTIVE and not habit.is_contradicted)
    wider = (habit for habit in likely if counted.is_in(habit.rows["hand_key"].implode()).all())
    whole = min(wider, key=lambda habit: len(habit.rows), default=None)
    return [whole._replace(sureness=min(habit.sureness for habit in leaks))] if whole else found


def find(decisions: pl.DataFrame) -> list[Habit]:
    """The costliest come first."""
    found = _once([habit for facing in _SHOVED_INTO for habit in _shoves(decisions, facing)])
    for (street, facing), spot in decisions.group_by("street", "facing", maintain_order=True):
        for action in sorted(set(spot["action"])):
            found += _once(list(_candidates(spot, str(street), str(facing), action)))
    return sorted(found, key=lambda habit: (VERDICTS.index(habit.verdict), -habit.cost, repr(habit.filters)))
