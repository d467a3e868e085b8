"""Commands that list what was played."""

import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from reports import wording
from tracker import notices
from tracker.cli import output, terminal
from tracker.cli.app import TABLE_ROWS, Call, Limit, command
from tracker.cli.output import Row
from tracker.errors import UsageError

_SQL_ROWS = 1_000


def note_more(rows: Sequence[Row], limit: int | None) -> None:
    if limit is None and len(rows) == TABLE_ROWS:
        notices.say(f"The first {TABLE_ROWS} are shown; --limit 0 shows all.")


@command("Results", "sessions --since 7d", filters=True)
def sessions(call: Call, limit: Limit = None) -> None:
    """List sessions, the latest first."""

    def show(rows: list[Row]) -> None:
        zone = call.db.settings.zone
        terminal.table(
            [">#", "Started", ">Time", "Played", ">Hands", ">Net", ">Adjusted", ">bb/100"],
            (
                [
                    str(r["session_id"]),
                    wording.when(r["started_at"], zone),
                    wording.duration(r["hours"]),
                    wording.money_kind(r["kind"], r["currency"]),
                    f"{r['hands']:,}",
                    terminal.net(r["net"], r["currency"]),
                    terminal.net(r["adjusted_net"], r["currency"]),
                    terminal.rate(r["bb_per_100"]),
                ]
                for r in rows
            ),
        )
        if any(row["kind"] == "tournament" for row in rows):
            notices.say("Tournament rows are in chips; `tracker tournaments` gives the money.")
        note_more(rows, limit)

    call.give(
        call.db.sessions(limit=call.limit(limit), **call.filters),
        show,
        "These hands are undated or have no hero, so they form no session.",
    )


@command("Results", "hands --cards QQ+ --sort lost", filters=True)
def hands(
    call: Call,
    sort: Annotated[str, typer.Option(metavar="ORDER", help="latest, pot, won or lost.")] = "latest",
    limit: Limit = None,
) -> None:
    """List hands."""

    def show(rows: list[Row]) -> None:
        zone = call.db.settings.zone
        terminal.table(
            ["Hand", "Played", "Pos", "Cards", "Board", ">Net", ">bb"],
            (
                [
                    r["hand_id"],
                    wording.when(r["played_at"], zone),
                    r["position"],
                    terminal.cards(r["cards"]),
                    terminal.cards(r["board"]),
                    terminal.net(r["net"], r["currency"]),
                    terminal.rate(r["net_bb"]),
                ]
                for r in rows
            ),
        )
        note_more(rows, limit)

    call.give(call.db.hands(sort=sort, limit=call.limit(limit), **call.filters), show)


@command("Results", "mucked --session last", filters=True)
def mucked(call: Call, limit: Limit = None) -> None:
    """List cards that were mucked at showdown, and what beat them."""

    def show(rows: list[Row]) -> None:
        zone = call.db.settings.zone
        for r in rows:
            terminal.line(
                f"{wording.when(r['played_at'], zone)}  #{r['hand_id']}  ",
                terminal.cards(r["board"]),
                style="bold",
            )
            terminal.line(
                "  ",
                terminal.short(r["player"], 22),
                " mucked ",
                terminal.cards(r["cards"]),
                f"  {r['made_hand'] or ''}",
            )
            if r["beaten_by"]:
                terminal.line(
                    "  ",
                    terminal.short(r["beaten_by"], 22),
                    " won with ",
                    terminal.cards(r["winning_cards"]),
                    f"  {r['winning_hand'] or ''}",
                )
        note_more(rows, limit)

    call.give(
        call.db.mucked(limit=call.limit(limit), **call.filters),
        show,
        "No mucked cards are known in these hands.",
        whole_hands=True,
    )


@command("Results", 'sql "SELECT position, sum(net) FROM player_hands WHERE is_hero GROUP BY ALL"')
def sql(
    call: Call,
    query: Annotated[
        str | None,
        typer.Argument(metavar="QUERY", help="One SELECT; - reads it from stdin. With --schema, a table."),
    ] = None,
    schema: Annotated[
        bool, typer.Option("--schema", help="List tables and columns with their meanings.")
    ] = False,
) -> None:
    """Run one read-only query."""
    if schema:
        call.give(call.db.schema(query), _show_schema)
        return
    if not query:
        raise UsageError('Give a query, such as tracker sql "FROM sessions", or --schema to see the tables.')
    frame = call.db.sql(_piped() if query == "-" else query, limit=_SQL_ROWS + 1 if call.is_table else None)
    if not call.is_table:
        output.write(frame.to_dicts(), call.format, frame.columns)
        return
    headers = [(">" if kind.is_numeric() else "") + name.lstrip(">") for name, kind in frame.schema.items()]
    terminal.table(headers, ([wording.cell(value) for value in row] for row in frame.head(_SQL_ROWS).rows()))
    if len(frame) > _SQL_ROWS:
        notices.say(f"The first {_SQL_ROWS:,} rows are shown; --format csv gives all.")


def _piped() -> str:
    from parsers.text import decoding

    if sys.stdin.isatty() or not hasattr(sys.stdin, "buffer"):
        return sys.stdin.read()
    data = sys.stdin.buffer.read()  # as text, Windows would read it in the local code page
    if not (encoding := decoding.detect(data)):
        raise UsageError("What was piped in is not text.")
    return encoding.decode(data)


def _show_schema(rows: list[Row]) -> None:
    from tracker import definitions

    for table in dict.fromkeys(row["table"] for row in rows):
        terminal.line(table, style="bold underline")
        terminal.paragraph(definitions.tables()[table])
        for row in rows:
            if row["table"] == table:
                terminal.line(
                    terminal.text(f"  {row['column']}", "bold"), terminal.text(f"  {row['type']}", "dim")
                )
                terminal.paragraph(row["meaning"], indent="      ")
        terminal.line()
