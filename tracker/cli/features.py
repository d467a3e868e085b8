"""A command for every feature. Its options are the feature's parameters."""

import inspect
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tracker import notices
from tracker.answers.feature import Feature, Parameter, Scopes
from tracker.cli import output, terminal
from tracker.cli.app import Call, command, parameter

if TYPE_CHECKING:
    from tracker.answers.answer import Answer
    from tracker.selection.population import Population

_MOST_OTHERS = 6


def _option(each: Parameter) -> inspect.Parameter:
    declared, kind, about = each
    if about.flag == "-":
        typed = typer.Argument(metavar=about.metavar, help=about.help, show_default=False)
    else:
        metavar = None if kind is bool else about.metavar
        typed = typer.Option(each.flag, metavar=metavar, help=about.help, hidden=not about.help)
    # What has its own reader arrives as text.
    return parameter(declared.name, Annotated[str | None if about.read else kind, typed], declared.default)


def register(feature: Feature, app: typer.Typer, subcommands: typer.Typer | None, *, in_full: bool) -> None:
    """A list of commands needs only their first lines, and so loads no feature."""

    def run(
        call: Call, limit: int | None = None, output_file: Any = None, no_open: bool = False, **options: Any
    ) -> None:
        answers = _answer(call, feature, options, limit)
        if output_file:
            from tracker.cli import pages
            from tracker.database.pages import as_file

            pages.deliver(as_file(feature.heading, answers[0]), output_file, no_open)

    limit = typer.Option(
        "--limit", "-n", min=0, metavar="N", help=f"Rows; 0 for all. A table shows {feature.rows}."
    )
    own = []
    if in_full:
        own = [*map(_option, feature.parameters()), parameter("limit", Annotated[int | None, limit])]
    if feature.saves_page:
        from tracker.cli import pages

        own += [parameter("output_file", pages.Output), parameter("no_open", pages.NoOpen, False)]
    run.__signature__ = inspect.Signature([parameter("call", Call), *own])  # type: ignore[attr-defined]
    run.__doc__ = feature.help
    example = f"{feature.name} {feature.example}".strip()
    filters = in_full and feature.is_filtered
    add = command(
        feature.panel, example, name=feature.name, filters=filters, group=app, subcommands=subcommands
    )
    add(run)


def _answer(call: Call, feature: Feature, options: dict[str, Any], limit: int | None) -> list["Answer"]:
    from tracker.answers.answer import ask, notes_of, table_of

    population = call.db.select(call.filters)
    most = (feature.rows if limit is None and call.is_table else limit) or None
    answers = ask(feature, population, options, most=most and most + 1)
    table = table_of(answers)
    if call.is_table:
        _show(answers, most)
        _offer_other_games(answers[-1], population, feature)
    else:
        rows = table.head(most or len(table)).to_dicts()
        output.write(rows[0] if answers[0].is_one else rows, call.format, table.columns)
    for note in notes_of(answers):
        notices.say(note)
    if most and len(table) > most and limit is None:
        notices.say(f"The first {most} are shown; --limit 0 shows all.")
    return answers


def _show(answers: Sequence["Answer"], most: int | None) -> None:
    from tracker.cli import drawing
    from tracker.selection import scopes

    for answer in answers:
        rows = answer.table[:most].to_dicts()
        if rows or not answer.if_empty:
            if answer.population.scopes:
                terminal.heading(scopes.label(answer.population), "bold underline")
            drawing.draw(answer.show(rows))
        if most and not (most := most - len(rows)):
            break


def _offer_other_games(answer: "Answer", asked: "Population", feature: Feature) -> None:
    from tracker.selection import scopes
    from tracker.selection.filters import as_options

    others = answer.others
    if others is None and feature.scopes is Scopes.LEAD and answer.population.scopes:
        others = scopes.others(asked, answer.population)
    if others:
        terminal.gap()
        terminal.paragraph("Kept apart; add one of these to see it, or --scope all to join them:", "dim")
        for other in others[:_MOST_OTHERS]:
            terminal.line(f"  {as_options(other.query)}  ({other.size})", style="dim")
        if others[_MOST_OTHERS:]:
            terminal.line(f"  `tracker scopes` lists {len(others) - _MOST_OTHERS} more.", style="dim")
