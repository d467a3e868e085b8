"""The story of one tournament."""

import polars as pl

from reports import wording
from reports.blocks import (
    Blocks,
    Button,
    Cards,
    Cell,
    Chart,
    Field,
    Form,
    Para,
    Section,
    Table,
    Text,
    Tile,
    Tiles,
    net,
    quiet,
    rate,
)
from reports.figures import tournaments as figures
from tracker.answers import hands, review, tournament_results
from tracker.answers.answer import Answer, Row, page_of
from tracker.answers.tournaments import UNKNOWN
from tracker.errors import NoHandsError, UsageError
from tracker.risk import prizes
from tracker.selection.population import Population


def _tiles(row: Row) -> Tiles:
    currency = row["currency"]
    won, cost = (wording.money(row[key], currency) or "?" for key in ("winnings", "cost"))
    place = f"{row['place'] or '?'} of {row['entrants'] or '?'}"
    profit = UNKNOWN if row["profit"] is None else net(row["profit"], currency)
    ev = wording.money(row["ev_winnings"], currency) or UNKNOWN
    chips = Tile("Chip EV", UNKNOWN, "hands are missing")
    if row["chip_ev"] is not None:
        chips = Tile("Chip EV", rate(row["chip_ev"], 0), f"really {row['chips_won']:+,.0f}")
    return Tiles(
        [
            Tile("Place", place, wording.count(row["hands"], "hand")),
            Tile("Profit", profit, f"{won} won for {cost}"),
            Tile("EV winnings", ev, row["ev_unknown"] or "without all-in luck"),
            chips,
        ]
    )


def _all_ins(rows: list[Row], population: Population) -> Section:
    def line(row: Row) -> list[Cell]:
        out = ", out" if row["stack"] + row["net"] == 0 else ""
        return [
            Text(f"{row['number']}{out}", link=hands.replay_link(row, population.filters.pairs())),
            wording.number(row["stack_bb"], 1),
            Cards(row["cards"]),
            [part for held in row["against"] or () for part in (Cards(held), " ")],
            Cards(row["board"]),
            wording.percent(row["all_in_equity"], 0),
            rate(row["net"], 0),
            rate(row["adjusted_net"], 0),
        ]

    headings = ["Hand", ">Stack (bb)", "Yours", "Against", "Board?", ">Equity", ">Chips", ">Chip EV?"]
    blank = quiet("Equity is blank where the betting went on to the river.")
    return Section("All-ins", [Table(headings, map(line, rows)), blank])


def story(population: Population, row: Row, replayed: list[int]) -> Blocks:
    """The hands that it tells of are added to `replayed`."""
    played = population.run("tournament_hands")
    started = wording.when(row["started_at"], population.settings.zone)
    yield quiet(f"{wording.scope(row['scope'], row['player'])}, #{row['tournament_id']}, {started}")
    yield _tiles(row)
    if played["stack_bb"].count():
        yield Section("Your stack", [Chart(lambda: figures.stack(played))])
        yield review.costliest(population, 5, replayed)
    if all_ins := played.filter(pl.col("was_all_in") | (pl.col("stack") + pl.col("net") == 0)).to_dicts():
        replayed += [each["hand_key"] for each in all_ins]
        yield _all_ins(all_ins, population)


def _prizes(population: Population, shown: Row) -> Section | None:
    (row,) = population.unconverted().run("tournaments").to_dicts()
    if row["format"] == "lottery":
        return None
    places = prizes.of(row, population.settings) or []
    number = row["tournament_id"]
    worth, currency = 1.0, row["currency"]
    if row["cost"]:  # they are converted as the cost was
        worth = float(shown["cost"] / row["cost"])
        currency = shown["currency"]
    listed = wording.names([wording.money(prize * worth, currency) for prize in places], 12)
    whose = {number: "this tournament"}
    if row["format"] != "unknown":
        whose[row["format"]] = f"all {wording.FORMATS[row['format']]} that list none"
    fields = [
        Field("prizes", "From first place down", population.settings.prizes.get(number, ""), "50%, 30%, 20%"),
        Field("for", "For", choices=whose),
    ]
    none = "The summary does not list them. With them, the last table is judged by ICM."
    return Section(
        "Prizes", [Para(listed or none), Form("/prizes", (), fields, [Button("Save")], changes=True)]
    )


def tournament(population: Population) -> Answer:
    rows = tournament_results.played(population).to_dicts() if "tournament" in population.filters else []
    if not rows:
        raise NoHandsError("No such tournament is here. Choose one from the list of tournaments.")
    if rows[1:]:
        raise UsageError("Several tournaments match. Give one number, and its site.")
    (row,) = rows
    title = row["name"] or "Tournament"
    return page_of(population, lambda: [*story(population, row, []), _prizes(population, row)], title)
