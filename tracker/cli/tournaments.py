"""`tracker tournaments`."""

from itertools import groupby
from typing import Annotated

import typer

from reports import wording
from tracker import notices
from tracker.cli import terminal
from tracker.cli.app import Call, Limit, command
from tracker.cli.output import Row
from tracker.cli.results import note_more
from tracker.queries.filters import Filter

_BY = "Totals by site, format, buy_in, speed or entrants; or chip EV by position, stack or players."
_NOT_MONEY = {"play": " play", None: " free"}
_FEWEST_FOR_MARGIN = 10


@command("Results", "tournaments --totals --since 2025-01", filters=True)
def tournaments(
    call: Call,
    totals: Annotated[
        bool, typer.Option("--totals", help="Am I beating these games? ROI and EV ROI.")
    ] = False,
    by: Annotated[str | None, typer.Option(metavar="GROUP,...", help=_BY)] = None,
    limit: Limit = None,
) -> None:
    """List tournament results, with chip EV, ROI and EV ROI."""

    def show_answers(_: list[Row]) -> None:
        for total in call.db.tournament_answers(**call.filters).to_dicts():
            _show_answer(total)

    def show(rows: list[Row]) -> None:
        zone = call.db.settings.zone
        terminal.table(
            ["Started", "Tournament", ">Place", ">Cost", ">Won", ">EV won", ">Chip EV"],
            (
                [
                    wording.when(r["started_at"], zone, "%Y-%m-%d"),
                    terminal.short(r["name"] or f"{r['site']} {r['tournament_id']}", 21),
                    f"{r['place'] or '?'}/{r['entrants'] or '?'}",
                    *(
                        wording.money(r[key], r["currency"]) or "?"
                        for key in ("cost", "winnings", "ev_winnings")
                    ),
                    terminal.rate(r["chip_ev"], 0) or "?",
                ]
                for r in rows
            ),
        )
        note_more(rows, limit)
        terminal.line()
        show_answers(rows)

    chosen = Filter.of(call.filters)
    most = limit if totals or by else call.limit(limit)
    frame = call.db.tournaments(totals=totals, by=by, limit=most, **call.filters)
    call.give(
        frame,
        _show_groups if by else show_answers if totals else show,
        f"No tournament matches {chosen.as_options()}. Loosen or drop it."
        if chosen.pairs()
        else "There are no tournaments here. Import their hands or summaries.",
    )
    if (by or (totals and not call.is_table)) and "player" not in frame.columns:
        people = call.db.tournament_answers(**call.filters).to_dicts()
        if joined := sorted({each["player"] for each in people if each["is_shared"]}):
            notices.say(f"These totals join {wording.names(joined)}; --player keeps to one.")
    if note := call.db.tournaments_left_out(**call.filters):
        notices.say(note)


def _show_answer(total: Row) -> None:
    currency = total["currency"]
    terminal.paragraph(total["label"], "bold underline")
    terminal.paragraph(total["answer"], "bold", "  ")
    words = []
    if total["cost"] or total["winnings"]:
        roi = "" if total["roi"] is None else f", ROI {total['roi']:+.1f}%"
        words.append(
            f"Profit {wording.money(total['profit'], currency, signed=True)}{roi} and ITM {total['itm']:.0f}% in "
            f"{total['tournaments']:,}, at {wording.money(total['average_buy_in'], currency)} on average."
        )
    if total["chip_ev_per_game"] is not None:
        margin = f" ±{total['chip_ev_margin']:,.0f}" if total["chip_ev_margin"] else ""
        words.append(
            f"Chip EV {total['chip_ev_per_game']:+,.1f}{margin} a game in {total['chip_ev_tournaments']:,}."
        )
    if total["ev_roi"] is not None and "EV ROI" not in total["answer"]:
        words.append(
            f"EV ROI {total['ev_roi']:+.1f}% in {total['ev_tournaments']:,}, which may not be like the rest."
        )
    terminal.paragraph(" ".join(words), indent="  ")
    unknown = f"Left out, with no known result: {total['unknown']:,}. That can bias ROI. " * bool(
        total["unknown"]
    )
    if caveat := unknown + total["caveat"]:
        terminal.paragraph(caveat, "dim", "  ")
    terminal.line()


def _show_groups(rows: list[Row]) -> None:
    if "group" in rows[0]:
        for whose, own in groupby(rows, lambda row: (row["scope"], row["player"])):
            terminal.paragraph(wording.scope(*whose), "bold underline")
            terminal.table(
                ["", ">Hands", ">Chip EV a game", ">Adjusted bb/100", ">±95%"],
                (
                    [
                        r["group"],
                        f"{r['hands']:,}",
                        terminal.rate(r["chip_ev_per_game"]),
                        terminal.rate(r["bb_per_100"]),
                        wording.number(r["margin"]),
                    ]
                    for r in own
                ),
            )
            terminal.line()
        return
    keys = list(rows[0])[list(rows[0]).index("with_hands_missing") + 1 :]
    terminal.table(
        [
            *(key.replace("_", "-").capitalize() for key in keys),
            ">Games",
            ">Profit",
            ">ROI %",
            ">±95%",
            ">EV ROI %",
            ">±95%",
            ">EV games",
            ">Chip EV",
        ],
        (
            [
                *(
                    wording.money(r[key], r["currency"]) if key == "buy_in" else wording.cell(r[key])
                    for key in keys
                ),
                f"{r['tournaments']:,}",
                terminal.net(r["profit"], r["currency"]) + _NOT_MONEY.get(r["currency"], ""),
                terminal.rate(r["roi"]),
                wording.number(r["roi_margin"] or None) * (r["tournaments"] >= _FEWEST_FOR_MARGIN),
                terminal.rate(r["ev_roi"]),
                wording.number(r["ev_roi_margin"]),
                f"{r['ev_tournaments']:,}" * (r["ev_roi"] is not None),
                terminal.rate(r["chip_ev_per_game"], 0),
            ]
            for r in rows
        ),
    )
    notices.say(
        "EV figures cover only the games for which they are known, and are blank if those mix formats."
    )
