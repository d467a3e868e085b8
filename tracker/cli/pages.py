"""Commands that make something to keep or send on."""

import sys
import webbrowser
from pathlib import Path
from typing import Annotated

import typer

from tracker import notices
from tracker.cli.app import Call, FourColour, command
from tracker.text import for_terminal

Output = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="Where to write the page.")
]
NoOpen = Annotated[bool, typer.Option("--no-open", help="Do not open a browser.")]
HandId = Annotated[str, typer.Argument(metavar="HAND_ID", help="As `tracker hands` prints it, or `last`.")]
Site = Annotated[str | None, typer.Option(metavar="TEXT", help="The room, if two share the id.")]
Bankroll = Annotated[
    str | None, typer.Option("--bankroll", metavar="AMOUNT", help="Such as 3000bb, 500USD or 100buyins.")
]


def open_browser(url: str, no_open: bool) -> None:
    if not no_open and sys.stdout.isatty():
        webbrowser.open(url)


def deliver(html: str, path: Path, no_open: bool) -> None:
    from tracker import saving

    path = saving.save_page(path, html)
    notices.say(f"Wrote {path}", wrap=False)
    open_browser(path.as_uri(), no_open)


@command("Start here", "report --session last", filters=True, data=False)
def report(
    call: Call,
    output_file: Output = None,
    bankroll: Bankroll = None,
    stat: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A stat to draw over time; may be repeated.")
    ] = None,
    private: Annotated[
        bool, typer.Option("--private", help="For your eyes: with your balance and notes.")
    ] = False,
    no_open: NoOpen = False,
) -> None:
    """Write a report: one HTML file that works offline."""
    html = call.db.report(bankroll=bankroll, stats=stat or (), private=private, **call.filters)
    deliver(html, output_file or Path("report.html"), no_open)


@command("Results", "replay last --bb", data=False)
def replay(
    call: Call,
    hand_id: HandId,
    output_file: Output = None,
    site: Site = None,
    bb: Annotated[bool, typer.Option("--bb", help="Amounts in big blinds.")] = False,
    hide_names: Annotated[
        bool, typer.Option("--hide-names", help="Leave names and ids out of the file.")
    ] = False,
    four_colour: FourColour = True,
    no_open: NoOpen = False,
) -> None:
    """Write a page that steps through a hand."""
    html = call.db.replay(hand_id, site=site, in_bb=bb, hide_names=hide_names, four_colour=four_colour)
    deliver(html, output_file or Path("replay.html"), no_open)


@command("Study", "share last --hide-result", data=False)
def share(
    call: Call,
    hand_id: HandId,
    site: Site = None,
    bb: Annotated[bool, typer.Option("--bb/--chips", help="Amounts in big blinds.")] = True,
    hide_names: Annotated[
        bool, typer.Option("--hide-names/--names", help="Positions in place of names.")
    ] = True,
    hide_result: Annotated[
        bool, typer.Option("--hide-result", help="Stop before your last decision.")
    ] = False,
) -> None:
    """Print a hand as text for a forum or a coach."""
    text = call.db.share(hand_id, site=site, in_bb=bb, hide_names=hide_names, hide_result=hide_result)
    print(for_terminal(text))
