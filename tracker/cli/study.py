"""Commands for studying play."""

from pathlib import Path
from typing import Annotated

import typer

from reports import wording
from tracker import notices
from tracker.cli import output, terminal
from tracker.cli.app import Call, Limit, command
from tracker.cli.output import Row
from tracker.cli.scopes import show_others, show_scope
from tracker.errors import UsageError
from tracker.queries.options import ACTIONS

_BIASED = (
    "These cards were seen mostly at showdown, so they are a biased sample. --fair keeps only a fair one."
)
_REVIEWED = 10
_NONE = "No decision matches."


def _label(value: object) -> str:
    return "unknown" if value is None else wording.cell(value)


def _show_spots(rows: list[Row], keys: list[str], whose: str = "") -> None:
    used = [action for action in ACTIONS if any(row[action] for row in rows)]
    terminal.table(
        [
            *(key.replace("_", " ").capitalize() for key in keys or [""]),
            ">Decisions",
            *(f">{a.capitalize()} %" for a in used),
            ">bb a hand",
            ">±95%",
        ],
        (
            [
                *([terminal.short(_label(row[key]), 20) for key in keys] or [row.get("whose", whose)]),
                f"{row['decisions']:,}",
                *(wording.number(row[action], 1) for action in used),
                terminal.rate(row["adjusted_bb_per_hand"], 2),
                wording.number(row["margin"], 2),
            ]
            for row in rows
        ),
    )
    if any(row["biased"] for row in rows):
        terminal.paragraph(_BIASED, "yellow")


@command("Study", "spots --street flop --facing bet --by made", filters=True)
def spots(
    call: Call,
    by: Annotated[
        str | None,
        typer.Option(
            metavar="COLUMN,...",
            help="made, draw, size, board, position, versus, player, or any column of decisions.",
        ),
    ] = None,
    limit: Limit = None,
) -> None:
    """How often each action is taken in a spot."""
    frame = call.db.spots(by=by, latest=call.is_table, **call.filters)

    def show(rows: list[Row]) -> None:
        show_scope(about := call.db.latest_scope(**call.filters))
        if not by and not call.filters.get("pool"):
            on_cards = any(call.filters.get(name) for name in ("made", "draw", "cards"))
            whose = "The pool, any cards" if on_cards else "The pool"
            rows += [row | {"whose": whose} for row in call.db.pool_spots(**call.filters).to_dicts()]
        _show_spots(rows, frame.columns[: frame.columns.index("decisions")], "Selected")
        terminal.paragraph("Results are for the whole hand, all-in adjusted.", "dim")
        if len(frame) > len(rows):
            notices.say(f"The first {len(rows)} of {len(frame):,} are shown; --limit 0 shows all.")
        show_others(about)

    call.give(frame.head(call.limit(limit) or len(frame)), show, _NONE)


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

    call.give(frame, show, "No decision here was found to cost anything.")
    if about["scope"]:
        notices.say(call.db.review_basis(**call.filters))
    if call.is_table:
        show_others(about)


@command("Study", "ranges --position BB --versus BTN --facing raise", filters=True)
def ranges(
    call: Call,
    chart: Annotated[
        str | None,
        typer.Option(metavar="RANGES", help="Your own, to compare with: 'raise: TT+,AQs+; call: 22-99'."),
    ] = None,
) -> None:
    """What is done with each starting hand in a spot."""
    from tracker.odds.ranges import GRID

    def show(rows: list[Row]) -> None:
        show_scope(call.db.latest_scope(**call.filters))
        by_hand, styles = (
            {row["starting_hand"]: row for row in rows},
            {"raise": "red", "bet": "red", "call": "green", "check": "blue"},
        )
        for line in GRID:
            usual = {hand: max(ACTIONS, key=by_hand[hand].__getitem__) for hand in line if hand in by_hand}
            letters = {hand: "x" if action == "check" else action[0] for hand, action in usual.items()}
            terminal.line(
                *(
                    terminal.text(
                        f"{hand:>3} {letters.get(hand, '.')} ", styles.get(usual.get(hand, ""), "dim")
                    )
                    for hand in line
                )
            )
        terminal.paragraph("The usual action: f fold, x check, c call, r raise; a dot was never seen.", "dim")
        if any(row["biased"] for row in rows):
            terminal.paragraph(_BIASED, "yellow")
        if chart:
            wrong = sorted((row for row in rows if row["departures"]), key=lambda row: -row["departures"])
            terminal.line()
            terminal.line(
                f"Against the chart: {wording.count(sum(row['departures'] for row in wrong), 'decision')}.",
                style="bold",
            )
            cells = (
                [r["starting_hand"], r["chart"], r["instead"], f"{r['departures']}/{r['decisions']}"]
                for r in wrong
            )
            terminal.table(["Hand", "Chart", "Done", ">Times"], cells)
            terminal.paragraph(
                "For the hands: tracker hands, with the same filters and --cards HAND --action DONE", "dim"
            )

    call.give(call.db.ranges(chart=chart, **call.filters), show, "No hold'em cards are known in this spot.")


@command("Study", "outliers fold_to_cbet_turn", filters=True)
def outliers(
    call: Call,
    stat: Annotated[str, typer.Argument(metavar="STAT", help="Any stat, such as fold_to_cbet_turn.")],
    min_chances: Annotated[
        int, typer.Option(min=1, metavar="N", help="Leave out those with fewer chances.")
    ] = 5,
    limit: Limit = None,
) -> None:
    """Which opponents do something more than their pool?"""

    def show(rows: list[Row]) -> None:
        terminal.table(
            ["Player", ">Hands", ">Taken", ">%", ">95%", ">Estimate", ">Pool"],
            (
                [
                    terminal.short(r["player"], 20),
                    f"{r['hands']:,}",
                    f"{r['taken']}/{r['chances']}",
                    wording.number(r["rate"]),
                    f"{r['low']:.0f}-{r['high']:.0f}",
                    wording.number(r["estimate"]),
                    wording.number(r["pool"]),
                ]
                for r in rows
            ),
        )
        terminal.paragraph(
            "The surest first. Among many players, a few intervals miss the pool's rate by chance.", "dim"
        )

    frame = call.db.outliers(stat, min_chances=min_chances, limit=call.limit(limit), **call.filters)
    about = call.db.latest_scope(**call.filters)
    if call.is_table and about["scope"]:
        show_scope(about)
    call.give(
        frame, show, f"No opponent has had {min_chances} chances, or the pool is too small to compare with."
    )
    if call.is_table:
        show_others(about)


@command(
    "Study", "define turn_stab --chance \"street = 'turn' AND facing = 'none'\" --taken \"action = 'bet'\""
)
def define(
    call: Call,
    name: Annotated[
        str | None, typer.Argument(metavar="NAME", help="Left out, your stats are listed.")
    ] = None,
    chance: Annotated[str | None, typer.Option(metavar="SQL", help="A condition on decisions.")] = None,
    taken: Annotated[
        str | None, typer.Option(metavar="SQL", help="Another, for a chance that was taken.")
    ] = None,
    label: Annotated[str, typer.Option(metavar="TEXT", help="How pages name it.")] = "",
    remove: Annotated[bool, typer.Option("--remove", help="Remove the stat.")] = False,
    export: Annotated[Path | None, typer.Option(metavar="FILE", help="Write all your stats as TOML.")] = None,
    load: Annotated[Path | None, typer.Option("--import", metavar="FILE", help="Read such a file.")] = None,
) -> None:
    """Make a stat of your own. It works on all past hands."""
    if load:
        call.db.import_definitions(load.read_text("utf-8-sig", "replace"))
    if name and remove:
        call.db.undefine(name)
    elif name and chance is not None and taken is not None:
        call.db.define(name, chance=chance, taken=taken, label=label)
    elif name or chance or taken or remove:
        raise UsageError("Give a NAME, with --chance and --taken, or with --remove.")
    if export:
        export.write_text(call.db.export_definitions(), "utf-8")
    frame = call.db.definitions()
    if not call.is_table:
        output.write(frame.to_dicts(), call.format, frame.columns)
    elif frame.is_empty():
        notices.say(
            "You have no stats of your own. `tracker sql --schema decisions` lists what they can use."
        )
    for row in frame.to_dicts() if call.is_table else ():
        terminal.line(row["name"], style="bold")
        terminal.paragraph(f"chance: {row['chance']}\ntaken:  {row['taken']}", indent="  ")


@command("Study", "filters defending --position BB --versus BTN", filters=True)
def filters(
    call: Call,
    name: Annotated[
        str | None, typer.Argument(metavar="NAME", help="Left out, saved filters are listed.")
    ] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Remove these saved filters.")] = False,
) -> None:
    """Save filters under a name, for --saved."""
    if name and remove:
        call.db.remove_filters(name)
    elif name:
        call.db.save_filters(name, **call.filters)
    frame = call.db.saved_filters()
    if not call.is_table:
        output.write(frame.to_dicts(), call.format, frame.columns)
    elif frame.is_empty():
        notices.say("No filters are saved.")
    for row in frame.to_dicts() if call.is_table else ():
        terminal.paragraph(f"{row['name']}: {row['filters']}")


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
