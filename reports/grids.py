"""Cells for the 13×13 charts and the calendar, which are drawn as HTML so that they fit a phone."""

import calendar as months
from collections.abc import Sequence
from typing import Any, NamedTuple

import polars as pl

from reports import wording

THIN = 10  # holdings, below which a cell is dimmed
_POSITIONS = ("All", "UTG", "UTG+1", "UTG+2", "UTG+3", "LJ", "HJ", "CO", "BTN", "SB", "BB")
_MOST_MONTHS = 6


class Cell(NamedTuple):
    label: str
    value: str = ""
    shade: float = 0  # from -1 to 1
    tip: str = ""
    thin: bool = False
    key: str = ""  # what a link to its hands filters by


def starting_hands(
    frame: pl.DataFrame, layout: Sequence[Sequence[str]]
) -> dict[str, tuple[list[Cell], list[Cell]]]:
    """By position: how often each hand was played, and what it won."""
    rows = {(row["position"], row["starting_hand"]): row for row in frame.to_dicts()}
    hands = [hand for line in layout for hand in line]
    return {
        position: (
            [_played(hand, rows.get((position, hand))) for hand in hands],
            [_won(hand, rows.get((position, hand))) for hand in hands],
        )
        for position in _POSITIONS
        if position in frame["position"]
    }


def _played(hand: str, row: dict[str, Any] | None) -> Cell:
    if not row or row["vpip"] is None:
        return Cell(hand, thin=True)
    tip = f"{hand}: played {row['vpip']:.0f}% of the time, dealt {row['hands']:,}"
    return Cell(hand, f"{row['vpip']:.0f}", row["vpip"] / 100, tip, row["hands"] < THIN, hand)


def _won(hand: str, row: dict[str, Any] | None) -> Cell:
    if not row:
        return Cell(hand, thin=True)
    ev, dealt = row["ev"], row["hands"]
    margin = f" ± {1.96 * row['std_dev'] / dealt**0.5:.2f}" if row["std_dev"] else ""
    value = wording.number(ev, 0 if abs(ev) >= 9.95 else 1, signed=True)
    return Cell(
        hand,
        value,
        ev / (abs(ev) + 2),
        f"{hand}: {ev:+.2f}{margin} bb a hand, dealt {dealt:,}",
        dealt < THIN,
        hand,
    )


def calendar(days: pl.DataFrame, currency: str | None) -> dict[str, list[Cell]]:
    """The last months played, each from a Monday. Without a currency, amounts are in bb."""
    won = {
        row["day"]: (float(row["net"] if currency else row["net_bb"]), row["hands"])
        for row in days.to_dicts()
    }
    shown = sorted({(day.year, day.month) for day in won})[-_MOST_MONTHS:]
    largest = max(abs(net) for day, (net, _) in won.items() if (day.year, day.month) in shown) or 1
    found = {}
    for year, month in shown:
        cells = []
        for day in months.Calendar().itermonthdates(year, month):
            if day.month != month or day not in won:
                cells.append(Cell(str(day.day) if day.month == month else "", thin=True))
                continue
            net, hands = won[day]
            exact = wording.money(net, currency, signed=True) if currency else f"{net:+,.0f} bb"
            short = (
                f"{net / 1000:+.0f}k"
                if abs(net) >= 10_000
                else wording.number(net, 1 if abs(net) < 10 else 0, signed=True)
            )
            shade = (abs(net) / largest) ** 0.5 * (1 if net >= 0 else -1)
            cells.append(
                Cell(
                    str(day.day),
                    short,
                    shade,
                    f"{day}: {exact} in {wording.count(hands, 'hand')}",
                    False,
                    str(day),
                )
            )
        found[f"{months.month_name[month]} {year}"] = cells
    return found
