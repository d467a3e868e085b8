"""Commands about how people play."""

from itertools import groupby
from typing import Annotated

import typer
from rich.text import Text

from reports import wording
from tracker import definitions, profiles
from tracker.analysis.uncertainty import margin_per_100
from tracker.cli import output, terminal
from tracker.cli.app import Call, Limit, command
from tracker.cli.output import Row
from tracker.cli.results import note_more
from tracker.settings import Settings

MinHands = Annotated[int, typer.Option(min=1, metavar="N", help="Leave out players with fewer hands.")]
_MOST_CARDS = 3
_COLUMNS = {
    "vpip": "VPIP",
    "pfr": "PFR",
    "three_bet_plus": "3Bet+",
    "af": "AF",
    "cbet": "Cbet",
    "wtsd": "WTSD",
}


def _value(row: Row, stat: str, settings: Settings, digits: int) -> Text:
    found = profiles.verdict(stat, row[stat], settings.profiles)
    thin = row.get(f"{stat}_chances", row["hands"]) < settings.hud.thin_sample
    words = wording.number(row[stat], 1 if stat == "af" and not digits else 2 if stat == "af" else digits)
    return terminal.text(
        words + "?" * (thin and bool(words)), "dim" if thin else terminal.TONES[found.tone] if found else ""
    )


def _heading(row: Row) -> None:
    terminal.line(
        terminal.text(row["player"], "bold"),
        f"  {row['site']}, {wording.book(row['kind'], row['currency'])}, {wording.game(row['game'])}",
    )


def _show_card(row: Row, settings: Settings, wide: bool) -> None:
    _heading(row)
    margin = margin_per_100(row["std_dev"], row["hands"])
    terminal.line(f"{profiles.ICONS[row['profile']]} {row['profile']}, {wording.count(row['hands'], 'hand')}")
    terminal.line(
        "Net ",
        terminal.net(row["net"], row["currency"]),
        ", ",
        terminal.rate(row["bb_per_100"]),
        " bb/100",
        f" ± {margin:,.1f}" if margin else "",
    )
    lines: list[list[terminal.Cell]] = []
    for name in definitions.stats() if wide else definitions.MAIN_STATS:
        found = profiles.verdict(name, row[name], settings.profiles)
        interval = f"{row[f'{name}_low']:.0f}-{row[f'{name}_high']:.0f}" if row[f"{name}_chances"] else ""
        lines.append([
            definitions.stats()[name].label, _value(row, name, settings, 1), f"{row[f'{name}_taken']:,}/{row[f'{name}_chances']:,}", interval,
            wording.number(row[f"{name}_estimate"]), wording.number(row[f"{name}_pool"]), found.word if found else "",
        ])  # fmt: skip
    found = profiles.verdict("af", row["af"], settings.profiles)
    lines.append(
        [
            "AF",
            _value(row, "af", settings, 2),
            f"{row['bets_raises']:,}/{row['calls']:,}",
            "",
            "",
            "",
            found.word if found else "",
        ]
    )
    if wide:
        lines.append(
            [
                "AFq",
                wording.number(row["afq"], 1),
                f"{row['bets_raises']:,}/{row['bets_raises'] + row['calls'] + row['folds']:,}",
                "",
                "",
                "",
                "",
            ]
        )
    headers = ["", ">%", ">Sample", ">95%", ">Estimate", ">Pool", ""]
    kept = [n for n in range(len(headers)) if any(str(cells[n]) for cells in lines)]
    terminal.table([headers[n] for n in kept], ([cells[n] for n in kept] for cells in lines))


def _show_rows(rows: list[Row], label: str, settings: Settings, wide: bool) -> None:
    columns = _COLUMNS | (
        {name: stat.label for name, stat in definitions.stats().items() if name not in _COLUMNS}
        if wide
        else {}
    )
    terminal.table(
        [label, ">Hands", *(f">{heading}" for heading in columns.values()), ">Net", ">bb/100"],
        (
            [
                (r["group"] or "unknown") if "group" in r else Text.assemble(f"{profiles.ICONS[r['profile']]} ", terminal.short(r["player"], 16)),
                f"{r['hands']:,}", *(_value(r, name, settings, 0) for name in columns),
                terminal.net(r["net"], r["currency"]), terminal.rate(r["bb_per_100"], 0),
            ]
            for r in rows
        ),
    )  # fmt: skip


def _show_key(rows: list[Row]) -> None:
    shown = {row["profile"] for row in rows}
    terminal.paragraph(
        "  ".join(
            f"{icon} {name}".replace(" ", "\xa0") for name, icon in profiles.ICONS.items() if name in shown
        ),
        "dim",
    )


@command("Players", "stats --by position", filters=True)
def stats(
    call: Call,
    players: Annotated[
        list[str] | None, typer.Argument(metavar="[PLAYER]...", help="The hero if left out.")
    ] = None,
    everyone: Annotated[bool, typer.Option("--all", help="Everyone, the most hands first.")] = False,
    by: Annotated[
        str | None,
        typer.Option(
            metavar="GROUP",
            help="position, stakes, site, starting_hand, stack_depth, players, month, weekday, hour, day, pot_type, position_group or m_zone.",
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
                _show_card(row, settings, wide)
                terminal.line()
        elif by:
            for _, group in groupby(
                rows, lambda r: [r[key] for key in ("site", "player", "kind", "game", "currency")]
            ):
                _heading((own := list(group))[0])
                if detail:
                    for row in own:
                        _show_card(row | {"player": row["group"] or "unknown"}, settings, wide)
                else:
                    _show_rows(own, by.replace("_", " ").capitalize(), settings, wide)
                terminal.line()
        else:
            for title in dict.fromkeys(
                titles := [
                    f"{r['site']}, {wording.book(r['kind'], r['currency'])}, {wording.game(r['game'])}"
                    for r in rows
                ]
            ):
                terminal.line(title, style="bold")
                _show_rows(
                    [row for row, own_title in zip(rows, titles, strict=True) if own_title == title],
                    "Player",
                    settings,
                    wide,
                )
                terminal.line()
            _show_key(rows)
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
            return Text.assemble(
                _value(row, stat, settings, 0), (f" ({estimate})" if estimate else "", "dim")
            )

        terminal.table(
            ["Player", "Site", ">Hands", ">VPIP (est)", ">PFR (est)", ">AF", ">WTSD", ">Weakness"],
            (
                [
                    Text.assemble(f"{profiles.ICONS[r['profile']]} ", terminal.short(r["player"], 16)), r["site"], f"{r['hands']:,}",
                    both(r, "vpip"), both(r, "pfr"), _value(r, "af", settings, 0), _value(r, "wtsd", settings, 0),
                    wording.number(r["weakness"], signed=True),
                ]
                for r in rows
            ),
        )  # fmt: skip
        terminal.line()
        _show_key(rows)
        terminal.paragraph(
            "Estimates are pulled toward the pool, the more so the smaller the sample. Weakness is how many points more "
            "of their hands they limp or call with than the pool does. For one player: tracker report --player NAME",
            "dim",
        )
        note_more(rows, limit)

    frame = call.db.opponents(sort=sort, min_hands=min_hands, limit=call.limit(limit), **call.filters)
    call.give(frame, show, f"No named opponent here has {min_hands} hands. Try a lower --min-hands.")


@command("Players", "leaks --since 90d", filters=True)
def leaks(
    call: Call,
    everything: Annotated[
        bool, typer.Option("--all", help="Also list the spots where nothing was found.")
    ] = False,
    limit: Limit = None,
) -> None:
    """Where is money lost? Findings, the costliest first."""
    frame = call.db.leaks(everything=everything, **call.filters)

    def show(rows: list[Row]) -> None:
        if not any(row["verdict"] == "leak" for row in rows):
            terminal.paragraph("No leak is proven by this sample.\n", "bold")
        for r in rows:
            style = {"leak": "bold red", "differs": "bold yellow"}.get(r["verdict"], "bold")
            terminal.line(
                terminal.text(r["verdict"].upper(), style),
                f"  {r['spot']}",
                terminal.text(f"  {r['kind']}, {wording.game(r['game'])}", "dim"),
            )
            digits = 2 if r["category"] == "losing" else 0
            interval = f"{wording.number(r['low'], digits)} to {wording.number(r['high'], digits)}"
            terminal.paragraph(
                f"{r['sentence']} Sample {r['sample']:,}; 95% interval {interval} ({r['unit']}).", indent="  "
            )
            terminal.line(f"  tracker hands {r['filter']}", style="dim")
            terminal.line()
        note_more(rows, limit)

    call.give(
        frame.head(call.limit(limit) or len(frame)),
        show,
        "Nothing stands out in this sample. More hands may show more; --all lists what was tested.",
    )
    if call.is_table and len(frame):
        output.say(
            "LEAK and DIFFERS hold even allowing for the many comparisons made. Differing from the pool is not always a mistake."
        )
