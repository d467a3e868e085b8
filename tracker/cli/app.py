"""The command group, and the options that commands share."""

import inspect
import os
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tracker import notices
from tracker.cli import output
from tracker.errors import UsageError
from tracker.selection.options import EVERYDAY, OPTIONS

if TYPE_CHECKING:
    import polars as pl

    from tracker.database.whole import Database
    from tracker.database.writing import WritableDatabase

app = typer.Typer(
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
SUBCOMMANDS: dict[str, typer.Typer] = {}  # of the features that have some, by name


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


Db = Annotated[
    Path | None,
    typer.Option("--db", metavar="FOLDER", help="Another database than the usual one."),
]
Form = Annotated[Format, typer.Option(metavar="FORM", help="table, csv or json.", show_default=False)]
Workers = Annotated[
    int | None, typer.Option(min=1, max=61, metavar="N", help="Processes; else one per core.")
]
FourColour = Annotated[bool, typer.Option("--four-colour/--two-colour", help="A colour for each suit.")]


def _version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"hand-history-tracker {version('hand-history-tracker')}")
        raise typer.Exit


@app.callback(epilog="Example: tracker import ~/poker/histories")
def _root(
    context: typer.Context,
    db: Db = None,
    version: Annotated[
        bool,
        typer.Option("--version", callback=_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """An open poker tracker. Start with `tracker demo`, or with `tracker app`."""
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
        from tracker.database.whole import Database

        found = Database(self.folder)
        found.on_wait = _say_waiting
        if self.show_sql:
            found.on_query = lambda query: notices.say(f"{query.strip()};\n", wrap=False)
        return found

    @cached_property
    def writable(self) -> "WritableDatabase":
        from tracker.database.writing import WritableDatabase

        found = WritableDatabase(self.folder)
        found.on_wait = _say_waiting
        return found

    def give(self, record: dict[str, Any], show: Callable[[Any], None]) -> None:
        """Print one object as asked. `show` draws it for a person."""
        if self.is_table:
            show(record)
        else:
            output.write(record, self.format)

    def give_rows(
        self, frame: "pl.DataFrame", show: Callable[[list[output.Row]], None], if_empty: str
    ) -> None:
        if not self.is_table:
            output.write(frame.to_dicts(), self.format, frame.columns)
        elif frame.is_empty():
            notices.say(if_empty)
        else:
            show(frame.to_dicts())


def _say_waiting() -> None:
    notices.say("Another tracker is writing to this database. Waiting for it; Ctrl-C gives up.")


def parameter(name: str, annotation: Any, default: Any = None) -> inspect.Parameter:
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


def is_completing() -> bool:
    """The shell is asking what may be typed next."""
    return "_TRACKER_COMPLETE" in os.environ


def _filter_parameters(example: str) -> list[inspect.Parameter]:
    """Help shows the everyday filters and the example's. `filters --help` has all, as has the shell's completion."""
    shows_all = example.startswith("filters ") or is_completing()
    panel = "Filters (all of them: tracker filters --help)"
    found = []
    for name, option in OPTIONS.items():
        if option.group:
            about = typer.Option(
                option.flag,
                help=option.help,
                metavar=option.metavar or None,
                rich_help_panel=option.group if shows_all else panel,
                hidden=not (shows_all or name in EVERYDAY or option.flag in example.split()),
            )
            kind, default = (list[str] | None, None) if option.metavar else (bool, False)
            found.append(parameter(name, Annotated[kind, about], default))
    show = typer.Option("--show-sql", help="Print the query behind the result.", hidden=not shows_all)
    return [*found, parameter("show_sql", Annotated[bool, show], False)]


def _hand_on(context: typer.Context, call: Call) -> None:
    """What was typed before a subcommand means the same as after it, or is refused."""
    name = context.invoked_subcommand or ""
    group = context.command
    takes = {each.name for each in group.commands[name].params}  # type: ignore[attr-defined]
    given = {
        key: values[-1] if isinstance(values, list) and not values[1:] else values
        for key, values in call.filters.items()
    }
    if refused := [key for key, value in given.items() if key not in takes or isinstance(value, list)]:
        raise UsageError(
            f"`{group.name} {name}` does not take {OPTIONS[refused[0]].flag} like that. See its --help."
        )
    context.obj = call.folder
    context.default_map = {name: given | {"format": call.format.value}}


def _declare(run: Callable[..., None], parameters: list[inspect.Parameter]) -> None:
    """Typer reads a command's options from its signature."""
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in parameters}


def command(
    panel: str | None,
    example: str,
    *,
    name: str | None = None,
    filters: bool = False,
    data: bool = True,
    takes_negatives: bool = False,
    group: typer.Typer = app,
    subcommands: typer.Typer | None = None,
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Register a function that takes a `Call`, then its own options. The shared ones are added here."""

    def register(function: Callable[..., None]) -> Callable[..., None]:
        def run(context: typer.Context, db: Path | None, **options: Any) -> None:
            call = Call(
                db or context.obj, options.pop("format", Format.TABLE), options.pop("show_sql", False)
            )
            call.filters = {each.name: value for each in chosen_by if (value := options.pop(each.name, None))}
            if subcommands and context.invoked_subcommand:
                _hand_on(context, call)
            else:
                function(call, **options)

        chosen_by = _filter_parameters(example) if filters else []
        _call, *declared = inspect.signature(function).parameters.values()
        own = [each.replace(kind=each.KEYWORD_ONLY) for each in declared]
        if data:
            own.append(parameter("format", Form, Format.TABLE))
        _declare(run, [parameter("context", typer.Context), *own, parameter("db", Db), *chosen_by])
        run.__doc__ = function.__doc__
        epilog = f"Example: tracker {example}"
        if subcommands:
            subcommands.callback(invoke_without_command=True, epilog=epilog)(run)
            group.add_typer(subcommands, name=name or function.__name__, rich_help_panel=panel)
        else:
            settings = {"ignore_unknown_options": takes_negatives}  # else -50EUR is taken for options
            group.command(
                name or function.__name__, epilog=epilog, rich_help_panel=panel, context_settings=settings
            )(run)
        return function

    return register
