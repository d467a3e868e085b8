"""A preflop chart of one's own: how it is read, and which decisions went against it."""

import re

import polars as pl

from tracker.errors import UsageError
from tracker.odds import ranges
from tracker.odds.matchups import HANDS
from tracker.selection.values import ACTIONS

Chart = dict[str, set[str]]  # by starting hand, what it says to do

_PART = re.compile(r"(?i)\b(raise|call|limp|[345]-?bet|open|fold)s?\s*[:=]")
# What the chart may say of a hand, and the actions that agree with it.
_AGREES = {
    "raise": ("raise",),
    "call": ("call", "check"),
    "play": ("call", "raise", "check"),
    "fold": ("fold", "check"),
}


def read(text: str) -> Chart:
    """A bare range is the hands to play, and the rest are folded.

    >>> chart = read("raise: QQ+; call: JJ-TT, QQ")
    >>> [sorted(chart[hand]) for hand in ("AA", "QQ", "TT", "72o")]
    [['raise'], ['call', 'raise'], ['call'], ['fold']]
    """
    first, *rest = _PART.split(text)
    chart: Chart = {}
    for word, part in (("play", first), *zip(rest[::2], rest[1::2], strict=True)):
        action = {"play": "play", "call": "call", "limp": "call", "fold": "fold"}.get(word.lower(), "raise")
        if terms := re.sub(r"[;\s,]+", ",", part).strip(","):
            for holding in ranges.parse(terms):
                chart.setdefault(ranges.starting_hand(holding), set()).add(action)
    if not chart:
        raise UsageError("The chart names no hands. Try 'raise: 99+,AQs+; call: 22-88'.")
    return {hand: chart.get(hand, {"fold"}) for hand in HANDS}


def mixes(chart: Chart) -> dict[str, dict[str, float]]:
    """In percent, for drawing."""
    return {
        hand: {"call" if move == "play" else move: 100 / len(moves) for move in sorted(moves)}
        for hand, moves in chart.items()
    }


def with_departures(frame: pl.DataFrame, chart: Chart) -> pl.DataFrame:
    """`frame` has each starting hand's decisions, and the share of each action."""
    rows = []
    for row in frame.to_dicts():
        moves = sorted(chart[row["starting_hand"]])
        allowed = {action for move in moves for action in _AGREES[move]}
        wrong = [action for action in ACTIONS if row[action] and action not in allowed]
        times = round(row["decisions"] * sum(row[action] for action in wrong) / 100)
        rows.append((" or ".join(moves), times, ",".join(wrong)))
    return frame.hstack(pl.DataFrame(rows, {"chart": str, "departures": int, "instead": str}, orient="row"))
