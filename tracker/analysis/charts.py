"""What was done with each starting hand in a spot, and where that departs from a chart of the user's."""

import re

import polars as pl

from tracker.analysis import spots
from tracker.analysis.scopes import InScope
from tracker.errors import UsageError
from tracker.odds import ranges

_PART = re.compile(r"(?i)\b(raise|call|limp|[345]-?bet|open|fold)s?\s*[:=]")
# What the chart may say of a hand, and the actions that agree with it.
AGREES = {
    "raise": ("raise",),
    "call": ("call", "check"),
    "play": ("call", "raise", "check"),
    "fold": ("fold", "check"),
}


def read_chart(text: str) -> dict[str, set[str]]:
    """By starting hand, what the chart allows. A bare range is the hands to play, and the rest are folded.

    >>> chart = read_chart("raise: QQ+; call: JJ-TT, QQ")
    >>> [sorted(chart[hand]) for hand in ("AA", "QQ", "TT", "72o")]
    [['raise'], ['call', 'raise'], ['call'], ['fold']]
    """
    first, *rest = _PART.split(text)
    chart: dict[str, set[str]] = {}
    for word, part in (("play", first), *zip(rest[::2], rest[1::2], strict=True)):
        action = {"play": "play", "call": "call", "limp": "call", "fold": "fold"}.get(word.lower(), "raise")
        if terms := re.sub(r"[;\s,]+", ",", part).strip(","):
            for holding in ranges.parse(terms):
                chart.setdefault(ranges.starting_hand(holding), set()).add(action)
    if not chart:
        raise UsageError("The chart names no hands. Try 'raise: 99+,AQs+; call: 22-88'.")
    return {hand: chart.get(hand, {"fold"}) for row in ranges.GRID for hand in row}


def allowed(chart: dict[str, set[str]], hand: str) -> set[str]:
    return {action for said in chart[hand] for action in AGREES[said]}


def by_starting_hand(scope: InScope, chart_text: str | None) -> pl.DataFrame:
    """Before the flop unless a street is named. With a chart, `departures` counts the decisions against it."""
    selection = scope.selection.narrowed(street=scope.selection.filter.street or "preflop")
    frame = spots.in_scope(scope._replace(selection=selection), "starting_hand").drop_nulls("starting_hand")
    if not chart_text:
        return frame
    chart, rows = read_chart(chart_text), frame.to_dicts()
    against = [
        [
            a
            for a in ("fold", "check", "call", "raise")
            if row[a] and a not in allowed(chart, row["starting_hand"])
        ]
        for row in rows
    ]
    return frame.with_columns(
        chart=pl.Series([" or ".join(sorted(chart[row["starting_hand"]])) for row in rows], dtype=pl.String),
        departures=pl.Series(
            [
                round(row["decisions"] * sum(row[a] for a in wrong) / 100)
                for row, wrong in zip(rows, against, strict=True)
            ],
            dtype=pl.Int64,
        ),
        instead=pl.Series([",".join(wrong) for wrong in against], dtype=pl.String),
    )
