"""Commands that write a page."""

import sys
import webbrowser
from pathlib import Path
from typing import Annotated, Any

import typer

from tracker import notices
from tracker.cli import terminal
from tracker.cli.app import Call, FourColour, command
from tracker.cli.scopes import show_others

Output = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="Where to write the page.")
]
NoOpen = Annotated[bool, typer.Option("--no-open", help="Do not open a browser.")]
Bankroll = Annotated[
    str | None, typer.Option("--bankroll", metavar="AMOUNT", help="Such as 3000bb, 500USD or 100buyins.")
]


def open_browser(url: str, no_open: bool) -> None:
    if not no_open and sys.stdout.isatty():
        webbrowser.open(url)


def deliver(html: str, path: Path, no_open: bool) -> None:
    path = path.expanduser().resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(html, "utf-8")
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
    no_open: NoOpen = False,
) -> None:
    """Write a report: one HTML file that works offline."""
    deliver(
        call.db.report(bankroll=bankroll, stats=stat or (), **call.filters),
        output_file or Path("report.html"),
        no_open,
    )


@command("Results", "replay last --bb", data=False)
def replay(
    call: Call,
    hand_id: Annotated[
        str, typer.Argument(metavar="HAND_ID", help="As `tracker hands` prints it, or `last`.")
    ],
    output_file: Output = None,
    site: Annotated[str | None, typer.Option(metavar="TEXT", help="The room, if two share the id.")] = None,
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


@command("Results", "bankroll --bankroll 3000bb", filters=True)
def bankroll(
    call: Call,
    amount: Bankroll = None,
    risk: Annotated[float, typer.Option(metavar="PERCENT", help="The risk of ruin that you accept.")] = 5,
    horizon: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Hands (100,000) or tournaments (1,000) to look ahead."),
    ] = None,
    adjusted: Annotated[bool, typer.Option("--adjusted", help="Use all-in adjusted results.")] = False,
    withdraw: Annotated[
        str | None,
        typer.Option(metavar="AMOUNT", help="Taken out each month, such as 50EUR; else as so far."),
    ] = None,
    output_file: Output = None,
    no_open: NoOpen = False,
) -> None:
    """Is the bankroll enough? Win rate, risk of ruin and downswings."""
    options = {"risk": risk, "horizon": horizon, "adjusted": adjusted, "withdraw": withdraw, **call.filters}
    call.names_its_rates = True
    figures = call.db.bankroll(amount, **options).row(0, named=True)
    if (
        not figures["hands"]
        and not figures.get("tournaments")
        and (reason := call.db.why_empty(**call.filters))
    ):
        notices.say(reason)
    call.give(figures, _show_bankroll)
    if output_file:
        deliver(call.db.bankroll_page(amount, **options), output_file, no_open)


def _show_bankroll(figures: dict[str, Any]) -> None:
    answer, *reasons = figures["advice"]
    terminal.paragraph(answer, "bold")
    for reason in reasons:
        terminal.line()
        terminal.paragraph(reason, "dim" if reason is reasons[-1] else "")
    show_others(figures)
