"""Am I beating these games? Each person's results in each room and format, never as one sample."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Annotated

import polars as pl

from reports import wording
from reports.blocks import (
    Blocks,
    Cell,
    Chart,
    Link,
    Para,
    Section,
    Table,
    Text,
    Tile,
    Tiles,
    net,
    pair,
    quiet,
    rate,
)
from reports.figures import results as result_figures
from reports.figures import tournaments as figures
from tracker.answers import tournament_results as results
from tracker.answers.answer import Answer, Row
from tracker.answers.feature import Ask
from tracker.errors import UsageError
from tracker.selection import caveats
from tracker.selection.population import Population
from tracker.selection.values import chosen

_BY = "Totals by site, format, buy_in, speed or entrants; or chip EV by position, stack or players."
_UNKNOWN = Text("unknown", "quiet")


def _percent(value: float | None) -> Cell:
    return _UNKNOWN if value is None else [*rate(value), "%"]


def _tiles(total: Row) -> Tiles:
    currency, games = total["currency"], total["ev_tournaments"]
    likely = f"likely {total['roi_low']:+.0f}% to {total['roi_high']:+.0f}%" if total["roi_margin"] else ""
    bounties = f"bounties bring {total['bounty_roi']:.0f}% of the cost" if total["bounty_roi"] else ""
    same = (
        f"in {games:,}, whose ROI is {total['roi_of_ev_tournaments']:+.1f}%"
        if total["ev_roi"] is not None
        else ""
    )
    paid = f"ITM {wording.percent(total['itm'], 0) or 'unknown'} in {total['tournaments']:,}"
    chips = (
        rate(total["chip_ev_per_game"], 1, total["chip_ev_margin"])
        if total["chip_ev_tournaments"]
        else _UNKNOWN
    )
    return Tiles(
        [
            Tile(
                "Profit",
                net(total["profit"], currency),
                f"{paid}, at {wording.money(total['average_buy_in'], currency)}",
            ),
            Tile("ROI", _percent(total["roi"]), "; ".join(filter(None, [likely, bounties]))),
            Tile("EV ROI", _percent(total["ev_roi"]), same),
            Tile(
                "Chip EV a game",
                chips,
                f"in {total['chip_ev_tournaments']:,}" * bool(total["chip_ev_tournaments"]),
            ),
        ]
    )


def verdict(total: Row) -> Blocks:
    yield Para(total["answer"], "answer")
    yield _tiles(total) if total["tournaments"] else None
    unknown = f"Left out, with no known result: {total['unknown']:,}. That can bias ROI. " * bool(
        total["unknown"]
    )
    yield quiet(unknown + total["caveat"])


def _groups(rows: Iterable[Row], keys: Sequence[str], query: Sequence[tuple[str, str]] = ()) -> Table:
    def label(row: Row, key: str) -> Cell:
        if key == "label":
            whose = [("player", row["player"])] if row["is_shared"] and row["player"] else []
            return Text(row[key], link=Link("/tournaments", [*query, ("scope", row["scope"]), *whose]))
        if key == "buy_in":
            return wording.money(row[key], row["currency"])
        return wording.FORMATS[row[key]] if key == "format" else wording.cell(row[key])

    names = ["Games" if key == "label" else key.replace("_", "-").capitalize() for key in keys]
    return Table(
        [*names, ">Played", ">Profit", ">ROI %", ">Likely?", ">EV ROI %", ">EV games?", ">Chip EV?"],
        (
            [
                *(label(row, key) for key in keys),
                f"{row['tournaments']:,}",
                [net(row["profit"], row["currency"]), " play" * (row["currency"] == "play")],
                rate(row["roi"]),
                Text(
                    f"{row['roi_low']:+.0f} to {row['roi_high']:+.0f}" if row["roi_margin"] else "", "quiet"
                ),
                rate(row["ev_roi"], 1, row["ev_roi_margin"]),
                f"{row['ev_tournaments']:,}" * (row["ev_roi"] is not None),
                rate(row["chip_ev_per_game"], 0),
            ]
            for row in rows
        ),
    )


def _chips(rows: Iterable[Row], name: str) -> Table:
    return Table(
        [name.capitalize(), ">Hands", ">Chip EV a game", ">All-in EV bb/100"],
        (
            [
                row["group"],
                f"{row['hands']:,}",
                rate(row["chip_ev_per_game"]),
                rate(row["bb_per_100"], 0, row["margin"]),
            ]
            for row in rows
        ),
    )


def listing(rows: Iterable[Row], population: Population) -> Table:
    return Table(
        ["Started?", "Tournament", ">Place", ">Cost", ">Won", ">EV won?", ">Chip EV?"],
        (
            [
                wording.when(row["started_at"], population.settings.zone, "%Y-%m-%d"),
                Text(
                    row["name"] or f"{row['site']} {row['tournament_id']}", "name", Link("/tournament", own)
                ),
                f"{row['place'] or '?'}/{row['entrants'] or '?'}",
                *(
                    wording.money(row[key], row["currency"]) or "?"
                    for key in ("cost", "winnings", "ev_winnings")
                ),
                "?" if row["chip_ev"] is None else rate(row["chip_ev"], 0),
            ]
            for row in rows
            if (own := [("site", row["site"]), ("tournament", row["tournament_id"])])
        ),
    )


def _drawn(population: Population, first: Row, own: pl.DataFrame, in_depth: bool) -> Blocks:
    known, whole = own.drop_nulls("profit").reverse(), own.drop_nulls("chip_ev").reverse()
    profit = (
        Chart(lambda: figures.profit(known, first["currency"] or "free"), "Profit")
        if len(known) > 1
        else None
    )
    chips = Chart(lambda: figures.chips(whole), "Chips") if len(whole) > 1 else None
    finishes = (
        Chart(lambda: result_figures.finishes(own), "Finishes, against chance")
        if first["format"] != "lottery"
        else None
    )
    yield Section("", [pair(profit, chips, finishes)])
    if in_depth:
        within = population.within(
            scope=first["scope"], player=first["player"] if first["is_shared"] else None
        )
        tables = {name: results.chips_by(within, name).to_dicts() for name in results.CHIP_GROUPS}
        yield Section(
            "Where the chips come from",
            [pair(*(_chips(rows, name) for name, rows in tables.items() if rows))],
        )
        if len(by_price := results.totals(population, own, keys := ("buy_in", "speed", "entrants"))) > 1:
            yield Section("By buy-in, speed and field", [_groups(by_price.head(12).to_dicts(), keys)])


def summary(population: Population, played: pl.DataFrame, *, in_depth: bool = False) -> Blocks:
    """The format played most lately is drawn, and each of the others has a line."""
    rows = results.by_person(population, played)
    answers = results.answers(population, rows).to_dicts()
    first = next((each for each in answers if each["cost"]), answers[0])
    yield Section(first["label"], verdict(first), "plain")
    yield Section(
        "", _drawn(population, first, results.behind(first, rows), in_depth), "plain", is_for_pages=True
    )
    if others := [each for each in answers if each is not first]:
        query = population.in_any("scope").filters.pairs()
        yield Section("Other games, judged apart", [_groups(others, ["label"], query)])


def tournaments(
    population: Population,
    *,
    totals: Annotated[bool, Ask("Am I beating these games? ROI and EV ROI.")] = False,
    by: Annotated[str | None, Ask(_BY, "GROUP,...")] = None,
) -> Answer:
    names = list(dict.fromkeys(chosen(by, (*results.GROUPS, *results.CHIP_GROUPS), "grouping"))) if by else []
    played, notes = results.played(population), caveats.tournaments_left_out(population)
    if not len(played):
        options = population.filters.as_options()
        notes.append(
            f"No tournament matches {options}."
            if options
            else "There are no tournaments here. Import their hands or summaries."
        )

    def show(rows: list[Row]) -> Blocks:
        if rows and not (names or totals):
            yield from summary(population, played, in_depth=True)
            yield Section("Results", [listing(rows, population)])
        elif rows and "answer" in rows[0]:
            yield from (Section(row["label"], verdict(row)) for row in rows)
        elif rows and "group" in rows[0]:
            for whose, own in groupby(rows, lambda row: (row["scope"], row["player"])):
                yield Section(wording.scope(*whose), [_chips(list(own), names[0])])
        elif rows:
            yield _groups(rows, [*["player"] * (len({row["player"] for row in rows}) > 1), *names])

    if set(names) & set(results.CHIP_GROUPS):
        if names[1:]:
            raise UsageError(
                f"{', '.join(results.CHIP_GROUPS)} group hands, not tournaments, so each goes alone."
            )
        return Answer(population, results.chips_by(population, names[0]), show, notes)
    rows = results.by_person(population, played)
    if names or (totals and population.joins_scopes):
        joined = rows.with_columns(player=pl.lit(None, pl.String)) if population.joins_scopes else rows
        return Answer(population, results.totals(population, joined, [*names, "player"]), show, notes)
    return Answer(population, results.answers(population, rows) if totals else played, show, notes)
