"""Commands for what the user types in: notes, tags, aliases and settings."""

from typing import Annotated

import typer

from reports import wording
from tracker import notices, settings
from tracker.cli import terminal
from tracker.cli.app import Call, command
from tracker.cli.output import Row
from tracker.errors import UsageError, one_of

Site = Annotated[
    str | None, typer.Option(metavar="TEXT", help="The room, where the name or id alone is not enough.")
]
_TAGS = "SELECT tag, site, hand_id, played_at FROM tags JOIN hands USING (hand_key) ORDER BY tag, played_at"
_NOTES = "SELECT player, site, colour, note FROM notes ORDER BY ALL"


def _show(rows: list[Row]) -> None:
    headings = [name.replace("_", " ").capitalize() for name in rows[0]]
    terminal.table(headings, ([wording.cell(value) for value in row.values()] for row in rows))


def _list(call: Call, query: str, column: str, wanted: str | None, if_empty: str) -> None:
    frame = call.db.sql(query)
    frame = frame.filter(frame[column].str.to_lowercase() == wanted.lower()) if wanted else frame
    call.give_rows(frame, _show, if_empty)


@command("Players", 'note RiverOtter "Never folds top pair" --colour green')
def note(
    call: Call,
    player: Annotated[
        str | None, typer.Argument(metavar="PLAYER", help="Left out, every note is listed.")
    ] = None,
    text: Annotated[str | None, typer.Argument(metavar="TEXT", help='The note; "" clears it.')] = None,
    colour: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help='red, orange, yellow, green, blue or purple; "" clears it.'),
    ] = None,
    site: Site = None,
) -> None:
    """Write or list notes and colours on players."""
    if player and (text is not None or colour is not None):
        call.db.note(player, text, colour=colour, site=site)
    _list(call, _NOTES, "player", player, "There is no note.")


@command("Results", "tag last review")
def tag(
    call: Call,
    hand_id: Annotated[
        str | None,
        typer.Argument(metavar="HAND_ID", help="An id or `last`. Left out, every tag is listed."),
    ] = None,
    tags: Annotated[list[str] | None, typer.Argument(metavar="TAG")] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Take these tags off.")] = False,
    site: Site = None,
) -> None:
    """Tag a hand, or list tags. Find tagged hands with --tag."""
    if hand_id and tags:
        call.db.tag(hand_id, *tags, remove=remove, site=site)
    _list(call, _TAGS, "hand_id", None if hand_id == "last" else hand_id, "There is no tag.")


@command("Players", "alias Me pokerstars:Hero ggpoker:Hero")
def alias(
    call: Call,
    name: Annotated[
        str | None, typer.Argument(metavar="ALIAS", help="Left out, every alias is listed.")
    ] = None,
    players: Annotated[
        list[str] | None, typer.Argument(metavar="PLAYER", help="Each a name, or site:name.")
    ] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Remove the alias.")] = False,
) -> None:
    """Join one person's screen names."""
    if remove and (players or not name):
        raise UsageError("--remove takes just the alias: tracker alias NAME --remove")
    if name and (players or remove):
        call.db.alias(name, *(players or ()))
    _list(call, "SELECT alias, site, player FROM aliases ORDER BY ALL", "alias", name, "There is no alias.")


@command("Upkeep", "config time_zones.ggpoker Europe/Paris")
def config(
    call: Call,
    key: Annotated[
        str | None, typer.Argument(metavar="KEY", help="Left out, every setting is listed.")
    ] = None,
    value: Annotated[
        str | None, typer.Argument(metavar="VALUE", help="Commas separate a list's items.")
    ] = None,
    reset: Annotated[bool, typer.Option("--reset", help="Restore this setting's default.")] = False,
) -> None:
    """Show or change settings."""
    folder = call.writable.path
    if key and (value is not None or reset):
        call.writable.configure({key: None if reset else value})
    values = settings.load(folder).flat()
    if key and not (reset and key not in values):
        names = [name for name in values if name.startswith(f"{key}.")] or [one_of(key, values, "setting")]
        values = {name: values[name] for name in names}

    def show(found: Row) -> None:
        for name, setting in found.items():
            words = ", ".join(setting) if isinstance(setting, list) else wording.cell(setting)
            terminal.paragraph(f"{name} = {words}")
        notices.say(f"Kept in {folder / settings.FILE_NAME}", wrap=False)

    call.give(values, show)
