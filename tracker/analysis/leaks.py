"""Where a player loses money. Every comparison is a test, and all are judged together."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import polars as pl

from parsers.game.hand import STREETS
from tracker.analysis import scopes, stats, uncertainty
from tracker.analysis.scopes import InScope
from tracker.queries.filters import Filter
from tracker.queries.options import Trait
from tracker.queries.selection import Selection

_EDGES = (0, 0.4, 0.62, 0.9, 1000)  # between the usual sizes, so that rounding moves no bet across one
_SIZES = (
    "small bets (under 40% pot)",
    "bets of about half pot",
    "bets of about 3/4 pot",
    "bets of pot or more",
)
_PLAYERS = {"heads-up": "2", "3-4 players": "3-4", "5-6 players": "5-6", "7-10 players": "7+"}
_LEAST_SAMPLE = 10
_SUGGESTIVE = 0.1  # a p-value under which an unproven finding is still worth a line


class Finding(NamedTuple):
    category: str  # folding, losing or pool
    spot: str
    kind: str
    game: str
    sample: int
    value: float
    low: float
    high: float
    benchmark: float
    unit: str
    cost: float | None  # bb/100 over all hands of this kind and game
    p_value: float
    sentence: str
    filter: Filter


_SCHEMA: dict[str, Any] = {
    "category": pl.String,
    "spot": pl.String,
    "verdict": pl.String,
    "supported": pl.Boolean,
    "kind": pl.String,
    "game": pl.String,
    "sample": pl.Int64,
    "value": pl.Float64,
    "low": pl.Float64,
    "high": pl.Float64,
    "benchmark": pl.Float64,
    "unit": pl.String,
    "cost": pl.Float64,
    "p_value": pl.Float64,
    "sentence": pl.String,
    "filter": pl.String,
    "scope": pl.String,
    "scope_label": pl.String,
    "query": pl.List(pl.List(pl.String)),
}


def leaks(selection: Selection, *, everything: bool = False) -> pl.DataFrame:
    """Each scope's findings, the one played most lately first."""
    found = [in_scope(each, everything=everything) for each in scopes.each_scope(selection)]
    return pl.concat([pl.DataFrame([], _SCHEMA), *found])


def in_scope(scope: InScope, *, everything: bool = False) -> pl.DataFrame:
    """Findings with a cost come first: the proven, then the unproven. `fine` ones are left out unless asked for."""
    if sum(each.hands for each in scope.scopes) < _LEAST_SAMPLE:
        return pl.DataFrame([], _SCHEMA)
    selection = scope.selection
    own = stats.keyed(selection.run("pool"))
    hands: dict[tuple[str, str], int] = {}
    for row in own.values():
        hands[row["kind"], row["game"]] = hands.get((row["kind"], row["game"]), 0) + row["hands"]
    found = [*_folding(selection, hands), *_losing(selection, hands), *_unlike_pool(selection, own)]
    rows: list[dict[str, Any]] = []
    for finding, supported in zip(found, uncertainty.holm([f.p_value for f in found]), strict=True):
        proven = "differs" if finding.category == "pool" else "leak"
        verdict = proven if supported else "unclear" if finding.p_value < _SUGGESTIVE else "fine"
        caveat = " The sample cannot support this yet." if verdict == "unclear" else ""
        extra = {"verdict": verdict, "supported": supported, "sentence": finding.sentence + caveat}
        rows.append(
            finding._asdict()
            | extra
            | {"filter": finding.filter.as_options(), "query": finding.filter.pairs()}
            | {"scope": scope.about()["scope"], "scope_label": scope.label}
        )
    rows.sort(
        key=lambda r: (
            r["verdict"] == "fine",
            r["cost"] is None,
            not r["supported"],
            -hands[r["kind"], r["game"]],  # a cost is per 100 hands of its own game, however few were played
            -(r["cost"] or 0),
            r["p_value"],
        )
    )
    return pl.DataFrame([row for row in rows if everything or row["verdict"] != "fine"], _SCHEMA)


def _within(selection: Selection, row: dict[str, Any], where: str | None = None, **more: Any) -> Filter:
    base = selection.narrowed().filter.but(kind=row["kind"], game=row["game"], **more)
    return base.also_where(where) if where else base


def _folding(selection: Selection, hands: dict[tuple[str, str], int]) -> Iterator[Finding]:
    for row in selection.run("bets_faced", edges=list(map(float, _EDGES))).to_dicts():
        chances, allowed, street, band = row["chances"], row["max_fold"], STREETS[row["street"]], row["band"]
        if chances < _LEAST_SAMPLE:
            continue
        rate = row["folds"] / chances
        low, high = uncertainty.wilson(rate, chances)
        earns = 100 * (rate - allowed) * row["at_stake"] / hands[row["kind"], row["game"]]
        sentence = (
            f"Folds {rate:.0%} of the time to {street} {_SIZES[band]} in heads-up pots, where MDF allows "
            f"{allowed:.0%}. A pure bluff there {'earns' if earns > 0 else 'loses'} {abs(earns):.1f} bb/100."
        )
        if street == "flop" and rate > allowed:
            sentence += " Up to ten points over is usual on the flop."
        # Sound flop play folds more than MDF allows, so only what goes beyond that counts against a player.
        p_value = uncertainty.at_least(row["folds"], chances, allowed + 0.1 * (street == "flop"))
        where = f"{street}_bet_faced >= {_EDGES[band]} AND {street}_bet_faced < {_EDGES[band + 1]}"
        yield Finding(
            "folding",
            f"{street.capitalize()} {_SIZES[band]}",
            row["kind"],
            row["game"],
            chances,
            100 * rate,
            100 * low,
            100 * high,
            100 * allowed,
            "% folded",
            earns,
            p_value,
            sentence,
            _within(selection, row, where),
        )


def _losing(selection: Selection, hands: dict[tuple[str, str], int]) -> Iterator[Finding]:
    rows = selection.run("against_folding").to_dicts()
    spread = {(r["kind"], r["game"]): r["std_dev"] for r in rows if not (r["position"] or r["starting_hand"])}
    for row in rows:
        count, gain, position, holding = row["hands"], row["gain"], row["position"], row["starting_hand"]
        if count < _LEAST_SAMPLE * (3 if position and holding else 1) or not (position or holding):
            continue
        # A sample without its rare big pots looks steadier than it is, so the overall spread is a floor.
        error = max(row["std_dev"], spread[row["kind"], row["game"]], 0.1) / math.sqrt(count)
        spot = f"{holding or 'Hands played'}{f' from {position}' if position else ''}"
        cost = -100 * gain * count / hands[row["kind"], row["game"]]
        sentence = (
            f"{spot}: playing does {abs(gain):.2f} bb a hand {'worse' if gain < 0 else 'better'} "
            f"than folding, all-in adjusted{f', which costs {cost:.1f} bb/100' if gain < 0 else ''}."
        )
        narrower: dict[str, Any] = {
            "position": position or selection.filter.position,
            "did": (*selection.filter.did, "vpip"),
        }
        narrower["cards"] = holding or selection.filter.cards
        where = "cards_always_known" if holding else None
        yield Finding(
            "losing",
            spot,
            row["kind"],
            row["game"],
            count,
            gain,
            gain - uncertainty.Z95 * error,
            gain + uncertainty.Z95 * error,
            0,
            "bb per hand",
            cost,
            uncertainty.phi(gain / error),
            sentence,
            _within(selection, row, where, **narrower),
        )


def _unlike_pool(selection: Selection, own: stats.Pools) -> Iterator[Finding]:
    filter = selection.filter
    if filter.names(Trait.PRIVATE) or filter.made or filter.draw:  # others' cards are seen mostly at showdown
        return
    pool_of = selection.pool(Trait.SPOT)
    pools = stats.keyed(pool_of.run("pool"))
    # A named opponent is part of the pool, and is taken out of it.
    inside = stats.keyed(pool_of.narrowed(player=filter.player).run("pool")) if filter.player else {}
    for key, row in own.items():
        for name, stat in selection.snapshot.stats.items() if key in pools else ():
            counts = {
                column: (pools[key][column] or 0) - (inside.get(key, {}).get(column) or 0)
                for column in (name, f"{name}_chances")
            }
            pool, chances = stats.pool_rate(counts, name), row[f"{name}_chances"]
            if pool is None or chances < _LEAST_SAMPLE:
                continue
            rate = row[name] / chances
            # With enough hands everyone differs a little, so the gap must be clearly beyond a small one.
            slack = (
                max(0.02, 0.15 * min(pool, 1 - pool))
                + math.sqrt(pool * (1 - pool) / counts[f"{name}_chances"]) * 2
            )
            above = uncertainty.at_least(row[name], chances, pool + slack)
            below = uncertainty.at_least(chances - row[name], chances, 1 - pool + slack)
            low, high = uncertainty.wilson(rate, chances)
            sentence = (
                f"{stat.taken_in_words or stat.label}: {rate:.0%} of the time, "
                f"{'above' if rate > pool else 'below'} the pool's {pool:.0%}."
            )
            listing = _within(
                selection, row, dealt_in=filter.dealt_in or _PLAYERS[key[1]], chance=(*filter.chance, name)
            )
            yield Finding(
                "pool",
                f"{stat.label}, {key[1]}",
                row["kind"],
                row["game"],
                chances,
                100 * rate,
                100 * low,
                100 * high,
                100 * pool,
                "%",
                None,
                min(1, 2 * min(above, below)),
                sentence,
                listing,
            )
