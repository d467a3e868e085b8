"""Predictions against results, and a habit over time."""

from collections.abc import Mapping, Sequence
from typing import Any

from reports.figures.theme import BLUE, GREEN, GREY, RED, Figure, figure, line

Rows = Sequence[Mapping[str, Any]]


def _whiskers(above: list[float], below: list[float] | None = None) -> dict[str, Any]:
    return {
        "array": above,
        "arrayminus": below or above,
        "symmetric": False,
        "color": GREY,
        "thickness": 1.2,
        "width": 4,
    }


def calibration(rows: Rows) -> Figure:
    said = [row["predicted"] for row in rows]
    points = line(
        said,
        [row["realised"] for row in rows],
        "A fifth of your decisions",
        BLUE,
        mode="markers",
        marker_size=9,
    )
    traces = [
        line(said, said, "Perfect", GREY, 1.2, "dot"),
        points | {"error_y": _whiskers([row["margin"] for row in rows])},
    ]
    return figure(traces, "Predicted (pots)", "Really made (pots)", hovermode="closest")


def habit_rate(rows: Rows, period: str) -> Figure | None:
    when, rates = [row["period"] for row in rows], [row["rate"] for row in rows]
    whiskers = _whiskers(
        [row["high"] - row["rate"] for row in rows], [row["rate"] - row["low"] for row in rows]
    )
    traces = [
        line(when, rates, "You", RED, mode="lines+markers") | {"error_y": whiskers},
        line(
            when,
            [row["strong"] for row in rows],
            "Strong play, with your cards",
            GREEN,
            2,
            "dot",
            mode="lines+markers",
        ),
    ]
    return (
        figure(traces, period.capitalize(), "% of chances", xaxis_type="category", yaxis_rangemode="tozero")
        if rows
        else None
    )


def habit_cost(rows: Rows, period: str) -> Figure | None:
    trace = line(
        [row["period"] for row in rows], [row["cost"] for row in rows], "Cost", RED, mode="lines+markers"
    )
    trace |= {"error_y": _whiskers([row["cost_margin"] for row in rows])}
    return (
        figure([trace], period.capitalize(), "bb/100", xaxis_type="category", yaxis_rangemode="tozero")
        if rows
        else None
    )
