"""The pool's rates, and a player's beside them: with intervals, and with estimates pulled toward the pool."""

from collections.abc import Mapping
from typing import Any

import polars as pl

from tracker.risk import uncertainty
from tracker.selection.population import Population

Pools = dict[tuple[str, str], dict[str, Any]]  # counts by scope and the number dealt in
POOL_SAMPLE = 200  # chances, below which a pool's rate is no guide


def of(population: Population) -> Pools:
    """Everyone but the hero, in the same games and dates. No scope borrows from another."""
    return counted(population.pool())


def counted(population: Population) -> Pools:
    unknown = {f"{name}_chances": 0 for name, stat in population.snapshot.stats.items() if stat.is_biased}
    rows = population.remembered("pool").with_columns(**unknown).to_dicts()
    return {(row["scope"], row["table_class"]): row for row in rows}


def rate(pool: Mapping[str, Any] | None, stat: str) -> float | None:
    if not pool or pool[f"{stat}_chances"] < POOL_SAMPLE:
        return None
    return float(pool[stat] / pool[f"{stat}_chances"])


def detail(row: Mapping[str, Any], stat: str, pools: Pools | None = None) -> dict[str, Any]:
    """One stat of one row: its count, interval, and (given the pools) estimate, in percent."""
    own, chances = row[stat], row[f"{stat}_chances"]
    pool = rate(pools.get((row["scope"], row["table_class"])), stat) if pools else None
    low, high = uncertainty.wilson(own / 100, chances) if chances else (None, None)
    estimate = uncertainty.pulled_toward(pool, own / 100, chances) if pool is not None and chances else None
    shares = {"low": low, "high": high, "pool": pool, "estimate": estimate}
    taken = round(own * chances / 100) if chances else 0
    return {"taken": taken} | {key: None if value is None else 100 * value for key, value in shares.items()}


def with_details(frame: pl.DataFrame, pools: Pools | None) -> pl.DataFrame:
    """Adds `_taken`, `_low`, `_high`, `_pool` and `_estimate` for every stat."""
    rows, added = frame.to_dicts(), []
    for stat in (name.removesuffix("_chances") for name in frame.columns if name.endswith("_chances")):
        details = [detail(row, stat, pools) for row in rows]
        for key in ("taken", "low", "high", "pool", "estimate"):
            kind = pl.Int64 if key == "taken" else pl.Float64
            added.append(pl.Series(f"{stat}_{key}", [each[key] for each in details], kind))
    return frame.with_columns(added)
