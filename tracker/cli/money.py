"""Commands about the money."""

from itertools import groupby
from typing import Annotated

import typer

from reports import wording
from tracker import notices
from tracker.cli import output, terminal
from tracker.cli.app import Call, command
from tracker.cli.output import Row

group = typer.Typer()
Site = Annotated[str | None, typer.Option(metavar="TEXT", help="The room whose balance it changes.")]
On = Annotated[str | None, typer.Option(metavar="DATE", help="Such as 2026-03-01; today unless told.")]
Note = Annotated[str | None, typer.Option(metavar="TEXT", help="Any words.")]
Entry = Annotated[int, typer.Argument(metavar="N", help="Its number in `tracker money list`.")]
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


def _show_rows(rows: list[Row], key: str, last: str) -> None:
    used = [name for name in (*_LABELS, "rake_paid") if any(row[name] for row in rows)]
    terminal.table(
        [key.capitalize(), *(f">{_LABELS.get(name, '(Rake)')}" for name in used), f">{last}"],
        (
            [
                row[key],
                *(wording.money(row[n] or None, row["currency"]) for n in used),
                terminal.net(row["balance"], row["currency"]),
            ]
            for row in rows
        ),
    )


def _show(found: Row) -> None:
    currency = found["currency"]
    if not currency:
        terminal.paragraph(
            "There is no real money here yet. Import hands, or try `tracker money add deposit 50EUR`."
        )
        return
    terminal.line(f"Balance in {currency}: ", terminal.net(found["balance"], currency), style="bold")
    terminal.paragraph(f"The real money of {wording.names(found['players']) or 'your entries'}.")
    terminal.line()
    _show_rows(
        [*found["rooms"], *[found | {"room": "in all"}] * (len(found["rooms"]) != 1)], "room", "Balance"
    )
    if found["other_currencies"]:
        terminal.line()
        terminal.line("Not in that balance:")
        _show_rows(found["other_currencies"], "currency", "Balance")
    terminal.line()
    terminal.paragraph(
        " ".join(["Rake and tournament fees are already out of the winnings.", *found["notes"]]), "dim"
    )


@command("Results", "money --in EUR", filters=True, group=group, heads_group=True)
def money(
    call: Call,
    by: Annotated[
        str | None, typer.Option(metavar="GROUP", help="room, year, month or day: a row for each.")
    ] = None,
) -> None:
    """Winnings, rake, rakeback, deposits and the balance."""
    call.names_its_rates = True
    figures = call.db.money(**call.filters).row(0, named=True)
    if not by:
        call.give(figures, _show)
        return
    frame = call.db.money(by=by, **call.filters)
    call.give(
        frame, lambda rows: _show_rows(rows, frame.columns[0], "Change"), "There is no real money here."
    )
    for note in figures["notes"]:
        notices.say(note)


def _list(call: Call, only: int | None = None) -> None:
    frame = call.db.entries()
    frame = frame.filter(entry=only) if only else frame
    if not call.is_table:
        output.write(frame.to_dicts(), call.format, frame.columns)
    elif frame.is_empty():
        notices.say("There is no entry. Try `tracker money add deposit 50EUR`.")
    else:
        terminal.table(
            [">#", "Day", "Kind", ">Amount", "Room", "Note"],
            (
                [
                    str(r["entry"]),
                    str(r["on"]),
                    r["kind"],
                    wording.money(r["amount"], r["currency"]),
                    r["site"] or "",
                    terminal.short(r["note"], 28),
                ]
                for r in frame.to_dicts()
            ),
        )


@command(None, "money add deposit 50EUR --site pokerstars", group=group)
def add(
    call: Call,
    kind: Annotated[
        str, typer.Argument(metavar="KIND", help="deposit, withdrawal, rakeback, bonus, live or expense.")
    ],
    signed_amount: Annotated[
        str, typer.Argument(metavar="AMOUNT", help="Such as 50EUR; a live loss is -50EUR.")
    ],
    site: Site = None,
    on: On = None,
    note: Note = None,
) -> None:
    """Record money that the hands do not show."""
    _list(call, call.db.add_entry(kind, signed_amount, site=site, on=on, note=note or ""))


@command(None, "money list", name="list", group=group)
def list_(call: Call) -> None:
    """List the entries."""
    _list(call)


@command(None, "money edit 1 --amount 60EUR", group=group)
def edit(
    call: Call,
    entry: Entry,
    kind: Annotated[str | None, typer.Option("--kind", metavar="KIND", help="As for `add`.")] = None,
    amount: Annotated[str | None, typer.Option("--amount", metavar="AMOUNT", help="As for `add`.")] = None,
    site: Site = None,
    on: On = None,
    note: Note = None,
) -> None:
    """Correct an entry."""
    call.db.correct_entry(entry, kind=kind, amount=amount, site=site, on=on, note=note)
    _list(call, entry)


@command(None, "money remove 1", group=group)
def remove(call: Call, entry: Entry) -> None:
    """Remove an entry."""
    call.db.remove_entry(entry)
    _list(call)


@command("Results", "rake --by position", filters=True)
def rake(
    call: Call,
    by: Annotated[str, typer.Option(metavar="GROUP", help="stakes, position, or as for `stats`.")] = "stakes",
) -> None:
    """Rake in bb/100, and the win rate before and after it."""

    def show(rows: list[Row]) -> None:
        for (player, site, game, currency), own in groupby(
            rows, lambda r: (r["player"], r["site"], r["game"], r["currency"])
        ):
            terminal.line(f"{player} on {site}, cash {currency}, {wording.game(game)}", style="bold")
            terminal.table(
                [by.capitalize(), ">Hands", ">Rake", ">bb/100 before", ">Rake bb/100", ">bb/100 after"],
                (
                    [
                        r["group"] or "unknown",
                        f"{r['hands']:,}",
                        wording.money(r["rake_paid"], currency),
                        terminal.rate(r["bb_per_100_before_rake"]),
                        wording.number(r["rake_bb_per_100"], 1),
                        terminal.rate(r["bb_per_100"]),
                    ]
                    for r in own
                ),
            )
            terminal.line()

    call.give(call.db.rake(by=by, **call.filters), show, "No cash hands match.")
