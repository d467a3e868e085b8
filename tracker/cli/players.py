"""Commands about how people play."""

from itertools import groupby
from typing import Annotated

import typer
from rich.text import Text

from reports import wording
from tracker import notices
from tracker.cli import terminal
from tracker.cli.app import Call, Limit, command
from tracker.cli.output import Row
from tracker.cli.results import note_more
from tracker.cli.scopes import show_others, show_scope
from tracker.cli.stat_tables import (
    game_of,
    name_with_icon,
    show_card,
    show_heading,
    show_key,
    show_rows,
    value,
)

MinHands = Annotated[int, typer.Option(min=1, metavar="N", help="Leave out players with fewer hands.")]
_MOST_CARDS = 3


@command("Players", "stats --by position", filters=True)
def stats(
    call: Call,
    players: Annotated[
        list[str] | None, typer.Argument(metavar="PLAYER", help="The hero if left out.")
    ] = None,
    everyone: Annotated[bool, typer.Option("--all", help="Everyone, the most hands first.")] = False,
    by: Annotated[
        str | None,
        typer.Option(
            metavar="GROUP",
            help="position, stakes, site, starting_hand, stack_depth, players, month, weekday, hour, "
            "day, pot_type, position_group or m_zone.",
        ),
    ] = None,
    wide: Annotated[bool, typer.Option("--wide", help="Show every stat in the table.")] = False,
    detail: Annotated[
        bool, typer.Option("--detail", help="Add counts, 95% intervals and estimates.")
    ] = False,
    min_hands: MinHands = 1,
    limit: Limit = None,
) -> None:
    """Show stats and profiles, with their samples."""
    call.filters |= {"everyone": everyone, "player": [*(players or ()), *call.filters.get("player", ())]}
    limit_now = limit if by else call.limit(limit)
    frame = call.db.stats(
        by=by,
        min_hands=min_hands,
        detail=detail or (call.is_table and not everyone and not by),
        **call.filters,
    )

    def show(rows: list[Row]) -> None:
        settings = call.db.settings
        if not by and (detail or (len(rows) <= _MOST_CARDS and not everyone)):
            for row in rows:
                show_card(row, settings, wide)
                terminal.line()
        elif by:
            for _, group in groupby(
                rows, lambda r: [r[key] for key in ("site", "player", "kind", "game", "currency")]
            ):
                show_heading((own := list(group))[0])
                if detail:
                    for row in own:
                        show_card(row | {"player": row["group"] or "unknown"}, settings, wide)
                else:
                    show_rows(own, by.replace("_", " ").capitalize(), settings, wide)
                terminal.line()
        else:
            for game in dict.fromkeys(map(game_of, rows)):
                terminal.line(game, style="bold")
                show_rows([row for row in rows if game_of(row) == game], "Player", settings, wide)
                terminal.line()
            show_key(rows)
            note_more(rows, limit)
        terminal.paragraph(f"? marks fewer than {settings.hud.thin_sample} chances, and a blank none.", "dim")

    call.give(
        frame.head(limit_now) if limit_now else frame,
        show,
        "No named player has that many hands here. Anonymous opponents get no stats.",
    )


@command("Players", "opponents --session last", filters=True)
def opponents(
    call: Call,
    sort: Annotated[str, typer.Option(metavar="ORDER", help="weakest or hands.")] = "weakest",
    min_hands: MinHands = 20,
    limit: Limit = None,
) -> None:
    """Who is weak? Opponents, ranked by how much they limp and call."""

    def show(rows: list[Row]) -> None:
        settings = call.db.settings

        def both(row: Row, stat: str) -> Text:
            estimate = wording.number(row[f"{stat}_estimate"])
            return Text.assemble(value(row, stat, settings), (f" ({estimate})" if estimate else "", "dim"))

        terminal.table(
            ["Player", "Site", ">Hands", ">VPIP (est)", ">PFR (est)", ">AF", ">WTSD", ">Weakness"],
            (
                [
                    name_with_icon(r),
                    r["site"],
                    f"{r['hands']:,}",
                    both(r, "vpip"),
                    both(r, "pfr"),
                    value(r, "af", settings),
                    value(r, "wtsd", settings),
                    wording.number(r["weakness"], signed=True),
                ]
                for r in rows
            ),
        )
        terminal.line()
        show_key(rows)
        terminal.paragraph(
            "Estimates are pulled toward the pool, the more so the smaller the sample. "
            "Weakness is how many points more of their hands they limp or call with than the pool does. "
            "For one player: tracker report --player NAME",
            "dim",
        )
        note_more(rows, limit)

    frame = call.db.opponents(sort=sort, min_hands=min_hands, limit=call.limit(limit), **call.filters)
    call.give(
        frame,
        show,
        f"No named opponent here has {min_hands} hands. Try a lower --min-hands; anonymous rooms have none.",
    )


@command("Players", "leaks --since 90d", filters=True)
def leaks(
    call: Call,
    everything: Annotated[
        bool, typer.Option("--all", help="Also list the spots where nothing was found.")
    ] = False,
    limit: Limit = None,
) -> None:
    """Where is money lost? Findings, the costliest first."""
    about = call.db.latest_scope(**call.filters)
    # A person is shown one scope; a script gets every scope's rows.
    frame = call.db.leaks(everything=everything, latest=call.is_table, **call.filters)
    if call.is_table and about["scope"]:
        show_scope(about)

    def show(rows: list[Row]) -> None:
        if not any(row["verdict"] == "leak" for row in rows):
            terminal.paragraph("No leak is proven by this sample.\n", "bold")
        for r in rows:
            style = {"leak": "bold red", "differs": "bold yellow"}.get(r["verdict"], "bold")
            terminal.line(
                terminal.text(r["verdict"].upper(), style),
                f"  {r['spot']}",
            )
            digits = 2 if r["category"] in ("losing", "decision") else 0
            interval = f"{wording.number(r['low'], digits)} to {wording.number(r['high'], digits)}"
            terminal.paragraph(
                f"{r['sentence']} Sample {r['sample']:,}; 95% interval {interval} ({r['unit']}).", indent="  "
            )
            terminal.line(
                f"  tracker {'review' if r['category'] == 'decision' else 'hands'} {r['filter']}", style="dim"
            )
            terminal.line()
        note_more(rows, limit)

    call.give(
        frame.head(call.limit(limit) or len(frame)),
        show,
        "Nothing stands out in this sample. More hands may show more; --all lists what was tested.",
    )
    if skipped := call.db.leaks_not_tested(**call.filters):
        notices.say(skipped)
    if call.is_table and len(frame):
        notices.say(
            "LEAK and DIFFERS hold even allowing for the many comparisons made. "
            "Differing from the pool is not always a mistake."
        )
    if call.is_table:
        show_others(about)
