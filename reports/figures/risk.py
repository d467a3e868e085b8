"""Risk of ruin, and possible futures."""

from collections.abc import Mapping, Sequence
from typing import Any

from reports.figures.theme import BLUE, GREY, ORANGE, RED, Figure, figure, line, rule


def curve(risks: Mapping[str, Sequence[float]], bankroll: float, unit: str) -> Figure:
    traces = [
        line(risks["bankroll"], risks["uncertain"], "Allowing for uncertainty", ORANGE, 2.4),
        line(risks["bankroll"], risks["plain"], "If results so far are true", BLUE, 2.4, "dash"),
    ]
    mark = rule("x", bankroll, GREY, label=f" {bankroll:,.0f} {unit}")
    return figure(
        traces,
        f"Bankroll ({unit})",
        "Risk of ruin (%)",
        yaxis_range=[0, 104],
        xaxis_hoverformat=",.0f",
        shapes=[mark],
    )


def fan(steps: Any, percentiles: Any, examples: Any, bankroll: float, unit: str, played: str) -> Figure:
    """`percentiles` are the 5th, 25th, 50th, 75th and 95th of what is won."""
    traces = []
    for low, high, name, alpha in ((0, 4, "90% of futures", 0.15), (1, 3, "50%", 0.25)):
        band = {"fill": "tonexty", "fillcolor": f"rgba(43,134,200,{alpha})"}
        traces.append(line(steps, bankroll + percentiles[low], f"{name}, from", BLUE, 0, showlegend=False))
        traces.append(line(steps, bankroll + percentiles[high], name, BLUE, 0, **band))
    traces += [
        line(steps, bankroll + path, "", GREY, 0.7, showlegend=False, hoverinfo="skip") for path in examples
    ]
    traces.append(line(steps, bankroll + percentiles[2], "Median", BLUE, 2.4))
    broke = rule("y", 0, RED, "solid", "broke")
    return figure(
        traces, f"{played} from now", f"Bankroll ({unit})", xaxis_hoverformat=",.0f", shapes=[broke]
    )
