"""Commands for going over finished hands: their prices, and one as text for a second opinion."""

from typing import Annotated

import typer

from reports import wording
from tracker import notices
from tracker.cli import terminal
from tracker.cli.app import Call, Limit, command
from tracker.cli.output import Row
from tracker.cli.scopes import show_others, show_scope

_REVIEWED = 10


@command("Start here", "review --session last", filters=True)
def review(
    call: Call,
    everything: Annotated[
        bool,
        typer.Option("--all", help="Every bet or raise faced and every push or fold, the sound ones too."),
    ] = False,
    limit: Limit = None,
) -> None:
    """Which decisions cost money? The costliest first."""
    most = _REVIEWED if limit is None and call.is_table else limit
    frame = call.db.review(everything=everything, latest=call.is_table, limit=most, **call.filters)
    about = call.db.latest_scope(**call.filters)
    if call.is_table and about["scope"]:
        show_scope(about)

    def show(rows: list[Row]) -> None:
        for row in rows:
            style = {"mistake": "bold red", "good": "bold green"}.get(row["verdict"], "bold")
            cost = f"  -{row['cost_bb']:.{1 if row['cost_bb'] >= 0.95 else 2}f} bb" if row["cost_bb"] else ""
            board = ("  on ", terminal.cards(row["board"])) if row["board"] else ()
            terminal.line(
                terminal.text(row["verdict"].upper() + cost, style),
                "  ",
                terminal.cards(row["cards"]),
                *board,
                terminal.text(f"  {row['position']}  #{row['hand_id']}", "dim"),
            )
            terminal.paragraph(row["sentence"], indent="  ")
            terminal.line()
        if limit is None and len(rows) == most:
            terminal.paragraph(
                f"The first {most} are shown; --limit 0 shows all, and `tracker replay ID` one hand.", "dim"
            )

    is_priced = len(frame) or (
        not everything and len(call.db.review(everything=True, latest=call.is_table, **call.filters))
    )
    call.give(
        frame, show, "No decision here was found to cost anything." if is_priced else wording.NOT_PRICED
    )
    if about["scope"]:
        notices.say(call.db.review_basis(**call.filters))
    if call.is_table:
        show_others(about)


@command("Study", "share last --hide-names --hide-result", data=False)
def share(
    call: Call,
    hand_id: Annotated[
        str, typer.Argument(metavar="HAND_ID", help="As `tracker hands` prints it, or `last`.")
    ],
    site: Annotated[str | None, typer.Option(metavar="TEXT", help="The room, if two share the id.")] = None,
    bb: Annotated[bool, typer.Option("--bb/--chips", help="Amounts in big blinds.")] = True,
    hide_names: Annotated[bool, typer.Option("--hide-names", help="Positions in place of names.")] = False,
    hide_result: Annotated[
        bool, typer.Option("--hide-result", help="Stop before your last decision.")
    ] = False,
) -> None:
    """Print a hand as text for a forum or a coach."""
    for line in call.db.share(
        hand_id, site=site, in_bb=bb, hide_names=hide_names, hide_result=hide_result
    ).split("\n"):
        terminal.line(line)
