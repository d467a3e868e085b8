"""Commands for studying spots: frequencies, ranges, and who differs from the pool."""

from typing import Annotated

import typer

from reports import wording
from tracker import notices
from tracker.cli import terminal
from tracker.cli.app import Call, Limit, command
from tracker.cli.output import Row
from tracker.cli.scopes import show_others, show_scope
from tracker.queries.options import ACTIONS

_BIASED = (
    "These cards were seen mostly at showdown, so they are a biased sample. "
    "For what is held when betting the river, --fair keeps a fair one."
)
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
        if call.filters.get("fair"):
            terminal.paragraph(wording.CALLED_BETS, "yellow")
        terminal.paragraph("Results are for the whole hand, all-in adjusted.", "dim")
        if len(frame) > len(rows):
            notices.say(f"The first {len(rows)} of {len(frame):,} are shown; --limit 0 shows all.")
        show_others(about)

    call.give(frame.head(call.limit(limit) or len(frame)), show, _NONE)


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
