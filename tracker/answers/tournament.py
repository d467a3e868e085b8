"""The story of one tournament."""

import polars as pl

from reports import wording
from reports.blocks import (
    Blocks,
    Button,
    Cards,
    Chart,
    Field,
    Form,
    Para,
    Part,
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


def _against(row: Row) -> list[Part]:
    return [part for held in row["against"] or () for part in (Cards(held), " ")]


def story(population: Population, row: Row, replayed: list[int]) -> Blocks:
    """The hands that it tells of are added to `replayed`."""
    played, currency = population.run("tournament_hands"), row["currency"]
    won, cost = (wording.money(row[key], currency) or "?" for key in ("winnings", "cost"))
    has_chips = row["chip_ev"] is not None
    yield quiet(
        f"{wording.scope(row['scope'], row['player'])}, #{row['tournament_id']}, "
        f"{wording.when(row['started_at'], population.settings.zone)}"
    )
    yield Tiles(
        [
            Tile(
                "Place",
                f"{row['place'] or '?'} of {row['entrants'] or '?'}",
                wording.count(row["hands"], "hand"),
            ),
            Tile(
                "Profit",
                UNKNOWN if row["profit"] is None else net(row["profit"], currency),
                f"{won} won for {cost}",
            ),
            Tile(
                "EV winnings",
                wording.money(row["ev_winnings"], currency) or UNKNOWN,
                row["ev_unknown"] or "without all-in luck",
            ),
            Tile(
                "Chip EV",
                rate(row["chip_ev"], 0) if has_chips else UNKNOWN,
                f"really {row['chips_won']:+,.0f}" if has_chips else "hands are missing",
            ),
        ]
    )
    if played["stack_bb"].count():
        yield Section("Your stack", [Chart(lambda: figures.stack(played))])
        yield review.costliest(population, 5, replayed)
    if all_ins := played.filter(pl.col("was_all_in") | (pl.col("stack") + pl.col("net") == 0)).to_dicts():
        replayed += [each["hand_key"] for each in all_ins]
        lines = (
            [
                Text(
                    f"{each['number']}{', out' * (each['stack'] + each['net'] == 0)}",
                    link=hands.replay_link(each, population.filters.pairs()),
                ),
                wording.number(each["stack_bb"], 1),
                Cards(each["cards"]),
                _against(each),
                Cards(each["board"]),
                wording.percent(each["all_in_equity"], 0),
                rate(each["net"], 0),
                rate(each["adjusted_net"], 0),
            ]
            for each in all_ins
        )
        headings = ["Hand", ">Stack (bb)", "Yours", "Against", "Board?", ">Equity", ">Chips", ">Chip EV?"]
        yield Section(
            "All-ins",
            [Table(headings, lines), quiet("Equity is blank where the betting went on to the river.")],
        )


def _prizes(population: Population, shown: Row) -> Section | None:
    (row,) = population.unconverted().run("tournaments").to_dicts()
    if row["format"] == "lottery":
        return None
    places, number = prizes.of(row, population.settings) or [], row["tournament_id"]
    # They are converted as the cost was.
    worth, currency = (
        (float(shown["cost"] / row["cost"]), shown["currency"]) if row["cost"] else (1, row["currency"])
    )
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
    return page_of(
        population,
        lambda: [*story(population, rows[0], []), _prizes(population, rows[0])],
        rows[0]["name"] or "Tournament",
    )
