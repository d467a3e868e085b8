"""Is the bankroll enough, and can one move up? A verdict must hold at every rate that the sample allows."""

import math
from collections.abc import Callable
from typing import Literal

from tracker.risk import ruin, uncertainty
from tracker.risk.uncertainty import Interval

BUY_IN_BB = 100  # in a cash game
_LADDER = [step * 10**power for power in range(-2, 9) for step in (1, 2, 5)]

Verdict = Literal["enough", "too small", "losing", "unknown"]


def _verdict(rate: Interval, risk_at: Callable[[float], float], accepted: float) -> Verdict:
    """Only what holds at every rate that the sample allows."""
    if rate.high < 0:
        return "losing"
    if risk_at(rate.high) > accepted:
        return "too small"
    return "enough" if risk_at(rate.low) <= accepted else "unknown"


def cash_verdict(win_rate: float, std_dev: float, hands: int, bankroll: float, accepted: float) -> Verdict:
    """In bb/100 and bb. The accepted risk runs from 0 to 1."""
    if hands < uncertainty.VERDICT_HANDS:
        return "unknown"
    rate = Interval.around(win_rate, uncertainty.margin(std_dev, hands))
    return _verdict(rate, lambda true: ruin.risk(true, std_dev, bankroll), accepted)


def tournament_verdict(
    rate: Interval, games: int, risk_at: Callable[[float], float], accepted: float
) -> Verdict:
    return "unknown" if games < uncertainty.VERDICT_TOURNAMENTS else _verdict(rate, risk_at, accepted)


def move_up_at(
    win_rate: float, std_dev: float, hands: int, low: float, high: float, accepted: float
) -> float:
    """The money from which the higher big blind is safe, for one who moves back down below it.

    It goes by the worst win rate that the sample allows, so it is infinite for all but a proven winner.
    """
    if hands < uncertainty.VERDICT_HANDS:
        return math.inf
    return ruin.move_down_level(win_rate - uncertainty.margin(std_dev, hands), std_dev, low, high, accepted)


def stakes_above(big_blind: float, many: int = 2) -> list[float]:
    """
    >>> stakes_above(0.02), stakes_above(0.1)
    ([0.05, 0.1], [0.25, 0.5])
    """
    above = [round(float(each), 2) for each in _LADDER if each > big_blind * 1.3]
    return [0.25 if each == 0.2 else each for each in above[:many]]
