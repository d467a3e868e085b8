"""The look that every figure shares. Text and grid colours are set in the page, for light and dark."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

# Okabe and Ito's palette, which stays distinct with every common form of colour blindness.
GREEN = "#009e73"
BLUE = "#2b86c8"
RED = "#d55e00"
ORANGE = "#e69f00"
PURPLE = "#cc79a7"
SKY = "#56b4e9"
GREY = "#8a9390"
SERIES = (BLUE, ORANGE, GREEN, PURPLE, SKY, RED)

# In Plotly's own schema. Its classes would take a tenth of a report's time to check them, which a test does.
Figure = dict[str, Any]
Trace = dict[str, Any]
_BUCKETS = 500


def _with(found: dict[str, Any], **more: Any) -> dict[str, Any]:
    """Underscores lead into parts, as in `xaxis_type`."""
    for key, value in more.items():
        *path, name = key.split("_")
        part = found
        for step in path:
            part = part.setdefault(step, {})
        part[name] = part.get(name, {}) | value if isinstance(value, dict) else value
    return found


def figure(traces: Sequence[Trace], x: str, y: str, **more: Any) -> Figure:
    layout = {
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "margin": {"l": 8, "r": 12, "t": 8, "b": 8},
        "legend": {"orientation": "h", "y": 1.02, "yanchor": "bottom", "x": 0, "traceorder": "normal"},
        "hovermode": "x unified",
        "showlegend": sum(trace.get("showlegend", True) for trace in traces) > 1,
        "xaxis": {
            "title": {"text": x, "standoff": 8},
            "automargin": True,
            "showgrid": False,
            "zeroline": False,
        },
        "yaxis": {"title": {"text": y, "standoff": 8}, "automargin": True, "separatethousands": True},
    }
    return {"data": list(traces), "layout": _with(layout, **more)}


def line(x: Any, y: Any, name: str, colour: str, width: float = 2, dash: str = "solid", **more: Any) -> Trace:
    points = [None if math.isnan(value) else value for value in np.round(np.asarray(y, float), 4).tolist()]
    style = {"color": colour, "width": width, "dash": dash}
    found = {"type": "scatter", "name": name, "x": np.asarray(x).tolist(), "y": points, "line": style}
    return _with(found | {"mode": "lines", "yhoverformat": ",.2f"}, **more)


def bars(x: Sequence[Any], y: Sequence[float], **more: Any) -> Trace:
    found = {"type": "bar", "name": "", "x": list(x), "y": list(y), "yhoverformat": ",.2f"}
    return _with(found | {"marker": {"color": [GREEN if value >= 0 else RED for value in y]}}, **more)


def whiskers(above: list[float], below: list[float] | None = None) -> dict[str, Any]:
    style = {"symmetric": False, "color": GREY, "thickness": 1.2, "width": 4}
    return {"error_y": {"array": above, "arrayminus": below or above, **style}}


def rule(axis: str, at: float, colour: str, dash: str = "dot", label: str = "") -> dict[str, Any]:
    """A line across the whole plot, at this place on the `x` or `y` axis."""
    other = "y" if axis == "x" else "x"
    where = {"textposition": "end" if axis == "x" else "start", "xanchor": "left", "yanchor": "top"}
    return {
        "type": "line",
        "line": {"color": colour, "dash": dash, "width": 1.5},
        "label": {"text": label, "textangle": 0, **where},
        f"{axis}0": at,
        f"{axis}1": at,
        f"{other}ref": "paper",
        f"{other}0": 0,
        f"{other}1": 1,
    }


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
