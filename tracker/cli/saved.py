"""Commands for what users save under a name: stats of their own, and filters."""

from pathlib import Path
from typing import Annotated

import typer

from reports import wording
from tracker import notices
from tracker.cli import output, terminal
from tracker.cli.app import Call, command
from tracker.definitions import Stat
from tracker.errors import UsageError


def _show_stats(rows: list[output.Row]) -> None:
    for row in rows:
        terminal.line(row["name"], style="bold")
        terminal.paragraph(f"chance: {row['chance']}\ntaken:  {row['taken']}", indent="  ")


def _show_filters(rows: list[output.Row]) -> None:
    for row in rows:
        terminal.paragraph(f"{row['name']}: {row['filters']}")


@command(
    "Study", "define turn_stab --chance \"street = 'turn' AND facing = 'none'\" --taken \"action = 'bet'\""
)
def define(
    call: Call,
    name: Annotated[
        str | None, typer.Argument(metavar="NAME", help="Left out, your stats are listed.")
    ] = None,
    chance: Annotated[str | None, typer.Option(metavar="SQL", help="A condition on decisions.")] = None,
    taken: Annotated[
        str | None, typer.Option(metavar="SQL", help="Another, for a chance that was taken.")
    ] = None,
    label: Annotated[str, typer.Option(metavar="TEXT", help="How pages name it.")] = "",
    remove: Annotated[bool, typer.Option("--remove", help="Remove the stat.")] = False,
    export: Annotated[Path | None, typer.Option(metavar="FILE", help="Write all your stats as TOML.")] = None,
    load: Annotated[Path | None, typer.Option("--import", metavar="FILE", help="Read such a file.")] = None,
) -> None:
    """Make a stat of your own. It works on all past hands."""
    from tracker import saving

    if load:
        call.db.import_definitions(load.read_text("utf-8-sig", "replace"))
    if name and remove:
        call.db.undefine(name)
    elif name and chance is not None and taken is not None:
        call.db.define(name, chance=chance, taken=taken, label=label)
        if Stat(name, label, chance, taken).is_biased:
            notices.say(f"{wording.SHOWDOWN_BIAS} It is not compared with the pool.")
    elif name or chance or taken or remove:
        raise UsageError("Give a NAME, with --chance and --taken, or with --remove.")
    if export:
        saving.save_stats(export, call.db.export_definitions())
    none = "You have no stats of your own. `tracker sql --schema decisions` lists what they can use."
    call.give_rows(call.db.definitions(), _show_stats, none)


@command("Study", "filters defending --position BB --versus BTN", filters=True)
def filters(
    call: Call,
    name: Annotated[
        str | None, typer.Argument(metavar="NAME", help="Left out, saved filters are listed.")
    ] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Remove these saved filters.")] = False,
) -> None:
    """Save filters under a name, for --saved."""
    if name and remove:
        call.db.remove_filters(name)
    elif name:
        call.db.save_filters(name, **call.filters)
    call.give_rows(call.db.saved_filters(), _show_filters, "No filters are saved.")
