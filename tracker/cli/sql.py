"""Asking in SQL."""

import sys
from typing import Annotated

import typer

from reports import wording
from tracker import notices
from tracker.cli import output, terminal
from tracker.cli.app import Call, command
from tracker.cli.output import Row
from tracker.errors import UsageError

_SQL_ROWS = 1_000


@command("Study", 'sql "SELECT position, sum(net) FROM player_hands WHERE is_hero GROUP BY ALL"')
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
        call.give_rows(call.db.schema(query), _show_schema, "There are no tables.")
        return
    if not query:
        raise UsageError('Give a query, such as tracker sql "FROM sessions", or --schema to see the tables.')
    frame = call.db.sql(_piped() if query == "-" else query, limit=_SQL_ROWS + 1 if call.is_table else None)
    if not call.is_table:
        output.write(frame.to_dicts(), call.format, frame.columns)
        return
    headers = [_header(name, kind.is_numeric()) for name, kind in frame.schema.items()]
    terminal.table(headers, ([wording.cell(value) for value in row] for row in frame.head(_SQL_ROWS).rows()))
    if len(frame) > _SQL_ROWS:
        notices.say(f"The first {_SQL_ROWS:,} rows are shown; --format csv gives all.")


def _header(name: str, is_number: bool) -> str:
    """A column's own > or ? must not be read as a mark of the layout."""
    words = f"{name} " if name.endswith("?") else name
    return (">" if is_number else "") + words.lstrip(">")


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
                column = terminal.text(row["column"], "bold") + terminal.text(f"  {row['type']}", "dim")
                terminal.flow(column, first="  ")
                terminal.paragraph(row["meaning"], indent="      ")
        terminal.line()
