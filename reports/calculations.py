"""The calculators' results, labelled."""

import math
from collections.abc import Mapping
from typing import Any

_LABELS = {
    "equity_needed": ("Equity needed", "{:.1f}%"),
    "ratio": ("Pot odds", "{:.2f}:1"),
    "one_in": ("You must win", "1 in {:.1f}"),
    "bet_share": ("The bet", "{:.0f}% of the pot"),
    "mdf": ("Minimum defence", "{:.1f}%"),
    "max_fold": ("Maximum fold", "{:.1f}%"),
    "ev": ("Expected value", "{:+,.2f}"),
    "break_even": ("Break-even folds", "{:.1f}%"),
    "next_card": ("On the next card", "{:.1f}%"),
    "by_river": ("By the river", "{:.1f}%"),
    "rule_of_2": ("Rule of 2", "{:.0f}%"),
    "rule_of_4": ("Rule of 4", "{:.0f}%"),
    "m": ("M", "{:.1f}"),
    "m_zone": ("Zone", "{}"),
    "effective_m": ("Effective M", "{:.1f}"),
    "risk_of_ruin": ("Risk of ruin, if that rate is true", "{:.1f}%"),
    "risk_of_ruin_uncertain": ("With the win rate uncertain", "{:.1f}%"),
    "chance_of_winner": ("Chance of being a winner", "{:.1f}%"),
    "bankroll_needed": ("Needed for the accepted risk", "{:,.0f} bb"),
}


def describe(figures: Mapping[str, Any]) -> list[tuple[str, str]]:
    return [
        (_LABELS[key][0], "none is enough" if value == math.inf else _LABELS[key][1].format(value))
        for key, value in figures.items()
        if value is not None
    ]
