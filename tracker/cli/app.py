"""The command group, and the options that commands share."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, get_args

import typer

from tracker.cli import output
from tracker.queries.filters import OPTIONS, flag

if TYPE_CHECKING:
    from tracker.database import Database
    from tracker.keeper import Keeper

app = typer.Typer(
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


Db = Annotated[
    Path | None,
    typer.Option("--db", metavar="FOLDER", help="The database; else TRACKER_DB, else your data folder."),
]
Limit = Annotated[
    int | None,
    typer.Option(
        "--limit", "-n", min=0, metavar="N", help="Rows to give; 0 for all. A table shows 25 unless told."
    ),
]
Workers = Annotated[
    int | None, typer.Option(min=1, max=61, metavar="N", help="Processes to use; one per core unless told.")
]
FourColour = Annotated[bool, typer.Option("--four-colour/--two-colour", help="A colour for each suit.")]
TABLE_ROWS = 25


def _version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"hand-history-tracker {version('hand-history-tracker')}")
        raise typer.Exit


@app.callback(epilog="Example: tracker demo")
def _root(
    context: typer.Context,
    db: Db = None,
    version: Annotated[
        bool,
        typer.Option("--version", callback=_version, is_eager=True, metavar="", help="Show the version."),
    ] = False,
) -> None:
    """An open poker tracker. Start with `tracker import FOLDER`, then `tracker report`."""
    context.obj = db


@dataclass
class Call:
    """The shared options of one call."""

    folder: Path | None
    format: Format = Format.TABLE
    show_sql: bool = False
    filters: dict[str, Any] = field(default_factory=dict)

    @property
    def is_table(self) -> bool:
        return self.format is Format.TABLE

    @cached_property
    def db(self) -> "Database":
        from tracker.database import Database

        found = Database(self.folder)
        found.on_wait = _say_waiting
        if self.show_sql:
            found.on_query = lambda query: output.say(f"{query.strip()};\n", wrap=False)
        return found

    @cached_property
    def keeper(self) -> "Keeper":
        from tracker.keeper import Keeper

        found = Keeper(self.folder)
        found.on_wait = _say_waiting
        return found

    def limit(self, typed: int | None) -> int | None:
        return TABLE_ROWS if typed is None and self.is_table else typed

    def give(
        self,
        data: Any,
        show: Callable[[Any], None],
        none: str = "Nothing matches.",
        *,
        whole_hands: bool = False,
    ) -> None:
        """Print a frame or one object, as asked. `show` draws the table; empty rows are explained."""
        rows = data if isinstance(data, dict) else data.to_dicts()
        if not rows:
            output.say(self.db.why_empty(whole_hands=whole_hands, **self.filters) or none)
        if not self.is_table:
            output.write(rows, self.format, [] if isinstance(data, dict) else data.columns)
        elif rows:
            show(rows)


def _say_waiting() -> None:
    output.say("Another tracker is writing to this database. Waiting for it; Ctrl-C gives up.")


def _parameter(name: str, annotation: Any, default: Any = None) -> inspect.Parameter:
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


def _filter_parameters() -> list[inspect.Parameter]:
    found = []
    for name, option in OPTIONS.items():
        about = typer.Option(
            flag(name),
            help=option.metadata["help"],
            metavar=option.metadata["metavar"],
            rich_help_panel="Filters",
        )
        found.append(_parameter(name, Annotated[list[str] | None, about]))
    show = typer.Option("--show-sql", help="Print the query behind the result.", rich_help_panel="Filters")
    return [*found, _parameter("show_sql", Annotated[bool, show], False)]


def command(
    panel: str | None,
    example: str,
    *,
    name: str | None = None,
    filters: bool = False,
    data: bool = True,
    group: typer.Typer = app,
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Register a function that takes a `Call`, then its own options. The shared ones are added here."""

    def register(function: Callable[..., None]) -> Callable[..., None]:
        def run(context: typer.Context, db: Path | None, **options: Any) -> None:
            call = Call(
                db or context.obj, options.pop("format", Format.TABLE), options.pop("show_sql", False)
            )
            if filters:
                call.filters = {key: value for key in OPTIONS if (value := options.pop(key))}
            function(call, **options)

        own = [
            each.replace(kind=each.KEYWORD_ONLY) for each in inspect.signature(function).parameters.values()
        ][1:]
        shared = [
            _parameter(
                "format",
                Annotated[Format, typer.Option(metavar="table|csv|json", help="How to print the result.")],
                Format.TABLE,
            )
        ] * data
        parameters = [
            _parameter("context", typer.Context),
            *own,
            *shared,
            _parameter("db", Db),
            *(_filter_parameters() if filters else ()),
        ]
        for each in parameters:
            if get_args(each.annotation)[:1] == (bool,):
                get_args(each.annotation)[1].metavar = ""  # a flag takes no value, yet help would say <bool>
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {each.name: each.annotation for each in parameters}
        run.__doc__ = function.__doc__
        group.command(name or function.__name__, epilog=f"Example: tracker {example}", rich_help_panel=panel)(
            run
        )
        return function

    return register
