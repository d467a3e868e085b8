"""Predictions against results, and a habit over time."""

from collections.abc import Mapping, Sequence
from typing import Any

from reports.figures.theme import BLUE, GREEN, GREY, RED, Figure, Trace, figure, line, whiskers

Rows = Sequence[Mapping[str, Any]]
_TICKS = {"week": "%-d %b", "month": "%b %Y"}


def calibration(rows: Rows) -> Figure:
    predicted, realised, margins = ([row[key] for row in rows] for key in ("predicted", "realised", "margin"))
    perfect = line(predicted, predicted, "Perfect", GREY, 1.2, "dot")
    points = line(predicted, realised, "A fifth of your decisions", BLUE, mode="markers", marker_size=9)
    traces = [perfect, points | whiskers(margins)]
    return figure(traces, "Predicted (pots)", "Really made (pots)", hovermode="closest")


def _by_period(rows: Rows, key: str, name: str, colour: str, dash: str = "solid") -> Trace:
    periods = [row["period"] for row in rows]
    return line(periods, [row[key] for row in rows], name, colour, 2, dash, mode="lines+markers")


def _over_time(traces: list[Trace], period: str, unit: str) -> Figure:
    starts = traces[0]["x"]
    ticks = {
        "xaxis_tickvals": starts[:: 1 + len(starts) // 7],
        "xaxis_tickformat": _TICKS[period],
        "xaxis_tickangle": 0,
    }
    return figure(traces, period.capitalize(), unit, xaxis_type="date", yaxis_rangemode="tozero", **ticks)


def habit_rate(rows: Rows, period: str) -> Figure:
    above = [row["high"] - row["rate"] for row in rows]
    below = [row["rate"] - row["low"] for row in rows]
    own = _by_period(rows, "rate", "You", RED) | whiskers(above, below)
    strong = _by_period(rows, "strong", "Strong play, with your cards", GREEN, "dot")
    return _over_time([own, strong], period, "% of chances")


def habit_cost(rows: Rows, period: str) -> Figure:
    cost = _by_period(rows, "cost", "Cost", RED) | whiskers([row["cost_margin"] for row in rows])
    return _over_time([cost], period, "bb/100")
