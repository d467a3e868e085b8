"""One opponent: how to play against them, and what money has moved between them and the hero."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from typing import Any

from reports import wording
from reports.blocks import Blocks, Finding, Link, Para, Section, Text, Tile, Tiles, net
from tracker.answers import hands, pools, stats
from tracker.answers.answer import Row
from tracker.selection.population import Population

# By stat: what to do if they are above the pool, and if below.
_ADVICE = {
    "vpip": (
        "Isolate them and bet thinner for value: they play weak hands",
        "Respect them when they enter a pot",
    ),
    "open_limp": ("Raise their limps with a wide range, and larger", None),
    "three_bet": (
        "Defend wider against their 3-bets, and 4-bet more",
        "Fold all but your best hands to their 3-bets",
    ),
    "fold_to_three_bet": ("3-bet them more, with bluffs too", "3-bet them only for value, and wider"),
    "steal": ("Defend your blinds wider against them", "Give up your blinds more readily to them"),
    "fold_to_steal": (
        "Steal their blinds with many more hands",
        "Steal less against them, and with hands that play well",
    ),
    "cbet": ("Call and raise their c-bets more", "Respect their c-bets, and bet when they check"),
    "fold_to_cbet": ("C-bet nearly any flop against them", "C-bet for value, and bluff less"),
    "fold_to_bet_turn": ("Barrel the turn more", "Bluff the turn less, and bet bigger for value"),
    "fold_to_bet_river": ("Bluff the river more", "Do not bluff the river; bet thinner for value"),
    "wtsd": (
        "Bet thinner for value and bluff less: they go to showdown",
        "Keep betting: they give up before showdown",
    ),
}
_FEWEST, _SUGGESTIVE, _CLEAR = 8, 1.65, 2.85  # the last allows for having looked at every stat
_SMALL_GAP = 3  # points


def _compared(population: Population, names: Iterable[str]) -> Iterator[Row]:
    """Each of these stats that sets them apart from the rest of the pool, in their most played games."""
    pool = pools.counted(population.pool_in_spot())
    for row, name in product(stats.of(population).head(1).to_dicts(), names):
        about = pools.detail(row, name, pool)
        chances = row[f"{name}_chances"]
        if chances < _FEWEST or (usual := about["pool"]) in (None, 0, 100):
            continue
        above, below = _ADVICE[name]
        advice = below if row[name] < usual else above
        # Half a hand is taken off the gap, since counts are whole.
        errors = (abs(row[name] - usual) - 50 / chances) / math.sqrt(usual * (100 - usual) / chances)
        if advice and errors > _SUGGESTIVE and abs(about["estimate"] - usual) > _SMALL_GAP:
            evidence = (
                f"{population.snapshot.stats[name].label}: {about['taken']:,} of {chances:,}, or {row[name]:.0f}% "
                f"(95% interval {about['low']:.0f} to {about['high']:.0f}), where the pool has {usual:.0f}%."
            )
            query = [*stats.their_play(row, population), ("chance", name)]
            yield {"stat": name, "advice": advice, "evidence": evidence, "errors": errors, "query": query}


def adjustments(population: Population, most: int = 3) -> list[Row]:
    """The best evidence first."""
    theirs = population.everyone().within(player=population.people)
    found = [
        *_compared(theirs, (name for name in _ADVICE if name != "wtsd")),
        # An all-in before the flop reaches showdown with no choice left, and so with no decision on the flop.
        *_compared(theirs.within(street="flop"), ["wtsd"]),
    ]
    return sorted(found, key=lambda row: -row["errors"])[:most]


def money_moved(population: Population) -> list[Row]:
    """By money: what the hero took from the player's chips, and they from the hero's, after rake."""
    totals: dict[tuple[str, str], Row] = defaultdict(lambda: defaultdict(int))
    for row in population.run("shared_pots").to_dicts():
        gain = _gain(row["players"])
        parts = {
            "hero_won": max(gain, 0),
            "hero_lost": max(-gain, 0),
            "net": gain,
            "net_bb": gain / row["big_blind"],
        }
        for name, value in (parts | {"pots": 1}).items():
            totals[row["kind"], row["currency"]][name] += value
    return [{"kind": kind, "currency": currency, **sums} for (kind, currency), sums in totals.items()]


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


def against(population: Population) -> Blocks:
    advice = [
        Finding(
            *(("clear", "good") if row["errors"] > _CLEAR else ("a hint", "")),
            f"{row['advice']}.",
            row["evidence"],
            links=[Text("See the hands", link=Link("/hands", row["query"]))],
        )
        for row in adjustments(population)
    ]
    usual = Para("Nothing yet sets this player apart from their pool, so play your usual game.")
    yield Section("How to play against them", advice or [usual])
    for row in money_moved(population):
        money = wording.money_kind(row["kind"], row["currency"])
        yield Tiles(
            [
                Tile(
                    "Your balance with them",
                    net(row["net"], row["currency"]),
                    f"{row['net_bb']:+,.0f} bb, {money}",
                ),
                Tile("You took from them", wording.money(row["hero_won"], row["currency"]), "after rake"),
                Tile("They took from you", wording.money(row["hero_lost"], row["currency"]), "after rake"),
                Tile("Pots between you", f"{row['pots']:,}", "both put in, and one won"),
            ]
        )


def showdowns(population: Population) -> Section | None:
    shown = population.within(where="wtsd AND cards IS NOT NULL")
    if not (rows := shown.run("hands", sort="latest", limit=25).to_dicts()):
        return None
    return Section(
        "Seen at showdown, and so stronger than their whole range", [hands.table(rows, population)]
    )
