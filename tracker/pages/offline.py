"""Pages as single files, which need no server and no network."""

from collections.abc import Sequence
from typing import Any

from reports.rendering import render
from tracker.pages import replays, report, sections
from tracker.queries.selection import Selection


def report_page(selection: Selection, bankroll: str | None, trend_stats: Sequence[str]) -> str:
    return render(
        "report.html", zone=selection.settings.zone, **report.gather(selection, bankroll, trend_stats)
    )


def bankroll_page(selection: Selection, bankroll: str | None, **options: Any) -> str:
    outlook = sections.outlook(selection, bankroll, **options)
    return render("bankroll.html", title="Bankroll", filters=sections.describe(selection), outlook=outlook)


def replay_page(selection: Selection, key: int, **options: bool) -> str:
    hands = replays.replays(selection, [key], hide_names=options["hide_names"])
    return render("replay.html", title=hands[0]["title"], replays=hands, options=options)
