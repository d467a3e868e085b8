"""How sure a sample lets one be. Rates here run from 0 to 1."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

Z95 = 1.959964
FEWEST_HANDS, FEWEST_TOURNAMENTS = 50, 10  # for any interval
# For any verdict. Below these, even the spread of results is unreliable: it comes from rare big pots and deep runs.
VERDICT_HANDS, VERDICT_TOURNAMENTS = 2_000, 100
# A pool's rate counts as a sample in which the rarer outcome came up this often.
_PRIOR_EVENTS = 5


class Interval(NamedTuple):
    """A result per 100 hands or per 100 buy-ins, and where the true one lies, at 95%."""

    rate: float
    low: float
    high: float

    @classmethod
    def around(cls, rate: float, margin: float) -> "Interval":
        return cls(rate, rate - margin, rate + margin)


def phi(x: float) -> float:
    """The standard normal distribution function."""
    return 0.5 * math.erfc(-x / math.sqrt(2))


def log_phi(x: float) -> float:
    if x > -30:
        return math.log(phi(x))
    # Further out, phi would underflow.
    return -x * x / 2 - math.log(-x * math.sqrt(2 * math.pi)) + math.log1p(-1 / (x * x))


def wilson(rate: float, chances: int) -> tuple[float, float]:
    """The 95% interval of a rate. Unlike the plain one, it is honest at 0 of 3.

    >>> [round(end, 3) for end in wilson(0.6, 10)]
    [0.313, 0.832]
    """
    centre = rate + Z95**2 / (2 * chances)
    half = Z95 * math.sqrt(rate * (1 - rate) / chances + Z95**2 / (4 * chances**2))
    scale = 1 + Z95**2 / chances
    return max(0, (centre - half) / scale), min(1, (centre + half) / scale)


def pulled_toward(pool: float, rate: float, chances: int) -> float:
    """An estimate of the true rate. Players differ less in rare actions, so those are pulled harder.

    >>> round(pulled_toward(0.25, 0.6, 10), 3)
    0.367
    """
    weight = _PRIOR_EVENTS / max(0.02, min(pool, 1 - pool))
    return (pool * weight + rate * chances) / (weight + chances)


def at_least(taken: int, chances: int, rate: float) -> float:
    """The chance of this many or more, exactly."""
    if taken <= 0 or rate >= 1 or rate <= 0:
        return float(taken <= 0 or rate >= 1)
    if taken <= chances * rate:
        return max(0.0, 1 - at_least(chances - taken + 1, chances, 1 - rate))
    log_ways = math.lgamma(chances + 1) - math.lgamma(taken + 1) - math.lgamma(chances - taken + 1)
    term = total = math.exp(log_ways + taken * math.log(rate) + (chances - taken) * math.log1p(-rate))
    for count in range(taken, chances):
        term *= (chances - count) / (count + 1) * rate / (1 - rate)
        total += term
        if term <= total * 1e-12:
            break
    return min(1, total)


def holm(p_values: Sequence[float], level: float = 0.05) -> list[bool]:
    """Which tests pass, such that the chance of even one false pass among them all is at most `level`."""
    passed = [False] * len(p_values)
    for done, at in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        if p_values[at] > level / (len(p_values) - done):
            break
        passed[at] = True
    return passed


def margin(std_dev: float, hands: int) -> float:
    """Half the 95% interval of a win rate in bb/100."""
    return Z95 * std_dev / math.sqrt(hands / 100)


def margin_per_100(std_dev: float | None, hands: int) -> float | None:
    """The same, for showing. A few hands may hold no big pot, and would give far too narrow a one."""
    return None if std_dev is None or hands < FEWEST_HANDS else margin(std_dev, hands)


def roi_interval(roi: float, games: int, big_prize: float) -> Interval:
    """In percent. The games count as tries at one prize of `big_prize` buy-ins, which swing as much as they do.

    So the interval reaches far up for a player who has had no deep run yet.

    >>> [round(end) for end in roi_interval(-50, 100, big_prize=50)]
    [-50, -91, 172]
    """
    low, high = wilson(min(1, (1 + roi / 100) / big_prize), games)
    return Interval(roi, 100 * (low * big_prize - 1), 100 * (high * big_prize - 1))


def chance_of_profit(roi: float, games: int, big_prize: float) -> float:
    """That the true ROI is above zero, by the test behind `roi_interval`."""
    return phi(roi / 100 * math.sqrt(games / max(big_prize - 1, 1e-9)))


def tournament_verdict(roi: Interval, games: int) -> Literal["winning", "losing", "unknown"]:
    if games < VERDICT_TOURNAMENTS or roi.low <= 0 <= roi.high:
        return "unknown"
    return "winning" if roi.low > 0 else "losing"
