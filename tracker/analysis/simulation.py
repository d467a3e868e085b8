"""Downswings that happened, and seeded simulations of what may come."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Series = NDArray[Any]
PERCENTILES = (5, 25, 50, 75, 95)
PATHS = 2_000
_STEPS = 500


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


def _futures(totals: Series, horizon: int, unseen_depth: float = 0) -> Futures:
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
    return _futures(
        _running(random.normal(rates * hundreds, step_dev, (PATHS, _STEPS))), horizon, 2 * 0.5826 * step_dev
    )


def lottery_futures(
    chance: float, error: float, multipliers: dict[float, float], horizon: int, extra: float = 0
) -> tuple[Futures, Series]:
    """In buy-ins, with each future's lowest point. Each draws its own chance of winning, with this standard error."""
    random = np.random.default_rng(0)
    wins = random.random((PATHS, horizon)) < random.normal(chance, error, (PATHS, 1))
    prizes = wins * random.choice(list(multipliers), wins.shape, p=list(multipliers.values()))
    totals = _running(prizes - 1 + extra)
    return _futures(totals, horizon), totals.min(axis=1)


def tournament_futures(results: Series, horizon: int, *, uncertain: bool) -> tuple[Futures, Series]:
    """In buy-ins, with each future's lowest point. If `uncertain`, each draws from its own resample."""
    random = np.random.default_rng(0)
    pools = (random.choice(results, len(results)) if uncertain else results for _ in range(PATHS))
    totals = _running(np.array([random.choice(pool, horizon) for pool in pools]))
    return _futures(totals, horizon), totals.min(axis=1)
