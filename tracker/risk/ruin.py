"""Risk of ruin. The win rate and standard deviation are in bb/100, bankrolls in bb, risks from 0 to 1."""

import math

from tracker.odds.calculators import Figures, require
from tracker.risk.uncertainty import Z95, log_phi, phi


def risk(win_rate: float, std_dev: float, bankroll: float) -> float:
    """
    >>> round(100 * risk(3, 90, 3000), 1)
    10.8
    """
    return math.exp(-2 * win_rate * bankroll / std_dev**2) if win_rate > 0 else 1.0


def bankroll_for(win_rate: float, std_dev: float, accepted: float) -> float:
    return -(std_dev**2) * math.log(accepted) / (2 * win_rate) if win_rate > 0 else math.inf


def _error(std_dev: float, hands: int) -> float:
    return std_dev / math.sqrt(hands / 100)


def chance_of_winner(win_rate: float, std_dev: float, hands: int) -> float:
    return phi(win_rate / _error(std_dev, hands))


def uncertain_risk(win_rate: float, std_dev: float, bankroll: float, hands: int) -> float:
    """The risk averaged over every win rate that the sample allows."""
    error, a = _error(std_dev, hands), 2 * bankroll / std_dev**2
    z, x = win_rate / error, win_rate / error - a * error
    # The exponent is (x² − z²) / 2. Far out, its x² cancels against the tail's, so it is left out of both.
    log_ruin = (
        (x * x - z * z) / 2 + log_phi(x) if x > -1e4 else -z * z / 2 - math.log(-x * math.sqrt(2 * math.pi))
    )
    return min(1.0, phi(-z) + math.exp(min(0, log_ruin)))


def uncertain_bankroll_for(win_rate: float, std_dev: float, accepted: float, hands: int) -> float:
    """Infinite when the chance of not being a winner is itself above the accepted risk."""
    low, high = 0.0, 1e12
    if uncertain_risk(win_rate, std_dev, high, hands) >= accepted:
        return math.inf
    while high - low > 0.01:
        middle = (low + high) / 2
        if uncertain_risk(win_rate, std_dev, middle, hands) > accepted:
            low = middle
        else:
            high = middle
    return high


def risk_within(win_rate: float, std_dev: float, bankroll: float, hands: int) -> float:
    drift, spread = win_rate * hands / 100, std_dev * math.sqrt(hands / 100)
    log_return = -2 * win_rate * bankroll / std_dev**2 + log_phi((drift - bankroll) / spread)
    return min(1.0, phi((-bankroll - drift) / spread) + math.exp(min(0, log_return)))


def hands_to_know(win_rate: float, std_dev: float) -> float:
    """After how many hands the 95% interval leaves out zero, if this win rate is the true one."""
    return 100 * (Z95 * std_dev / win_rate) ** 2 if abs(win_rate) > 1e-9 else math.inf


def calculate(
    win_rate: float, std_dev: float, bankroll: float, hands: int | None = None, accepted: float = 5
) -> Figures:
    """The calculator. `accepted` and the results are percentages."""
    require("win rate", win_rate, -1e6, 1e6)
    require("standard deviation", std_dev, 0.001, 1e6)
    require("bankroll", bankroll, above=True)
    require("accepted risk", accepted, 0.001, 99)
    if hands is not None:
        require("number of hands", hands, 1)
    return {
        "risk_of_ruin": 100 * risk(win_rate, std_dev, bankroll),
        "risk_of_ruin_uncertain": 100 * uncertain_risk(win_rate, std_dev, bankroll, hands) if hands else None,
        "chance_of_winner": 100 * chance_of_winner(win_rate, std_dev, hands) if hands else None,
        "bankroll_needed": bankroll_for(win_rate, std_dev, accepted / 100),
    }


def _decay(win_rate: float, std_dev: float, big_blind: float) -> float:
    """How fast the risk falls with each further unit of money, at one stake."""
    return 2 * win_rate / (std_dev**2 * big_blind)


def move_down_level(win_rate: float, std_dev: float, low: float, high: float, accepted: float) -> float:
    """The bankroll, in money, at which playing the higher big blind, and the lower whenever one has less than
    this, carries just the accepted risk."""
    if win_rate <= 0:
        return math.inf
    slow, fast = (_decay(win_rate, std_dev, blind) for blind in (high, low))
    return -math.log(accepted * slow / (accepted * slow + (1 - accepted) * fast)) / fast


def risk_moving_down(
    win_rate: float, std_dev: float, low: float, high: float, level: float, money: float
) -> float:
    """The risk under that rule. The stake changes the steps' size, so the plain formula holds on each side."""
    if win_rate <= 0:
        return 1.0
    slow, fast = (_decay(win_rate, std_dev, blind) for blind in (high, low))
    at_level = math.exp(-fast * level)

    def beyond(x: float) -> float:
        below = max(0.0, math.exp(-fast * x) - at_level) / fast
        return below + at_level * math.exp(-slow * max(0.0, x - level)) / slow

    return beyond(money) / beyond(0)
