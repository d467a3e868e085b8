"""The look that every figure shares. Text and grid colours are set in the page, for light and dark."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import NDArray

# Okabe and Ito's palette, which stays distinct with every common form of colour blindness.
GREEN, BLUE, RED, ORANGE, PURPLE, SKY, GREY = (
    "#009e73",
    "#2b86c8",
    "#d55e00",
    "#e69f00",
    "#cc79a7",
    "#56b4e9",
    "#8a9390",
)
SERIES = (BLUE, ORANGE, GREEN, PURPLE, SKY, RED)

Figure = Any  # Plotly has no types
_BUCKETS = 500


def figure(traces: Sequence[Any], x: str, y: str, **layout: Any) -> Figure:
    return go.Figure(
        traces,
        {
            "template": {},
            "paper_bgcolor": "rgba(0,0,0,0)",
            "plot_bgcolor": "rgba(0,0,0,0)",
            "margin": {"l": 8, "r": 12, "t": 8, "b": 8},
            "legend": {"orientation": "h", "y": 1.02, "yanchor": "bottom", "x": 0, "traceorder": "normal"},
            "hovermode": "x unified",
            "showlegend": sum(trace.showlegend is not False for trace in traces) > 1,
            "xaxis": {
                "title": {"text": x, "standoff": 8},
                "automargin": True,
                "showgrid": False,
                "zeroline": False,
            },
            "yaxis": {"title": {"text": y, "standoff": 8}, "automargin": True, "separatethousands": True},
        },
    ).update_layout(**layout)


def line(x: Any, y: Any, name: str, colour: str, width: float = 2, dash: str = "solid", **more: Any) -> Any:
    points = np.round(np.asarray(y, float), 4).tolist()
    style = {"color": colour, "width": width, "dash": dash}
    return go.Scatter(
        x=np.asarray(x).tolist(),
        y=points,
        name=name,
        line=style,
        **{"mode": "lines", "yhoverformat": ",.2f", **more},
    )


def bars(x: Sequence[Any], y: Sequence[float], **more: Any) -> Any:
    colours = [GREEN if value >= 0 else RED for value in y]
    return go.Bar(x=list(x), y=list(y), name="", **{"marker_color": colours, "yhoverformat": ",.2f", **more})


def thinned(*series: NDArray[Any]) -> NDArray[Any]:
    """The places to draw: the ends, and each series' highest and lowest point in every stretch."""
    length = len(series[0])
    if length <= 4 * _BUCKETS:
        return np.arange(length)
    size = -(-length // _BUCKETS)
    kept = [np.array([0, length - 1])]
    for values in series:
        stretches = np.pad(values, (0, -length % size), "edge").reshape(-1, size)
        offsets = size * np.arange(len(stretches))
        kept += [offsets + stretches.argmax(axis=1), offsets + stretches.argmin(axis=1)]
    return np.unique(np.concatenate(kept).clip(max=length - 1))


def running(values: Any) -> NDArray[Any]:
    """Totals so far, from zero."""
    return np.append(0, np.cumsum(values))
