"""Players' stats: one player's in full, or a row for each of many."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import groupby
from typing import Annotated

import polars as pl

from reports import wording
from reports.blocks import Blocks, Cell, Icon, Link, Para, Part, Section, Table, Text, net, pair, quiet, rate
from tracker import definitions, profiles
from tracker.answers import pools
from tracker.answers.answer import Answer, Row
from tracker.answers.feature import Ask
from tracker.errors import one_of
from tracker.risk.uncertainty import margin_per_100
from tracker.selection import caveats
from tracker.selection.population import Population

WHO = ["site", "player", "kind", "game", "currency"]
COLUMNS = {
    "vpip": "VPIP",
    "pfr": "PFR",
    "three_bet_plus": "3Bet+",
    "af": "AF",
    "cbet": "Cbet?",
    "wtsd": "WTSD",
}
MinHands = Annotated[int, Ask("Leave out players with fewer hands.", "N")]
_BY = (
    "position, stakes, site, starting_hand, stack_depth, players, month, week, weekday, hour, day, "
    "pot_type, position_group or m_zone."
)
_MOST_CARDS = 3


@cache
def groupings() -> dict[str, str]:
    """The SQL of each `--by`."""
    return dict(re.findall(r"^-- (\w+)\n(.+)", definitions.sql("queries/groupings"), re.MULTILINE))


def grouping(typed: str, known: Iterable[str]) -> str:
    return one_of(re.sub("[- ]", "_", typed.strip()), known, "grouping")


def of(
    population: Population, by: str | None = None, *, min_hands: int = 1, search: str = ""
) -> pl.DataFrame:
    """A row per person, scope and group. An alias joins its rooms, and `scope="all"` the scopes of one money."""
    by = by and grouping(by, groupings())
    key = groupings()[by] if by else "0, NULL"
    games = "''" if population.joins_scopes or by == "scope" else "scope[length(site) + 1:]"
    grouped = (
        f"SELECT *, ({games}, {key})::STRUCT(games VARCHAR, rank DOUBLE, label VARCHAR) AS grouping_key "
        "FROM selected WHERE NOT is_anonymous"
    )
    more = {"grouped": grouped}
    if population.source.rows("FROM aliases LIMIT 1"):  # the join takes a third of the time, even with none
        more = {"unaliased": grouped, "grouped": definitions.sql("queries/aliased")}
    frame = population.run("stats", more=more, min_hands=min_hands, search=search).unnest("grouping_key")
    frame = frame.drop("games", "rank").rename({"label": "group"})
    whole, aside = population.whole_play() if population.situation else (population, "")
    if aside:  # the thresholds of a profile are for whole play
        on = WHO if population.joins_scopes else [*WHO, "scope"]
        frame = frame.update(of(whole, search=search).select(*on, "profile").unique(on), on=on)
    first = [*WHO, "group", "hands", "profile"] if by else [*WHO, "hands", "profile"]
    return frame.select(*first, pl.exclude(*first, "group"))


def as_of(near: Population, keys: Sequence[int]) -> pl.DataFrame:
    """A row per seat of these hands, which must be among `near`'s. A named player has their stats up to that hand."""
    seats = near.run("seats_as_of", keys=list(keys))
    return seats.drop("lately").join(
        near.earlier().run("stats_as_of", seats=seats), ["hand_key", "seat"], "left"
    )


def games_of(row: Row) -> str:
    if row["joins_scopes"]:
        return (
            f"{row['site']}, {wording.money_kind(row['kind'], row['currency'])}, {wording.game(row['game'])}"
        )
    return wording.scope(row["scope"])


def their_play(row: Row, population: Population) -> list[tuple[str, str]]:
    """The filters that pick just the hands of a row."""
    own = {"player": row["player"], "kind": row["kind"], "game": row["game"]}
    own |= {"site": row["site"]} if "+" not in row["site"] else {}  # an alias's row may span rooms
    own |= {"scope": row["scope"]} if not row.get("joins_scopes", True) else {}
    return [*population.in_any(*own, "everyone", "pool", "profile").filters.pairs(), *own.items()]


def value(
    row: Row, stat: str, population: Population, digits: int = 0, query: Sequence[tuple[str, str]] = ()
) -> Text:
    """Coloured by what it says of the player, unless its sample is thin."""
    words = wording.number(row[stat], digits + 1 if stat == "af" else digits)
    chances = row.get(f"{stat}_chances", row["hands"]) or 0
    hands = Link("/hands", [*query, ("did", stat)]) if query and stat != "af" else None
    if chances < population.settings.hud.thin_sample:
        return Text(words and f"{words}?", "quiet", hands, f"of {chances:,}")
    found = profiles.verdict(stat, row[stat], population.settings.profiles)
    return Text(words, found.tone if found else "plain", hands, found.word if found else "")


def named(row: Row, population: Population) -> list[Part]:
    return [Icon(row["profile"]), Text(row["player"], "name", Link("/player", their_play(row, population)))]


def _lines(row: Row, names: Iterable[str], population: Population, found: pools.Pools | None) -> Table:
    query = their_play(row, population)
    lines = list[list[Cell]]()
    compared = []
    if found:
        compared = ["pool"] if row["is_hero"] else ["estimate", "pool"]
    for name in names:
        about = pools.detail(row, name, found)
        chances = row[f"{name}_chances"]
        figure = value(row, name, population, 1)
        stat = population.snapshot.stats[name]
        taken, offered = (Link("/hands", [*query, (test, name)]) for test in ("did", "chance"))
        verdict = "" if figure.tone == "quiet" else f" {figure.tip}"
        lines.append(
            [
                [Text(stat.label, tip=stat.meaning), Text(verdict, "quiet")],
                figure,
                [Text(f"{about['taken']:,}", link=taken), "/", Text(f"{chances:,}", link=offered)],
                Text(f"{about['low']:.0f}-{about['high']:.0f}" if chances else "", "quiet"),
                *(Text(wording.number(about[key]), "quiet" if key == "pool" else "") for key in compared),
            ]
        )
    return Table(["Stat", ">%", ">Sample", ">95%", *(f">{key.capitalize()}" for key in compared)], lines)


def card(row: Row, population: Population, found: pools.Pools | None, *, is_wide: bool = False) -> Section:
    """Every stat, with its count and interval. The pool's overall rate is no guide to a narrower spot's."""
    if population.situation or (row["scope"], row["table_class"]) not in (found or {}):
        found = None
    every = population.snapshot.stats
    main = [name for name in every if name in definitions.MAIN_STATS or name not in definitions.stats()]
    rest = [name for name in every if name not in main]

    def halves(names: list[str]) -> Section:
        middle = (len(names) + 1) // 2
        return pair(*(_lines(row, half, population, found) for half in (names[:middle], names[middle:])))

    per_100 = rate(row["bb_per_100"], 1, margin_per_100(row["std_dev"], row["hands"]))
    result: list[Part] = ["Net ", net(row["net"], row["currency"]), ", ", *per_100, " bb/100. "]
    if row["af"] is not None:
        counts = f" ({row['bets_raises']:,}/{row['calls']:,}), AFq {wording.percent(row['afq'], 0)}"
        result += ["AF ", value(row, "af", population, 1), counts]
    played = wording.count(row["hands"], "hand")
    blocks: Blocks = [
        Para([Icon(row["profile"]), Text(row["profile"], "bold"), f", {played}"]),
        Para(result),
        halves(main),
        Section(f"{len(rest)} more stats", [halves(rest)], "folded", is_for_pages=not is_wide),
        quiet(f"The pool is the other players in these games, with {row['table_class']}.") if found else None,
    ]
    return Section(", ".join(filter(None, [f"{row['player']}: {games_of(row)}", row.get("group")])), blocks)


def table(rows: Sequence[Row], first: str, population: Population, *, is_wide: bool = False) -> Table:
    every = population.snapshot.stats
    more = {
        n: s.label for n, s in every.items() if n not in COLUMNS and (is_wide or n not in definitions.stats())
    }
    return Table(
        [first, ">Hands", *(f">{heading}" for heading in (COLUMNS | more).values()), ">Net", ">bb/100"],
        (
            [
                (row["group"] or "unknown") if "group" in row else named(row, population),
                f"{row['hands']:,}",
                *(value(row, name, population) for name in COLUMNS | more),
                net(row["net"], row["currency"]),
                rate(row["bb_per_100"], 0),
            ]
            for row in rows
        ),
    )


def stats(
    population: Population,
    players: Annotated[list[str] | None, Ask("The hero if left out.", "PLAYER", "-")] = None,
    *,
    everyone: Annotated[bool, Ask("Everyone, the most hands first.", flag="--all")] = False,
    by: Annotated[str | None, Ask(_BY, "GROUP")] = None,
    wide: Annotated[bool, Ask("Show every stat in the table.")] = False,
    detail: Annotated[bool, Ask("Add counts, 95% intervals and estimates.")] = False,
    min_hands: MinHands = 1,
) -> Answer:
    names = [players] if isinstance(players, str) else players or []
    population = population.within(player=[*names, *population.people], everyone=everyone)
    by = by and grouping(by, groupings())
    frame = of(population, by, min_hands=min_hands)
    is_compared = not by and not population.situation and not frame["is_hero"].all()
    found = cache(lambda: pools.of(population) if is_compared else None)

    def show(rows: list[Row]) -> Blocks:
        if detail or (not by and len(frame) <= _MOST_CARDS and not everyone):
            yield from (card(row, population, found(), is_wide=wide) for row in rows)
        elif by:
            for (player, games), own in groupby(rows, lambda row: (row["player"], games_of(row))):
                first = by.replace("_", " ").capitalize()
                yield Section(f"{player}: {games}", [table(list(own), first, population, is_wide=wide)])
        else:
            for games in dict.fromkeys(map(games_of, rows)):
                own_rows = [row for row in rows if games_of(row) == games]
                yield Section(games, [table(own_rows, "Player", population, is_wide=wide)])
        yield quiet(f"? marks fewer than {population.settings.hud.thin_sample} chances, and a blank none.")

    none = "No named player has that many hands here. Anonymous opponents get no stats."
    notes = caveats.showdown_bias(population, by_cards=by in definitions.OF_CARDS)
    return Answer(population, pools.with_details(frame, found()) if detail else frame, show, notes, none)
