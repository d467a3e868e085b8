"""Saying which scope an answer is about, and how to see the others."""

import shlex
from collections.abc import Mapping
from typing import Any

from reports import wording
from tracker.cli import terminal
from tracker.cli.app import Call, command
from tracker.cli.output import Row

_MOST_OTHERS = 6


def show_scope(about: Mapping[str, Any]) -> None:
    terminal.paragraph(about["scope_label"], "bold")
    terminal.line()


def show_others(about: Mapping[str, Any]) -> None:
    others = about["other_scopes"]
    if not others:
        return
    terminal.line()
    terminal.paragraph("Kept apart; add one of these to see it, or --scope all to join them:", "dim")
    for other in others[:_MOST_OTHERS]:
        flags = shlex.join(word for name, value in other["query"] for word in (f"--{name}", value))
        terminal.line(f"  {flags}  ({other['size']})", style="dim")
    if len(others) > _MOST_OTHERS:
        terminal.paragraph(f"  `tracker scopes` lists {len(others) - _MOST_OTHERS} more.", "dim")


@command("Results", "scopes", filters=True)
def scopes(call: Call) -> None:
    """List the rooms, games and stakes that are judged apart."""

    def show(rows: list[Row]) -> None:
        zone = call.db.settings.zone
        for row in rows:
            terminal.paragraph(row["label"], "bold")
            terminal.line(f"  --scope {row['scope']}")
            terminal.line(
                f"  {row['size']}, until {wording.when(row['last_at'], zone, '%Y-%m-%d')}", style="dim"
            )

    call.give(call.db.scopes(**call.filters), show)
