"""Player stats, grouped, with intervals and with estimates pulled toward the pool."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

import polars as pl

from tracker import definitions
from tracker.analysis import uncertainty
from tracker.errors import one_of
from tracker.queries.options import Trait
from tracker.queries.selection import Selection
from tracker.queries.whole_play import whole_play

Pools = dict[tuple[str, str], dict[str, Any]]  # counts by scope and the number dealt in

WHO = ["site", "player", "kind", "game", "currency"]
POOL_SAMPLE = 200  # chances, below which a pool's rate is no guide
_SYNONYMS = {
    "hand": "starting_hand",
    "stack": "stack_depth",
    "dealt_in": "players",
    "players_dealt_in": "players",
}


@cache
def groupings() -> dict[str, str]:
    """The SQL of each `--by`."""
    return dict(re.findall(r"^-- (\w+)\n(.+)", definitions.sql("queries/groupings"), re.MULTILINE))


def grouping_name(typed: str) -> str:
    word = re.sub(r"[- ]", "_", typed.lower())
    return one_of(_SYNONYMS.get(word, word), [name for name in groupings() if name != "nothing"], "grouping")


def player_stats(
    selection: Selection, by: str | None = None, *, min_hands: int = 1, search: str = ""
) -> pl.DataFrame:
    """A row per player, money and group; the group's label is in the column `group`."""
    key = groupings()[grouping_name(by) if by else "nothing"]
    grouped = f"SELECT *, ({key})::STRUCT(rank DOUBLE, label VARCHAR) AS grouping_key FROM selected"
    more = {"grouped": grouped}
    if selection.rows("FROM aliases LIMIT 1"):  # the join takes a third of the time, even with none
        more = {"unaliased": grouped, "grouped": definitions.sql("queries/aliased")}
    frame = selection.run("stats", more=more, min_hands=min_hands, search=search).rename(
        {"grouping_key": "group"}
    )
    if selection.filter.picks_spots:  # the thresholds of a profile are for whole play
        whole, aside = whole_play(selection.narrowed(pool=None, profile=None))
        if aside:
            whole = whole.narrowed(everyone=not selection.filter.is_of_hero)
            frame = frame.update(player_stats(whole, search=search).select(*WHO, "profile"), on=WHO)
    first = [*WHO, *["group"] * bool(by), "hands", "profile"]
    return frame.select(*first, pl.exclude(*first, "group"))


def pools(selection: Selection, traits: Trait = Trait.NONE) -> Pools:
    """Everyone but the hero, in the games and dates that the filter allows. None borrows from another."""
    unknown = {f"{name}_chances": 0 for name, stat in selection.snapshot.stats.items() if stat.is_biased}
    return keyed(selection.pool(traits).remembered("pool").with_columns(**unknown))


def keyed(pool: pl.DataFrame) -> Pools:
    return {(row["scope"], row["table_class"]): row for row in pool.to_dicts()}


def pool_rate(pool: Mapping[str, Any] | None, stat: str) -> float | None:
    if not pool or pool[f"{stat}_chances"] < POOL_SAMPLE:
        return None
    return float(pool[stat] / pool[f"{stat}_chances"])


def detail(row: Mapping[str, Any], stat: str, found: Pools | None = None) -> dict[str, Any]:
    """One stat of one row: its count, interval, and (given the pools) estimate, in percent."""
    rate, chances = row[stat], row[f"{stat}_chances"]
    pool = pool_rate(found.get((row["scope"], row["table_class"])), stat) if found else None
    low, high = uncertainty.wilson(rate / 100, chances) if chances else (None, None)
    estimate = uncertainty.pulled_toward(pool, rate / 100, chances) if pool is not None and chances else None
    shares = {"low": low, "high": high, "pool": pool, "estimate": estimate}
    taken = round(rate * chances / 100) if chances else 0
    return {"taken": taken} | {key: None if value is None else 100 * value for key, value in shares.items()}


def with_details(frame: pl.DataFrame, found: Pools | None) -> pl.DataFrame:
    """Adds `_taken`, `_low`, `_high`, `_pool` and `_estimate` for every stat."""
    rows, added = frame.to_dicts(), []
    for stat in (name.removesuffix("_chances") for name in frame.columns if name.endswith("_chances")):
        details = [detail(row, stat, found) for row in rows]
        for key in ("taken", "low", "high", "pool", "estimate"):
            added.append(
                pl.Series(
                    f"{stat}_{key}", [d[key] for d in details], pl.Int64 if key == "taken" else pl.Float64
                )
            )
    return frame.with_columns(added)
