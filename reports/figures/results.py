"""What was won and lost."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import polars as pl

from reports.figures.theme import (
    BLUE,
    GREEN,
    GREY,
    ORANGE,
    RED,
    Figure,
    bars,
    figure,
    line,
    rule,
    running,
    thinned,
    whiskers,
)

_MOST_BARS = 150
_FIFTHS = ("Top 20%", "20-40%", "40-60%", "60-80%", "Last 20%")


def winnings(hands: pl.DataFrame, unit: str) -> Figure:
    suffix = "_bb" if unit == "bb" else ""
    net, showdown = hands[f"net{suffix}"].to_numpy(), hands["showdown"].to_numpy()
    lines = (
        ("Showdown", running(net * showdown), BLUE, 1.3, "solid"),
        ("Non-showdown", running(net * ~showdown), RED, 1.3, "solid"),
        ("All-in EV", running(hands[f"adjusted_net{suffix}"].to_numpy()), ORANGE, 1.6, "dot"),
        ("Net", running(net), GREEN, 2.6, "solid"),
    )
    at = thinned(*(values for _, values, *_ in lines))
    traces = [
        line(at, values[at], name, colour, width, dash, legendrank=rank)
        for rank, (name, values, colour, width, dash) in zip((3, 4, 2, 1), lines, strict=True)
    ]
    return figure(traces, "Hands played", f"Won ({unit})")


def sessions(rows: pl.DataFrame, unit: str) -> Figure:
    latest = rows.head(_MOST_BARS).reverse()
    won = latest["net_bb" if unit == "bb" else "net"].cast(pl.Float64).to_list()
    trace = bars(
        latest["session_id"].cast(pl.String).to_list(),
        won,
        hovertext=[f"{n:,} hands" for n in latest["hands"]],
    )
    title = "Session" if len(rows) <= _MOST_BARS else f"Session (the last {_MOST_BARS})"
    return figure([trace], title, f"Won ({unit})", xaxis_type="category", xaxis_nticks=8, xaxis_tickangle=0)


def by_position(rows: Sequence[Mapping[str, Any]]) -> Figure:
    trace = bars([row["position"] for row in rows], [row["bb_per_100"] for row in rows])
    trace |= whiskers([row["margin"] or 0 for row in rows])
    return figure([trace], "Position", "bb/100, with 95% interval")


def luck(all_ins: pl.DataFrame) -> Figure:
    total = running(all_ins["luck_bb"].to_numpy())
    at = thinned(total)
    trace = line(at, total[at], "Above expectation", ORANGE, fill="tozeroy", fillcolor="rgba(230,159,0,0.15)")
    return figure([trace], "All-ins before the river", "Won above expectation (bb)")


def finishes(played: pl.DataFrame) -> Figure | None:
    placed = played.filter(pl.col("place") <= pl.col("entrants"))
    if len(placed) < 2:
        return None
    # A place covers a slice of the field, which in a small one lies across several fifths.
    place, entrants = placed["place"].to_numpy()[:, None], placed["entrants"].to_numpy()[:, None]
    edges = np.linspace(0, 1, 6)
    overlap = np.minimum(place / entrants, edges[1:]) - np.maximum((place - 1) / entrants, edges[:-1])
    shares = 100 * (overlap.clip(min=0) * entrants).mean(axis=0)
    return figure(
        [bars(_FIFTHS, shares.tolist(), marker_color=BLUE)],
        f"Finish in the field ({len(placed):,} known)",
        "Share of finishes (%)",
        shapes=[rule("y", 20, GREY)],
    )
