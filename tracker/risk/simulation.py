"""Downswings that happened, the prizes to be won, and seeded simulations of what may come."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Series = NDArray[Any]
PERCENTILES = (5, 25, 50, 75, 95)
PATHS = 2_000
_STEPS = 500
LOTTERY_FIELD = 30  # the field whose top prizes stand in for the multipliers of a Spin & Go
_PAID, _FEE = 0.15, 0.1  # of a typical field, and of its price
_TOP_PLACES = 30
_MOST_UNWON = 3  # a prize that was due more often than this and never came is probably not on offer


class Downswing(NamedTuple):
    deepest: float
    longest: int  # steps from a peak until it is reached again
    current: float


class Futures(NamedTuple):
    steps: Series  # hands or tournaments played
    percentiles: Series  # [percentile, step]
    examples: Series  # [path, step]
    depth: tuple[float, float]  # of the worst downswing: the median, and the 95th percentile
    length: tuple[float, float]


class Prizes(NamedTuple):
    """What a game pays when it pays, in buy-ins."""

    sizes: Series
    weights: Series

    @property
    def mean(self) -> float:
        return float(np.average(self.sizes, weights=self.weights))

    @property
    def big(self) -> float:
        """The prize that the average buy-in won is a part of. It sets the size of the swings."""
        return float(np.average(self.sizes, weights=self.weights * self.sizes))


def prizes_on_offer(winnings: Series, costs: Series, entrants: Series) -> Prizes:
    """Those won, and the larger ones that such fields typically pay, as often as an average player wins them."""
    field = np.maximum(entrants, 2)[:, None]
    place = np.arange(1, _TOP_PLACES + 1)
    paid = np.ceil(np.maximum(_PAID * field, np.minimum(field / 3, 3)))
    # Second place gets half of first, third a third, and so on.
    first = (1 - _FEE) * costs[:, None] * field / (np.log(paid + 0.5) + np.euler_gamma)
    unwon = (place <= paid) & (first / place > winnings.max())
    due = np.broadcast_to(1 / field, unwon.shape)[unwon]
    won = winnings[winnings > 0]
    return Prizes(
        np.concatenate([won, (first / place)[unwon]]),
        np.concatenate([np.ones(len(won)), due * _MOST_UNWON / max(_MOST_UNWON, due.sum())]),
    )


def _worst(totals: Series) -> tuple[Series, Series, Series]:
    """Along the last axis, which starts at zero: the deepest fall, the longest, and the fall at the end."""
    below = np.maximum.accumulate(totals, axis=-1) - totals
    step = np.arange(totals.shape[-1])
    since_peak = step - np.maximum.accumulate(np.where(below < 1e-9, step, 0), axis=-1)
    return below.max(axis=-1), since_peak.max(axis=-1), below[..., -1]


def _running(results: Series) -> Series:
    return np.insert(np.cumsum(results, axis=-1), 0, 0, axis=-1)


def downswing(results: Series) -> Downswing:
    deepest, longest, current = _worst(_running(results))
    return Downswing(float(deepest), int(longest), float(current))


def futures(totals: Series, horizon: int, unseen_depth: float = 0) -> Futures:
    stride = horizon / (totals.shape[1] - 1)
    deepest, longest, _ = _worst(totals)
    shown = np.unique(np.linspace(0, totals.shape[1] - 1, 101).round().astype(int))
    depth, length = np.percentile(deepest + unseen_depth, (50, 95)), np.percentile(longest * stride, (50, 95))
    bands = np.percentile(totals[:, shown], PERCENTILES, axis=0)
    return Futures(
        shown * stride,
        bands,
        totals[:8, shown],
        (float(depth[0]), float(depth[1])),
        (float(length[0]), float(length[1])),
    )


def cash_futures(win_rate: float, std_dev: float, measured: int, horizon: int) -> Futures:
    """In bb. Each future first draws its own true win rate from what the sample allows."""
    random = np.random.default_rng(0)
    hundreds = horizon / 100 / _STEPS
    rates = random.normal(win_rate, std_dev / math.sqrt(measured / 100), (PATHS, 1))
    step_dev = std_dev * math.sqrt(hundreds)
    # Peaks and troughs between steps are missed by 0.5826 of a step's deviation each (Siegmund).
    return futures(
        _running(random.normal(rates * hundreds, step_dev, (PATHS, _STEPS))), horizon, 2 * 0.5826 * step_dev
    )


def tournament_totals(
    rate: float,
    error: float,
    prizes: Prizes,
    costs: Series,
    horizon: int,
    extra: float = 0,
    paths: int = PATHS,
) -> Series:
    """[path, game], in buy-ins. `rate` is the profit in 100 games, and `extra` comes on top of each game's result.

    Each future draws its own true rate, with this standard error, and cashes as often as that takes.
    """
    random = np.random.default_rng(0)
    cashes = (random.normal(rate, error, (paths, 1)) / 100 + costs.mean()) / prizes.mean
    is_paid = random.random((paths, horizon)) < cashes
    results = extra - random.choice(costs, is_paid.shape)
    results[is_paid] += random.choice(prizes.sizes, is_paid.sum(), p=prizes.weights / prizes.weights.sum())
    return _running(results)


def ruined(lowest: Series, bankroll: float) -> float:
    """The share of futures, by their lowest points, in which too little is left for the next buy-in."""
    return float((bankroll + lowest < 1).mean())
