"""Who is weak, who stands out, and everyone met."""

from collections.abc import Iterable
from typing import Annotated

import polars as pl

from reports import wording
from reports.blocks import Blocks, Button, Field, Form, Link, Section, Table, Text, count, net, quiet, rate
from tracker import definitions
from tracker.answers import pools, stats
from tracker.answers.answer import Answer, Row
from tracker.answers.feature import Ask
from tracker.answers.stats import WHO, MinHands
from tracker.errors import UsageError, one_of
from tracker.risk import uncertainty
from tracker.selection.population import Population

_RATES = {"vpip": "VPIP", "pfr": "PFR", "three_bet_plus": "3Bet+?", "af": "AF", "wtsd": "WTSD?"}
_SHOWN = ["profile", *_RATES, "net", "bb_per_100", "std_dev"]
_ESTIMATES = dict.fromkeys(("vpip_estimate", "pfr_estimate", "weakness"), float)
_ORDERS = {"hands": "Hands", "weakness": "Weakness", **_RATES, "net": "Net?", "bb_per_100": "bb/100"}
_WHO_STANDS_OUT: Row = {"site": str, "player": str, "hands": int, "profile": str, "scope": str}
_HOW_FAR: Row = {"chances": int, "rate": float, "taken": int}
_HOW_FAR |= dict.fromkeys(("low", "high", "pool", "estimate"), float)
WEAKNESS = (
    "Weakness is how many points more of their hands they limp or call with than their pool does. "
    "It is pulled toward the pool, the more so the smaller the sample."
)


def _estimates(row: Row, found: pools.Pools) -> tuple[float | None, ...]:
    """Of VPIP, PFR and weakness. They are pulled toward the pool, so a few wild hands do not top the list."""
    pool = found.get((row["scope"], row["table_class"]))
    chances = row["vpip_chances"]
    vpip, pfr = pools.rate(pool, "vpip"), pools.rate(pool, "pfr")
    if vpip is None or pfr is None or not chances:
        return None, None, None
    rates = ((vpip, row["vpip"]), (pfr, row["pfr"]), (vpip - pfr, row["vpip"] - row["pfr"]))
    loose, raises, calls = (uncertainty.pulled_toward(usual, own / 100, chances) for usual, own in rates)
    return 100 * loose, 100 * raises, 100 * (calls - vpip + pfr)


def ranked(population: Population, found: pools.Pools) -> pl.DataFrame:
    """Every opponent met, with their profile and main stats from all their hands in those games and dates."""
    named = [name for person in population.people for _, name in person.accounts]
    met = population.everyone().run("opponents", met=population.run("met"))
    met = met.filter(~pl.col("player").is_in(named))
    needed = met.select("scope", "table_class", "vpip", "pfr", "vpip_chances").iter_rows(named=True)
    estimates = pl.DataFrame([_estimates(row, found) for row in needed], _ESTIMATES, orient="row")
    return met.hstack(estimates).select(*WHO, "hands", "hands_together", "scope", *_ESTIMATES, *_SHOWN)


def top(met: pl.DataFrame, sort: str, most: int | None) -> pl.DataFrame:
    by_weakness = one_of(sort, ("weakest", "hands"), "order") == "weakest"
    order = [-pl.col("weakness").round(9)] if by_weakness else []
    return met.sort(*order, -pl.col("hands_together"), "player", "site", "scope", nulls_last=True)[:most]


def table(rows: Iterable[Row], population: Population) -> Table:
    everyone = population.everyone().in_any("until") if population.session else population.everyone()
    rows = list(rows)
    games = "Games" if len({row["player"] for row in rows}) < len(rows) else "Games?"
    return Table(
        ["Player", games, "Profile?", ">Hands", *(f">{label}" for label in _RATES.values()), ">Weakness"],
        (
            [
                stats.named(row, everyone),
                f"{row['site']} {row['kind']}",
                row["profile"],
                f"{row['hands']:,}",
                *(stats.value(row, stat, population) for stat in _RATES),
                wording.number(row["weakness"], signed=True),
            ]
            for row in rows
        ),
    )


def opponents(
    population: Population,
    *,
    sort: Annotated[str, Ask("weakest or hands.", "ORDER")] = "weakest",
    min_hands: MinHands = 20,
    most: int | None = None,
) -> Answer:
    met = ranked(population, pools.of(population)).filter(pl.col("hands") >= min_hands)
    none = (
        f"No named opponent here has {min_hands} hands. Try a lower --min-hands; anonymous rooms have none."
    )
    found = top(met, sort, most)
    return Answer(population, found, lambda rows: [table(rows, population), quiet(WEAKNESS)], if_empty=none)


def outliers(
    population: Population,
    stat: Annotated[str, Ask("Any stat, such as fold_to_cbet_turn.", "STAT", "-")],
    *,
    min_chances: Annotated[int, Ask("Leave out those with fewer chances.", "N")] = 5,
) -> Answer:
    name = population.source.lookups.stat_name(stat)
    others = population.pool_in_spot()
    if population.snapshot.stats[name].is_biased:
        raise UsageError(f"Opponents cannot be compared by {name}. {wording.SHOWDOWN_BIAS}")
    found, rows = pools.counted(others), []
    for row in stats.of(others).to_dicts():
        about = pools.detail(row, name, found)
        chances = row[f"{name}_chances"]
        if chances >= min_chances and about["pool"] is not None:
            who = {key: row[key] for key in _WHO_STANDS_OUT}
            rows.append(who | {"chances": chances, "rate": row[name]} | about)
    rows.sort(key=lambda row: (row["pool"] - row["low"], row["player"]))

    def show(shown: list[Row]) -> Blocks:
        yield Table(
            ["Player", ">Hands", ">Taken", ">%", ">95%", ">Estimate", ">Pool"],
            (
                [
                    *(Text(row["player"], "name"), f"{row['hands']:,}", f"{row['taken']}/{row['chances']}"),
                    *(wording.number(row["rate"]), f"{row['low']:.0f}-{row['high']:.0f}"),
                    *(wording.number(row["estimate"]), wording.number(row["pool"])),
                ]
                for row in shown
            ),
        )
        yield quiet("The surest first. Among many players, a few intervals miss the pool's rate by chance.")

    none = f"No opponent has had {min_chances} chances, or the pool is too small to compare with."
    return Answer(population, pl.DataFrame(rows, _WHO_STANDS_OUT | _HOW_FAR), show, if_empty=none)


def _with_weakness(frame: pl.DataFrame, population: Population) -> pl.DataFrame:
    """Rows of stats join an alias's names, and may be in another currency."""
    met = (
        ranked(population, pools.of(population))
        .drop_nulls("weakness")
        .with_columns(hand_key=pl.int_range(pl.len()))
    )
    query = "SELECT site, player, kind, game, sum(weakness * hands) / sum(hands) AS weakness FROM aliased GROUP BY ALL"
    weakness = population.query(query, more={"aliased": definitions.sql("queries/aliased")}, unaliased=met)
    return frame.join(weakness, on=WHO[:4], how="left", maintain_order="left")


def _what_differs(games: list[str]) -> list[str]:
    """
    >>> _what_differs(["888, cash, 6-max", "888, cash, heads-up"]), _what_differs(["888, cash"])
    (['6-max', 'heads-up'], [''])
    """
    parts = [each.split(", ") for each in games]
    return [", ".join(part for part in own if any(part not in each for each in parts)) for own in parts]


def players(
    population: Population,
    *,
    sort: Annotated[str, Ask("A column.")] = "hands",
    rising: Annotated[bool, Ask("The least first.")] = False,
    search: Annotated[str, Ask("Part of a name.")] = "",
    min_hands: MinHands = 1,
) -> Answer:
    sort = one_of(sort, _ORDERS, "order")
    everyone = population.within(everyone=True)
    frame = _with_weakness(stats.of(everyone, min_hands=min_hands, search=search), everyone)
    query = [*population.filters.pairs(), ("search", search), ("min_hands", min_hands)]

    def heading(name: str) -> Text:
        label, mark, _ = _ORDERS[name].partition("?")
        if name == sort:
            label += " ↑" if rising else " ↓"
        turned = "1" if name == sort and not rising else ""
        return Text(f">{label}{mark}", link=Link("/players", [*query, ("sort", name), ("rising", turned)]))

    def show(rows: list[Row]) -> Blocks:
        notes = {
            row[:2]: Text("●", row[3] or "quiet", tip=row[2]) for row in population.source.rows("FROM notes")
        }
        fields = [
            Field("search", "Name", search, kind="search"),
            Field("min_hands", "At least this many hands", str(min_hands)),
        ]
        yield Form("/players", [*population.filters.pairs(), ("sort", sort)], fields, [Button("Search")])
        differing = _what_differs([stats.games_of(row) for row in rows])
        lines = (
            [
                [*stats.named(row, everyone), " ", notes.get((row["site"], row["player"]), "")],
                Text(games if any(differing) else row["profile"], "quiet name"),
                count(row["hands"], Link("/hands", own)),
                wording.number(row["weakness"], signed=True),
                *(stats.value(row, stat, population, query=own) for stat in _RATES),
                net(row["net"], row["currency"]),
                rate(row["bb_per_100"], 0),
            ]
            for row, games in zip(rows, differing, strict=True)
            if (own := stats.their_play(row, everyone))
        )
        second = "Games?" if any(differing) else "Profile?"
        yield Section("", [Table(["Player", second, *map(heading, _ORDERS)], lines), quiet(WEAKNESS)])

    return Answer(
        everyone, frame.sort(sort, descending=not rising, nulls_last=True, maintain_order=True), show
    )
