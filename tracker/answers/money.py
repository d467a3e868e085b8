"""The balance, its entries, and what rake costs."""

from collections.abc import Sequence
from itertools import groupby
from typing import Annotated

import polars as pl

from reports import wording
from reports.blocks import (
    Blocks,
    Button,
    Cell,
    Chart,
    Field,
    Form,
    Link,
    Links,
    Para,
    Section,
    Table,
    Tabs,
    Text,
    Tile,
    Tiles,
    net,
    quiet,
    rate,
)  # fmt: skip
from reports.figures import money as figures
from tracker import amounts
from tracker.answers import ledger, stats
from tracker.answers.answer import Answer, Row
from tracker.answers.feature import Ask
from tracker.answers.ledger import ENTRY_KINDS, SIGNS, Money
from tracker.selection import caveats
from tracker.selection.choices import offered
from tracker.selection.population import Population

_LABELS = {
    "cash_winnings": "Cash games",
    "tournament_winnings": "Tournaments",
    "rakeback": "Rakeback",
    "bonuses": "Bonuses",
    "live": "Live",
    "expenses": "Expenses",
    "deposits": "Deposits",
    "withdrawals": "Withdrawals",
}
_RAKE = ("site", "player", "currency", "game", "scope", "joins_scopes", "kind", "group", "hands", "rake_paid")
_RATES = ("rake_bb_per_100", "bb_per_100_before_rake", "bb_per_100", "std_dev")


def statement(rows: Sequence[Row], key: str) -> list[Row]:
    """With what goes out as negative, so that a row's amounts add up to its `balance`."""
    return [
        {
            key: row[key],
            "currency": row["currency"],
            **{name: row[name] and SIGNS[name] * row[name] for name in _LABELS},
            "balance": row["balance"],
        }
        for row in rows
    ]


def _sums(rows: Sequence[Row], key: str, last: str) -> Table:
    used = [name for name in _LABELS if any(row[name] for row in rows)]

    def line(row: Row) -> list[Cell]:
        parts = (wording.money(row[name] or None, row["currency"]) for name in used)
        return [row[key], *parts, net(row["balance"], row["currency"])]

    headings = [key.capitalize(), *(f">{_LABELS[name]}" for name in used), f">{last}"]
    return Table(headings, map(line, statement(rows, key)))


def _entry_form(row: Row | None, population: Population) -> Form:
    choices = offered(population)
    shown = row or {}
    amount = f"{amounts.written(row['amount'])} {row['currency']}" if row else ""
    has_several_heroes = len(choices["player"]) > 1 or shown.get("player")

    def chosen(name: str, label: str, known: Sequence[str]) -> Field:
        value = shown.get(name) or ""
        return Field(name, label, value, choices={each: each for each in (*known, *filter(None, [value]))})

    fields = [
        chosen("kind", "Kind", list(ENTRY_KINDS)),
        Field("amount", "Amount", amount, "50 EUR"),
        chosen("site", "Room", ["", *choices["site"]]),
        *([chosen("player", "Player", ["", *choices["player"]])] if has_several_heroes else []),
        Field("on", "Day", str(shown.get("on", "")), kind="date"),
        Field("note", "Note", shown.get("note", "")),
    ]
    buttons = [Button("Correct"), Button("Remove", "remove", "1")] if row else [Button("Add")]
    return Form("/money/entry", [("entry", row["entry"])] if row else [], fields, buttons, changes=True)


def _in_depth(found: Money, population: Population) -> Blocks:
    days = [row for row in found.by("day") if row["currency"] == found.currency]
    query = population.filters.pairs()
    periods: dict[str, Blocks] = {
        name: [
            _sums(found.by(name)[::-1], name, "Change"),
            Links([Text("Download as CSV", link=Link("/money.csv", [*query, ("by", name)]))]),
        ]
        for name in ("month", "year")
    }
    if found.lines:
        yield Section(
            "Over time", [Chart(lambda: figures.balance(days, found.currency or "")), Tabs(periods)]
        )
    by_stakes = rake(population)
    if rows := by_stakes.table.to_dicts():
        yield Section("What rake costs in cash games", by_stakes.show(rows))
    entries = [None, *reversed(population.all_play().entries() or ())]
    yield Section(
        "Deposits, withdrawals and other entries", [_entry_form(row, population) for row in entries]
    )
    target = Field("in_currency", "Convert everything to", "".join(population.filters["in_currency"]), "EUR")
    yield Form("/money", population.unconverted().filters.pairs(), [target], [Button("Convert")])


def _tiles(whole: Row, currency: str) -> Tiles:
    def total(*names: str) -> str:
        return wording.money(sum(whole[name] for name in names), currency)

    moved = f"{total('deposits')} put in, {total('withdrawals')} taken out"
    in_tournaments = f"{total('tournament_fees')} of it in tournaments"
    return Tiles(
        [
            Tile(f"Balance in {currency}", net(whole["balance"], currency), moved),
            Tile("Winnings", net(whole["winnings"], currency), "after rake and fees"),
            Tile("Rake and fees", total("rake_paid", "tournament_fees"), in_tournaments),
            Tile("Rakeback and bonuses", total("rakeback", "bonuses")),
        ]
    )


def money(
    population: Population,
    *,
    by: Annotated[str | None, Ask("room, year, month or day: a row for each.", "GROUP")] = None,
) -> Answer:
    found = ledger.of(population)
    notes = [*found.notes, *caveats.tournaments_left_out(population)]

    def show(rows: list[Row]) -> Blocks:
        (whole,) = rows
        if currency := whole["currency"]:
            yield _tiles(whole, currency)
            yield quiet(f"The real money of {wording.names(whole['players']) or 'your entries'}.")
            yield Section("By room", [_sums(whole["rooms"], "room", "Balance")])
        else:
            yield Para("There is no real money here yet. Import hands, or record a deposit.")
        if whole["other_currencies"]:
            yield Section("Not in that balance", [_sums(whole["other_currencies"], "currency", "Balance")])
        yield Section("", _in_depth(found, population), "plain", is_for_pages=True)

    if not by:
        frame = pl.DataFrame([found.figures()], infer_schema_length=None)
        return Answer(population.unconverted(), frame, show, notes, is_one=True)

    def by_group(rows: list[Row]) -> Blocks:
        yield _sums(rows, frame.columns[0], "Change")

    frame = pl.DataFrame(found.by(by), infer_schema_length=None)
    return Answer(population.unconverted(), frame, by_group, notes, "There is no real money here.")


def _rake_line(row: Row) -> list[Cell]:
    return [
        row["group"] or "unknown",
        f"{row['hands']:,}",
        wording.money(row["rake_paid"], row["currency"]),
        rate(row["bb_per_100_before_rake"]),
        wording.number(row["rake_bb_per_100"], 1),
        rate(row["bb_per_100"]),
    ]


def rake(
    population: Population,
    *,
    by: Annotated[str, Ask("stakes, position, or as for `stats`.", "GROUP")] = "stakes",
) -> Answer:
    kinds = [kind for kind in population.filters["kind"] or ("cash",) if kind != "tournament"]
    frame = stats.of(population.within(kind=kinds), by).filter(pl.col("kind").is_in(kinds))
    frame = frame.select(*_RAKE, *_RATES)

    def show(rows: list[Row]) -> Blocks:
        headings = [by.capitalize(), ">Hands", ">Rake", ">bb/100 before", ">Rake bb/100", ">bb/100 after"]
        for (player, games), own in groupby(rows, lambda row: (row["player"], stats.games_of(row))):
            yield Section(f"{player}: {games}", [Table(headings, [_rake_line(row) for row in own])], "plain")

    return Answer(population, frame, show, if_empty="No cash hands match.")
