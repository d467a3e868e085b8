"""The ways of looking for a leak. Each gives findings with a p-value; `leaks` judges them together."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import polars as pl

from parsers.game.hand import STREETS
from tracker.analysis import stats, uncertainty, verdicts
from tracker.queries.filters import Filter
from tracker.queries.options import Trait
from tracker.queries.selection import Selection
from tracker.queries.whole_play import whole_play

_EDGES = (0, 0.4, 0.62, 0.9, 1000)  # between the usual sizes, so that rounding moves no bet across one
_SIZES = (
    "small bets (under 40% pot)",
    "bets of about half pot",
    "bets of about 3/4 pot",
    "bets of pot or more",
)
_PLAYERS = {"heads-up": "2", "3-4 players": "3-4", "5-6 players": "5-6", "7-10 players": "7+"}
LEAST_SAMPLE = 10
# Filters on what was known before the first decision, and before a bet was faced.
_AT_THE_DEAL = ("pool", "profile", "opponent", "position", "stack")
_OF_THE_SPOT = (
    *("pot_type", "board", "street", "facing", "faced_size", "spr", "versus"),
    *("in_position", "out_of_position", "heads_up", "multiway"),
)
_ALLOWED = {"folding": (*_AT_THE_DEAL, *_OF_THE_SPOT), "losing": (*_AT_THE_DEAL, "cards")}
# What a `where` may read in place of such a filter, besides a column of the same name.
_COLUMNS = {
    "position": ("position_group",),
    "stack": ("effective_stack_bb", "m", "m_zone"),
    "cards": ("starting_hand", "cards_always_known"),
}


class Finding(NamedTuple):
    category: str  # decision, folding, losing or pool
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


def _within(selection: Selection, row: dict[str, Any], where: str | None = None, **more: Any) -> Filter:
    base = selection.narrowed().filter.but(kind=row["kind"], game=row["game"], **more)
    return base.also_where(where) if where else base


def _picks_by_more_than(selection: Selection, *filters: str) -> bool:
    columns = [*filters, *(column for name in filters for column in _COLUMNS.get(name, ()))]
    return bool(whole_play(selection.narrowed(**dict.fromkeys(filters)), also=columns)[1])


def not_tested(selection: Selection) -> str:
    """What this filter keeps `leaks` from looking at, in words."""
    kinds = [name for name, filters in _ALLOWED.items() if _picks_by_more_than(selection, *filters)]
    words = {"folding": "folds against MDF", "losing": "results by starting hand and position"}
    listed = " and ".join(words[name] for name in kinds)
    return f"Not tested, since this filter would decide them: {listed}." * bool(kinds)


def priced(selection: Selection, prices: pl.DataFrame, own: stats.Pools) -> Iterator[Finding]:
    """Decisions that cost something, by spot and hand class. The low end takes the kindest plausible range."""
    keys = ["scope", "street", "facing", "choice", "made", "instead", "model"]
    for (scope, street, facing, action, made, instead, model), group in (
        prices.drop_nulls("gain_bb").sort(keys).group_by(keys, maintain_order=True)
    ):
        least, cost, most = (
            group[column].clip(0).to_numpy() for column in ("gain_low", "gain_bb", "gain_high")
        )
        if not cost.any():
            continue
        in_scope = [row for row in own.values() if row["scope"] == scope]
        hundreds, errors = (
            sum(row["hands"] for row in in_scope) / 100,
            [math.hypot(*each) for each in (least, most)],
        )
        what = {"fold": "Folds", "call": "Calls", "check": "Checks", "bet": "Bets", "shove": "Shoves"}[
            str(action)
        ]
        against = {"none": "", "bet": " to a bet", "raise": " to a raise"}.get(str(facing), f" to a {facing}")
        against = against.replace(" to", "") if action == "call" else against
        spot = f"{what}{against} {'all-in before the flop' if street == 'preflop' else f'on the {street}'}"
        spot += f" with {verdicts.hand_in_words(str(made))}" * bool(made)
        where = {"facing": facing, "action": action, "made": made, "heads_up": "true"}
        if model == "push_fold":
            spot = (
                f"{what} first in with a short stack"
                if facing == "unopened"
                else f"{what}{' to' * (action == 'fold')} a short shove"
            )
            where = {"facing": facing, "action": "fold" if action == "fold" else "call,raise", "nth": "1"}
        wrong = group.filter(verdict="mistake").height
        sentence = (
            f"Of {len(group):,} such decisions, {int((cost > 0).sum()):,} cost something and {wrong:,} clearly did: "
            f"{cost.sum():.{int(cost.sum() < 10)}f} bb in all. "
            f"In those, {instead} instead; a review of these hands lists them."
        )
        yield Finding(
            "decision",
            spot,
            in_scope[0]["kind"],
            "holdem",
            len(group),
            cost.sum() / hundreds,
            max(0, least.sum() - uncertainty.Z95 * errors[0]) / hundreds,
            (most.sum() + uncertainty.Z95 * errors[1]) / hundreds,
            0,
            "bb/100",
            cost.sum() / hundreds,
            uncertainty.phi(-least.sum() / errors[0]) if errors[0] else 1,
            sentence,
            _within(
                selection,
                in_scope[0],
                scope=scope,
                street=street,
                **where,
            ),
        )


def folding(
    selection: Selection, hands: dict[tuple[str, str], int], prices: pl.DataFrame
) -> Iterator[Finding]:
    # MDF is about a whole range, whatever it then did.
    if _picks_by_more_than(selection, *_ALLOWED["folding"]):
        return
    for row in selection.run("bets_faced", edges=list(map(float, _EDGES))).to_dicts():
        chances, allowed, street, band = row["chances"], row["max_fold"], STREETS[row["street"]], row["band"]
        if chances < LEAST_SAMPLE:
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
        folded = prices.filter(
            pl.col("faced_size").is_between(_EDGES[band], _EDGES[band + 1], "left"),
            pl.col("scope").str.contains(f"/{row['kind']}/{row['game']}/"),
            street=street,
            facing="bet",
            action="fold",
            exact=True,
        )
        # MDF assumes an opponent who bluffs enough. It costs money only if these folds were worth calling.
        cost = None
        if street == "river" and len(folded) >= LEAST_SAMPLE:
            gain = float(folded["gain_bb"].sum())
            has_paid = folded["gain_low"].sum() > 0
            cost = 100 * gain / hands[row["kind"], row["game"]] if has_paid else None
            each = f"{'won' if gain > 0 else 'lost'} {abs(gain) / len(folded):.1f} bb each time"
            sentence += f" Against the ranges faced, calling with those hands would have {each}"
            sentence += "." if has_paid else ", so this is not shown to be a leak."
        else:
            sentence += " That is a leak only if calling would have paid, which is not known here."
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
            cost,
            p_value,
            sentence,
            _within(selection, row, where),
        )


def losing(selection: Selection, hands: dict[tuple[str, str], int]) -> Iterator[Finding]:
    # Hands that were picked by how they went on say nothing of whether to play them.
    if _picks_by_more_than(selection, *_ALLOWED["losing"]):
        return
    rows = selection.run("against_folding").to_dicts()
    spread = {(r["kind"], r["game"]): r["std_dev"] for r in rows if not (r["position"] or r["starting_hand"])}
    for row in rows:
        count, gain, position, holding = row["hands"], row["gain"], row["position"], row["starting_hand"]
        if count < LEAST_SAMPLE * (3 if position and holding else 1) or not (position or holding):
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


def unlike_pool(selection: Selection, own: stats.Pools, pools: stats.Pools | None) -> Iterator[Finding]:
    """`pools` are those of whole play, if they have been counted already."""
    filter = selection.filter
    if filter.names(Trait.PRIVATE) or filter.made or filter.draw:  # others' cards are seen mostly at showdown
        return
    pool_of = selection.pool(Trait.SPOT)
    if pools is None or filter.names(Trait.SPOT):
        pools = stats.pools(selection, Trait.SPOT)
    # A named opponent is part of the pool, and is taken out of it.
    inside = stats.keyed(pool_of.narrowed(player=filter.player).run("pool")) if filter.player else {}
    for key, row in own.items():
        for name, stat in selection.snapshot.stats.items() if key in pools else ():
            counts = {
                column: (pools[key][column] or 0) - (inside.get(key, {}).get(column) or 0)
                for column in (name, f"{name}_chances")
            }
            pool, chances = stats.pool_rate(counts, name), row[f"{name}_chances"]
            if pool is None or chances < LEAST_SAMPLE:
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
