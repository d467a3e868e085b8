"""How the play changed."""

from collections.abc import Mapping
from itertools import cycle

import numpy as np
import polars as pl

from reports.figures.theme import SERIES, Figure, figure, line, thinned

_LEAST_CHANCES = 15
_ZONES = (
    (0.5, 1, "dead", "128,128,128"),
    (1, 6, "red", "213,60,40"),
    (6, 10, "orange", "235,130,0"),
    (10, 20, "yellow", "235,215,50"),
    (20, None, "green", "0,158,115"),
)


def trend(hands: pl.DataFrame, labels: Mapping[str, str]) -> Figure | None:
    """Each stat over a moving window of about a tenth of the hands."""
    if len(hands) < 100:
        return None
    window = max(50, int(float(f"{len(hands) / 10:.0e}")))
    ends = np.unique(np.linspace(window, len(hands), 300).astype(int))
    traces = []
    for (stat, label), colour in zip(labels.items(), cycle(SERIES)):
        sums = (
            np.append(0, flags.cum_sum().to_numpy())
            for flags in (hands[stat].fill_null(False), hands[stat].is_not_null())
        )
        taken, chances = (total[ends] - total[ends - window] for total in sums)
        rates = np.where(chances >= _LEAST_CHANCES, 100 * taken / chances.clip(min=1), np.nan)
        traces.append(line(ends, rates, label, colour))
    return figure(
        traces, "Hands played", f"% over the last {window:,} hands", yaxis_rangemode="tozero", showlegend=True
    )


def through_session(quarters: pl.DataFrame, labels: Mapping[str, str]) -> Figure | None:
    traces = []
    for (stat, label), colour in zip(labels.items(), cycle(SERIES)):
        enough = quarters.filter(pl.col(f"{stat}_chances") >= _LEAST_CHANCES)
        if len(enough) > 1:
            samples = [f"{n:,} chances" for n in enough[f"{stat}_chances"]]
            traces.append(
                line(enough["minutes"], enough[stat], label, colour, mode="lines+markers", hovertext=samples)
            )
    if not traces:
        return None
    return figure(traces, "Minutes into the session", "%", yaxis_rangemode="tozero", showlegend=True)


def m_over_time(hands: pl.DataFrame) -> Figure | None:
    if hands.is_empty():
        return None
    traces = []
    for ((number,), played), colour in zip(
        hands.group_by("tournament_id", maintain_order=True), cycle(SERIES)
    ):
        m = played["m"].to_numpy().clip(min=0.5)
        at = thinned(m)
        # Plotly reads a few HTML tags in a name.
        traces.append(line(at + 1, m[at], "#" + "".join(c for c in str(number) if c not in "<>&"), colour))
    top = max(40, 1.3 * hands["m"].to_numpy().max())
    axis = {
        "type": "log",
        "range": np.log10([0.5, top]).tolist(),
        "tickvals": [1, 6, 10, 20, 50, 100, 200, 500],
        "showgrid": False,
    }
    band = {"type": "rect", "xref": "paper", "x0": 0, "x1": 1, "line": {"width": 0}, "layer": "below"}
    name = {"xref": "paper", "x": 1, "xanchor": "left", "showarrow": False}
    return figure(
        traces,
        "Hands into the tournament",
        "M (log scale)",
        yaxis=axis,
        showlegend=True,
        margin_r=56,
        shapes=[
            band | {"y0": low, "y1": high or top, "fillcolor": f"rgba({rgb},0.13)"}
            for low, high, _, rgb in _ZONES
        ],
        annotations=[
            name | {"text": zone, "y": float(np.log10(low * (high or top)) / 2)}
            for low, high, zone, _ in _ZONES
        ],
    )
