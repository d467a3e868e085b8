"""Commands for the money that hands do not show."""

from typing import Annotated

import typer

from reports import wording
from tracker import notices
from tracker.cli import output, terminal
from tracker.cli.app import SUBCOMMANDS, Call, command

group = SUBCOMMANDS["money"] = typer.Typer()
Site = Annotated[str | None, typer.Option(metavar="TEXT", help="The room whose balance it changes.")]
Player = Annotated[str | None, typer.Option(metavar="NAME", help="Whose it is; else the room's main hero's.")]
On = Annotated[str | None, typer.Option(metavar="DATE", help="Such as 2026-03-01; today unless told.")]
Note = Annotated[str | None, typer.Option(metavar="TEXT", help="Any words.")]
Entry = Annotated[int, typer.Argument(metavar="N", help="Its number in `tracker money list`.")]


def _show(rows: list[output.Row]) -> None:
    def line(row: output.Row) -> list[terminal.Cell]:
        amount = wording.money(row["amount"], row["currency"])
        room = ", ".join(filter(None, [row["site"], row["player"]]))
        return [str(row["entry"]), str(row["on"]), row["kind"], amount, room, terminal.short(row["note"], 28)]

    terminal.table([">#", "Day", "Kind", ">Amount", "Room", "Note"], map(line, rows))


def _list(call: Call, only: int | None = None) -> None:
    frame = call.db.entries()
    frame = frame.filter(entry=only) if only else frame
    call.give_rows(frame, _show, "There is no entry. Try `tracker money add deposit 50EUR`.")


@command(None, "money add deposit 50EUR --site pokerstars", group=group, takes_negatives=True)
def add(
    call: Call,
    kind: Annotated[
        str, typer.Argument(metavar="KIND", help="deposit, withdrawal, rakeback, bonus, live or expense.")
    ],
    amount: Annotated[str, typer.Argument(metavar="AMOUNT", help="Such as 50EUR; a live loss is -50EUR.")],
    site: Site = None,
    player: Player = None,
    on: On = None,
    note: Note = None,
) -> None:
    """Record money that the hands do not show."""
    _list(call, call.db.add_entry(kind, amount, site=site, player=player, on=on, note=note or ""))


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
    player: Player = None,
    on: On = None,
    note: Note = None,
) -> None:
    """Correct an entry."""
    call.db.correct_entry(entry, kind=kind, amount=amount, site=site, player=player, on=on, note=note)
    _list(call, entry)


@command(None, "money remove 1", group=group)
def remove(call: Call, entry: Entry) -> None:
    """Remove an entry."""
    notices.say(f"Removed entry {entry}. `tracker undelete {call.db.remove_entry(entry)}` brings it back.")
    _list(call)
