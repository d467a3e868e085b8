"""Who is weak, and what money really moved between a player and the hero."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import polars as pl

from tracker import definitions
from tracker.analysis import stats, uncertainty
from tracker.analysis.stats import WHO
from tracker.errors import one_of
from tracker.queries.selection import Selection

SORTS = ("weakest", "hands")
_SHOWN = ["profile", "vpip", "pfr", "three_bet_plus", "af", "wtsd", "net", "bb_per_100", "std_dev"]


def ranked(selection: Selection, pools: stats.Pools) -> pl.DataFrame:
    """Every opponent met, with `weakness`: how many points more of their hands they limp or call with than
    the pool does. It is made from estimates, so a few wild hands do not top the list."""
    wider = selection.widened()
    wider.register("met", selection.query("SELECT DISTINCT hand_key FROM selected"))
    met = wider.run("opponents")
    met = met.filter(~pl.col("player").is_in(list(selection.filter.player)))
    columns: dict[str, list[float | None]] = {"vpip_estimate": [], "pfr_estimate": [], "weakness": []}
    for scope, size, chances, played, raised in met.select(
        "scope", "table_class", "chances", "played", "raised"
    ).rows():
        vpip, pfr = (stats.pool_rate(pools.get((scope, size)), stat) for stat in ("vpip", "pfr"))
        values: Sequence[float | None] = (None, None, None)
        if vpip is not None and pfr is not None and chances:
            rates = ((vpip, played), (pfr, raised), (vpip - pfr, played - raised))
            loose, raises, calls = (
                uncertainty.pulled_toward(pool, n / chances, chances) for pool, n in rates
            )
            values = (100 * loose, 100 * raises, 100 * (calls - vpip + pfr))
        for column, value in zip(columns.values(), values, strict=True):
            column.append(value)
    estimates = [pl.Series(name, values, pl.Float64) for name, values in columns.items()]
    return met.select(*WHO, "hands", "hands_together", "scope").with_columns(estimates)


def weakness_as_listed(selection: Selection) -> pl.DataFrame:
    """For the rows of `stats.player_stats`, which join an alias's names and may convert currencies."""
    met = ranked(selection, stats.pools(selection)).drop_nulls("weakness")
    if rates := selection.rates:
        currencies = [
            rates.target if rates.of(currency, site, None) else currency
            for site, currency in met.select("site", "currency").rows()
        ]
        met = met.with_columns(currency=pl.Series(currencies, dtype=pl.String))
    selection.register("unaliased", met)
    who = ", ".join(WHO)
    return selection.query(
        f"SELECT {who}, sum(weakness * hands) / sum(hands) AS weakness FROM aliased GROUP BY {who}",
        {"aliased": definitions.sql("queries/aliased")},
    )


def top(everyone: pl.DataFrame, sort: str, limit: int | None) -> pl.DataFrame:
    order = (
        ["weakness", "hands_together"] if one_of(sort, SORTS, "order") == "weakest" else ["hands_together"]
    )
    found = everyone.sort(
        [*order, "player", "site"], descending=[True] * len(order) + [False] * 2, nulls_last=True
    )
    return found.head(limit) if limit else found


def with_stats(selection: Selection, chosen: pl.DataFrame) -> pl.DataFrame:
    """Adds each one's profile and main stats, from all their hands in those games and dates."""
    named = (
        "WITH named AS (SELECT *, NULL AS grouping_key FROM selected "
        f"WHERE player IN (SELECT unnest($names::VARCHAR[]))) SELECT {', '.join(WHO + _SHOWN)} FROM stats_of('named')"
    )
    found = selection.widened().query(named, names=chosen["player"].unique().to_list())
    return chosen.join(found, on=WHO, how="left", maintain_order="left")


def money_moved(selection: Selection) -> list[dict[str, Any]]:
    """By money: what the hero took from the selected player's chips, and they from the hero's, after rake."""
    totals: dict[tuple[str, str], list[float]] = defaultdict(lambda: [0.0, 0.0, 0.0, 0])
    for row in selection.run("shared_pots").to_dicts():
        gain = _gain(row["players"])
        total = totals[row["kind"], row["currency"]]
        for at, value in enumerate((max(gain, 0), max(-gain, 0), gain / row["big_blind"], 1)):
            total[at] += value
    return [
        {
            "kind": kind,
            "currency": currency,
            "pots": pots,
            "hero_won": won,
            "hero_lost": lost,
            "net": won - lost,
            "net_bb": bb,
        }
        for (kind, currency), (won, lost, bb, pots) in totals.items()
    ]


def _gain(players: list[dict[str, Any]]) -> float:
    """The hero's, from the villain. Players come by rising stake, so a short all-in is paid first."""
    staked, paid = sum(p["put_in"] for p in players), sum(p["won"] for p in players)
    spent = [0.0] * len(players)
    gain = 0.0
    for winner in players:
        reach = [
            max(0.0, min(p["put_in"], winner["put_in"]) - gone)
            for p, gone in zip(players, spent, strict=True)
        ]
        if not winner["won"] or not sum(reach):
            continue
        for at, payer in enumerate(players):
            chips = winner["won"] * reach[at] / sum(reach)
            spent[at] += chips * staked / paid
            gain += chips * (winner["is_hero"] and payer["is_villain"])
            gain -= chips * (winner["is_villain"] and payer["is_hero"])
    return gain
