"""Tournament results beside their expected values, and one tournament's stack."""

from typing import Any

import numpy as np
import polars as pl

from reports.figures.theme import GREEN, GREY, ORANGE, Figure, figure, line, running, thinned

_ZONES = {"green": "#009e73", "yellow": "#dcc622", "orange": "#eb8200", "red": "#d53c28", "dead": GREY}
_FEWEST = 10  # games, for an interval


def _beside(real: pl.Series, expected: pl.Series | None, names: tuple[str, str]) -> list[Any]:
    total = running(real.cast(pl.Float64).to_numpy())
    if expected is None:
        at = thinned(total)
        return [line(at, total[at], names[0], GREEN, 2.4)]
    each = expected.cast(pl.Float64).to_numpy()
    at = thinned(total, fair := running(each))
    traces = [line(at, fair[at], names[1], ORANGE, 2, "dot"), line(at, total[at], names[0], GREEN, 2.4)]
    if len(each) < _FEWEST:
        return traces
    margin = 1.96 * each.std(ddof=1) * np.sqrt(at)
    band = {"fill": "tonexty", "fillcolor": "rgba(230,159,0,0.13)", "hoverinfo": "skip"}
    return [
        line(at, fair[at] - margin, "", ORANGE, 0, showlegend=False, hoverinfo="skip"),
        line(at, fair[at] + margin, "95% interval", ORANGE, 0, legendrank=2000, **band),
        *traces,
    ]


def profit(played: pl.DataFrame, currency: str) -> Figure:
    """A game whose EV is unknown counts as it went."""
    real = played["profit"].cast(pl.Float64)
    expected = (played["ev_winnings"] - played["cost"].cast(pl.Float64)).fill_null(real)
    known = played["ev_winnings"].count()
    name = "EV profit" if known == len(played) else f"EV profit, where known ({known:,})"
    traces = _beside(real, expected if known else None, ("Profit", name))
    return figure(traces, "Tournaments played", f"Profit ({currency})")


def chips(played: pl.DataFrame) -> Figure:
    traces = _beside(played["chips_won"], played["chip_ev"], ("Chips won", "Chip EV"))
    return figure(traces, "Tournaments with every hand", "Chips")


def stack(hands: pl.DataFrame) -> Figure:
    traces = [line(hands["number"], hands["stack_bb"], "", GREY, 1.5, showlegend=False, hoverinfo="skip")]
    for zone, colour in _ZONES.items():
        if len(there := hands.filter(m_zone=zone)):
            marker = {
                "color": colour,
                "size": [13 if all_in else 7 for all_in in there["was_all_in"]],
                "symbol": ["diamond" if all_in else "circle" for all_in in there["was_all_in"]],
                "opacity": 1,
                "line": {"width": 0},
            }
            tips = [f"M {m:.1f}" for m in there["m"]]
            points = line(there["number"], there["stack_bb"], f"{zone.capitalize()} zone", colour)
            traces.append(points | {"mode": "markers", "marker": marker, "hovertext": tips})
    titles = "Hand (a diamond is an all-in)", "Stack as the hand began (bb)"
    return figure(traces, *titles, yaxis_rangemode="tozero", showlegend=True)
