"""What pages show of tournaments: each format's results, and the story of one."""

import polars as pl

from reports.figures import play, results
from reports.figures import tournaments as figures
from tracker.analysis import prizes, review, scopes, tournaments
from tracker.errors import NoHandsError, UsageError
from tracker.pages import reviews
from tracker.pages.sections import Section, with_margins
from tracker.queries import caveats
from tracker.queries.selection import Selection

_REVIEWED = 5


def m_zones(selection: Selection) -> Section:
    return {
        "m_chart": play.m_over_time(selection.run("m_over_time", limit=5)),
        "m_zones": with_margins(selection.run("by_m_zone")),
    }


def listed(
    selection: Selection, most: int = 10, offset: int = 0, *, in_depth: bool = False
) -> Section | None:
    """Formats are never one sample: the one played most lately is drawn, and each of the others has a line."""
    rows = tournaments.by_person(selection, tournaments.played(selection))
    if rows.is_empty():
        return None
    answers = tournaments.answers(selection, rows)
    first = next((each for each in answers if each["cost"]), answers[0])
    own = tournaments.behind(first, rows)
    known = own.drop_nulls("profit").reverse()
    found = {
        "totals": tournaments.totals(selection, rows).to_dicts(),
        "first": first,
        "others": [each for each in answers if each is not first],
        "rows": rows.slice(offset, most).to_dicts(),
        "count": len(rows),
        "left_out": caveats.tournaments_left_out(selection, [first["scope"]]),
        "profit": figures.profit(known, first["currency"] or "free") if len(known) > 1 else None,
        "chips": figures.chips(own.drop_nulls("chip_ev").reverse()) if own["chip_ev"].count() > 1 else None,
        "finishes": results.finishes(own) if first["format"] != "lottery" else None,
    }
    if in_depth:
        whose = (first["player"],) if first["is_shared"] else selection.filter.player
        within = selection.narrowed(scope=first["scope"], player=whose)
        found["by_price"] = tournaments.totals(selection, own, ("buy_in", "speed", "entrants")).to_dicts()
        found["chips_by"] = {
            name: tournaments.chips_by(within, name).to_dicts() for name in tournaments.CHIP_GROUPS
        }
    return found


def story(selection: Selection, prices: pl.DataFrame | None = None) -> Section:
    """Of the one tournament that the filter names."""
    rows = tournaments.played(selection).to_dicts()
    if not rows or not selection.filter.tournament:
        raise NoHandsError("No such tournament is here. Choose one from the list of tournaments.")
    if len(rows) > 1:
        raise UsageError("Several tournaments match. Give one number, and its site.")
    (row,), hands = rows, selection.run("tournament_hands")
    prices = review.priced(selection) if prices is None else prices
    last = hands.tail(1).filter(pl.col("stack") + pl.col("net") == 0).to_dicts()
    (printed,) = (
        selection.narrowed(in_currency=None).run("tournaments").to_dicts() if selection.rates else rows
    )
    places, (rate, _) = prizes.of(printed, selection.settings), prizes.conversion(printed, selection.rates)
    return row | {
        "places": places and [prize * rate for prize in places],
        "given_prizes": selection.settings.prizes.get(row["tournament_id"], ""),
        "stack_chart": figures.stack(hands) if hands["stack_bb"].count() else None,
        "all_ins": hands.filter("was_all_in").to_dicts(),
        "bust_out": last[0] if last else None,
        "review": reviews.summary(scopes.latest(selection), prices, _REVIEWED) if len(hands) else None,
    }
