"""Sessions, with the money of the tournaments begun in each."""

from collections.abc import Iterable

from reports import wording
from reports.blocks import Blocks, Cell, Link, Section, Table, Text, net, rate
from tracker.answers.answer import Answer, Row
from tracker.selection.population import Population


def _won(row: Row) -> list[Cell]:
    if row["kind"] != "tournament":
        return [net(row["net"], row["currency"]), net(row["adjusted_net"], row["currency"])]
    if row["tournament_profit"] is None:
        return [
            Text(f"{wording.money(row[key], 'chips', signed=True)} chips", "quiet")
            for key in ("net", "adjusted_net")
        ]
    currency, left_out = row["tournament_currency"], row["tournaments_left_out"]
    covers = f" in {row['tournaments'] - left_out} of {row['tournaments']}" if left_out else ""
    profit = net(row["tournament_profit"], currency)
    unit = " play" if currency == "play" else ""
    return [[profit, Text(unit + covers, "quiet")], None]


def table(rows: Iterable[Row], population: Population) -> Table:
    query = population.in_any("session").filters.pairs()
    return Table(
        [">#", "Started", ">Time?", "Played?", ">Hands", ">Net", ">All-in EV?", ">bb/100"],
        (
            [
                Text(str(row["session_id"]), link=Link(f"/sessions/{row['session_id']}", query)),
                wording.when(row["started_at"], population.settings.zone),
                wording.duration(row["hours"]),
                wording.money_kind(row["kind"], row["currency"]),
                f"{row['hands']:,}",
                *_won(row),
                rate(row["bb_per_100"]),
            ]
            for row in rows
        ),
    )


def sessions(population: Population) -> Answer:
    def show(rows: list[Row]) -> Blocks:
        yield Section("", [table(rows, population)])

    found = population.one_person().run("sessions")
    events = found.filter(kind="tournament")
    is_partial = events["tournament_profit"].null_count() or events["tournaments_left_out"].sum()
    note = (
        "A tournament counts for the session in which it began. Unknown results and other currencies are "
        "left out; a session with no result shows chips."
    )
    notes = [note] if is_partial else []
    return Answer(
        population, found, show, notes, "These hands are undated or have no hero, so they form no session."
    )
