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
    signed,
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
_NONE = "There are no tournaments here. Add their hands or summaries with `tracker import FOLDER`."
UNKNOWN = Text("unknown", "quiet")
_SHORT_FORMATS = {
    "lottery": "Spins",
    "sit_and_go": "Sit & Go",
    "multi_table": "MTTs",
    "knockout": "Knockouts",
    "satellite": "Satellites",
    "unknown": "Unknown",
}


def _percent(value: float | None) -> Cell:
    return UNKNOWN if value is None else signed(f"{wording.number(value, 1, signed=True)}%")


def _share(total: Row, name: str) -> str:
    """A range, where a room prints one sum for prize and bounties."""
    ends = dict.fromkeys(wording.percent(total[f"{name}_{end}"], 0) for end in ("low", "high"))
    return " to ".join(ends)


def _tiles(total: Row) -> Tiles:
    currency, with_chips = total["currency"], total["chip_ev_tournaments"]
    price = wording.money(total["average_buy_in"], currency)
    of_profit = f"ITM {_share(total, 'itm')} in {wording.count(total['tournaments'], 'game')}, at {price}"
    of_roi, of_ev = [], ""
    if total["roi_margin"]:
        of_roi.append(f"likely {total['roi_low']:+.0f}% to {total['roi_high']:+.0f}%")
    if total["bounty_roi_high"]:
        of_roi.append(f"bounties repay {_share(total, 'bounty_roi')} of the cost")
    if total["ev_roi"] is not None and total["ev_tournaments"] < total["tournaments"]:
        of_ev = f"in {total['ev_tournaments']:,} of them, whose ROI is {total['roi_of_ev_tournaments']:+.1f}%"
    chips = rate(total["chip_ev_per_game"], 1, total["chip_ev_margin"]) if with_chips else UNKNOWN
    return Tiles(
        [
            Tile("Profit", net(total["profit"], currency), of_profit),
            Tile("ROI", _percent(total["roi"]), "; ".join(of_roi)),
            Tile("EV ROI", _percent(total["ev_roi"]), of_ev),
            Tile("Chip EV a game", chips, f"in {wording.count(with_chips, 'game')}" if with_chips else ""),
        ]
    )


def verdict(total: Row) -> Blocks:
    yield Para(total["answer"], "answer")
    if total["tournaments"]:
        yield _tiles(total)
    unknown = f"Left out, with no known result: {total['unknown']:,}. That can bias ROI. "
    yield quiet(unknown + total["caveat"] if total["unknown"] else total["caveat"])


def _ev_roi(row: Row) -> Cell:
    """Where it covers only some of the games, their real ROI stands beside it."""
    if row["ev_roi"] is None or row["ev_tournaments"] == row["tournaments"]:
        return rate(row["ev_roi"], 1, row["ev_roi_margin"])
    real = f" vs {row['roi_of_ev_tournaments']:+.1f} in {row['ev_tournaments']:,}"
    return [*rate(row["ev_roi"]), Text(real, "quiet")]


def _groups(rows: Sequence[Row], keys: Sequence[str], links_from: Population | None = None) -> Table:
    def label(row: Row, key: str) -> Cell:
        if key == "buy_in":
            return wording.money(row[key], row["currency"])
        if key != "format":
            return wording.cell(row[key])
        if not links_from:
            return _SHORT_FORMATS[row[key]]
        whose = [("player", row["player"])] if row["is_shared"] and row["player"] else []
        query = [*links_from.in_any("scope").filters.pairs(), ("scope", row["scope"]), *whose]
        return Text(_SHORT_FORMATS[row[key]], link=Link("/tournaments", query))

    if len({row["player"] for row in rows}) > 1 or (links_from and any(row["is_shared"] for row in rows)):
        keys = ["player", *keys]
    names = [key.replace("_", "-").capitalize() for key in keys]

    def line(row: Row) -> list[Cell]:
        likely = f"{row['roi_low']:+.0f} to {row['roi_high']:+.0f}" if row["roi_margin"] else ""
        return [
            *(label(row, key) for key in keys),
            f"{row['tournaments']:,}",
            [net(row["profit"], row["currency"]), {"play": " play", None: " free"}.get(row["currency"], "")],
            rate(row["roi"]),
            Text(likely, "quiet"),
            _ev_roi(row),
            rate(row["chip_ev_per_game"], 0),
        ]

    return Table(
        [*names, ">Played", ">Profit", ">ROI %", ">Likely?", ">EV ROI %?", ">Chip EV?"], map(line, rows)
    )


def _chips(rows: Iterable[Row], name: str) -> Table:
    def line(row: Row) -> list[Cell]:
        per_100 = rate(row["bb_per_100"], 0, row["margin"])
        return [row["group"], f"{row['hands']:,}", rate(row["chip_ev_per_game"]), per_100]

    return Table([name.capitalize(), ">Hands", ">Chip EV a game", ">All-in EV bb/100"], map(line, rows))


def listing(rows: Iterable[Row], population: Population) -> Table:
    def line(row: Row) -> list[Cell]:
        site, number = row["site"], row["tournament_id"]
        page = Link("/tournament", [("site", site), ("tournament", number)])
        return [
            wording.when(row["started_at"], population.settings.zone, "%Y-%m-%d"),
            Text(row["name"] or f"{site} {number}", "name", page),
            f"{row['place'] or '?'}/{row['entrants'] or '?'}",
            *(wording.money(row[key], row["currency"]) or "?" for key in ("cost", "winnings", "ev_winnings")),
            "?" if row["chip_ev"] is None else rate(row["chip_ev"], 0),
        ]

    headings = ["Started?", "Tournament", ">Place", ">Cost", ">Won", ">EV won?", ">Chip EV?"]
    return Table(headings, map(line, rows))


def _drawn(population: Population, first: Row, own: pl.DataFrame, in_depth: bool) -> Blocks:
    known, whole = own.drop_nulls("profit").reverse(), own.drop_nulls("chip_ev").reverse()
    charts = []
    if len(known) > 1:
        charts.append(Chart(lambda: figures.profit(known, first["currency"] or "free"), "Profit"))
    if len(whole) > 1:
        charts.append(Chart(lambda: figures.chips(whole), "Chips"))
    if first["format"] != "lottery":
        charts.append(Chart(lambda: result_figures.finishes(own), "Finishes, against chance"))
    yield Section("", [pair(*charts)])
    if in_depth:
        whose = first["player"] if first["is_shared"] else None
        within = population.within(scope=first["scope"], player=whose)
        grouped = {name: results.chips_by(within, name).to_dicts() for name in results.CHIP_GROUPS}
        tables = [_chips(rows, name) for name, rows in grouped.items() if rows]
        yield Section("Where the chips come from", [pair(*tables)])
        keys = ("buy_in", "speed", "entrants")
        if len(by_price := results.totals(population, own, [*keys, "player"])) > 1:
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
    if others := [each for each in answers if each is not first and each["tournaments"]]:
        yield Section("Other games, judged apart", [_groups(others, ["site", "format"], population)])
    if unknown := sum(each["unknown"] for each in answers if each is not first):
        yield quiet(f"Other games with no known result, and so left out: {unknown:,}.")


def tournaments(
    population: Population,
    *,
    totals: Annotated[bool, Ask("Am I beating these games? ROI and EV ROI.")] = False,
    by: Annotated[str | None, Ask(_BY, "GROUP,...")] = None,
) -> Answer:
    names = list(dict.fromkeys(chosen(by, (*results.GROUPS, *results.CHIP_GROUPS), "grouping"))) if by else []
    played = results.played(population)
    notes = [*caveats.tournaments_left_out(population), *results.nameless(population, played)]
    if not len(played):
        options = population.filters.as_options()
        notes.append(f"No tournament matches {options}." if options else _NONE)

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
            yield _groups(rows, names)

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
