"""The balance over time."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Any

from reports.figures.theme import BLUE, GREEN, Figure, figure, line


def balance(days: Sequence[Mapping[str, Any]], currency: str) -> Figure | None:
    """`days` hold what each day added. Undated money is there from the start."""
    days = sorted(days, key=lambda row: row["day"] != "undated")
    dated = [at for at, row in enumerate(days) if row["day"] != "undated"]
    if len(dated) < 2:
        return None
    totals = {key: list(accumulate(float(row[key]) for row in days)) for key in ("balance", "profit")}
    names = {"balance": ("Balance", GREEN), "profit": ("Profit, without deposits and withdrawals", BLUE)}
    if totals["balance"] == totals["profit"]:
        del totals["profit"]
    when = [days[at]["day"] for at in dated]
    traces = [
        line(when, [total[at] for at in dated], *names[key], 2.2, line_shape="hv")
        for key, total in totals.items()
    ]
    return figure(traces, "Day", f"Balance ({currency})")
