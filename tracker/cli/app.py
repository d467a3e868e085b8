"""The command group, and the options that commands share."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, get_args

import typer

from tracker import notices
from tracker.cli import output
from tracker.queries.options import OPTIONS, Trait, flag

if TYPE_CHECKING:
    from tracker.api.writing import WritableDatabase
    from tracker.database import Database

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
    names_its_rates: bool = False

    @property
    def is_table(self) -> bool:
        return self.format is Format.TABLE

    @cached_property
    def db(self) -> "Database":
        from tracker.database import Database

        found = Database(self.folder)
        found.on_wait = _say_waiting
        if self.show_sql:
            found.on_query = lambda query: notices.say(f"{query.strip()};\n", wrap=False)
        return found

    @cached_property
    def writable(self) -> "WritableDatabase":
        from tracker.api.writing import WritableDatabase

        found = WritableDatabase(self.folder)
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
            notices.say(self.db.why_empty(whole_hands=whole_hands, **self.filters) or none)
        if not self.is_table:
            output.write(rows, self.format, [] if isinstance(data, dict) else data.columns)
        elif rows:
            show(rows)


def _say_waiting() -> None:
    notices.say("Another tracker is writing to this database. Waiting for it; Ctrl-C gives up.")


def _parameter(name: str, annotation: Any, default: Any = None) -> inspect.Parameter:
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


def _filter_parameters() -> list[inspect.Parameter]:
    found = []
    for name, option in OPTIONS.items():
        panel = "Filters on one decision" if option.traits & Trait.DECISION else "Filters"
        about = typer.Option(flag(name), help=option.help, metavar=option.metavar, rich_help_panel=panel)
        if option.metavar:
            found.append(_parameter(name, Annotated[list[str] | None, about]))
        else:
            found.append(_parameter(name, Annotated[bool, about], False))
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
    heads_group: bool = False,
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Register a function that takes a `Call`, then its own options. The shared ones are added here."""

    def register(function: Callable[..., None]) -> Callable[..., None]:
        def run(context: typer.Context, db: Path | None, **options: Any) -> None:
            if heads_group and context.invoked_subcommand:
                context.obj = db or context.obj
                return
            call = Call(
                db or context.obj, options.pop("format", Format.TABLE), options.pop("show_sql", False)
            )
            if filters:
                call.filters = {key: value for key in OPTIONS if (value := options.pop(key))}
            function(call, **options)
            if (
                "in_currency" in call.filters
                and not call.names_its_rates
                and (note := call.db.conversion_note(**call.filters))
            ):
                notices.say(note)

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
        epilog = f"Example: tracker {example}"
        if heads_group:
            group.callback(invoke_without_command=True, epilog=epilog)(run)
            app.add_typer(group, name=name or function.__name__, rich_help_panel=panel)
        else:
            # So that an amount such as -50EUR is not taken for options.
            settings = {"ignore_unknown_options": True} if any(p.name == "signed_amount" for p in own) else {}
            group.command(
                name or function.__name__, epilog=epilog, rich_help_panel=panel, context_settings=settings
            )(run)
        return function

    return register
