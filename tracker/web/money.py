"""The Money and Bankroll pages."""

from functools import partial
from typing import Any

from starlette.responses import Response

from tracker.errors import UsageError
from tracker.odds.calculators import number
from tracker.queries import dates
from tracker.queries.filters import Filter
from tracker.text import as_csv
from tracker.web.mistakes import by_field, plainly
from tracker.web.requests import PageRequest, get, post

_PLAN = ("bankroll", "withdraw", "risk", "horizon")
_PARTS = ("kind", "amount", "site", "on", "note")


def bankroll(request: PageRequest) -> Response:
    def answer(*names: str) -> dict[str, Any]:
        """From these fields alone."""
        typed = {name: request.text(name).strip() for name in names}
        return request.db.pages.bankroll(
            request.filter,
            typed.get("bankroll") or None,
            risk=number("accepted risk", typed.get("risk") or "5"),
            horizon=request.whole("horizon") or None if typed.get("horizon") else None,
            adjusted=bool(request.text("adjusted")),
            withdraw=typed.get("withdraw") or None,
        )

    try:
        return request.page("bankroll_page.html", "Bankroll", problems={}, **answer(*_PLAN))
    except UsageError as error:
        if request.wrong_filters():
            raise
        problems = by_field({name: partial(answer, name) for name in _PLAN if request.text(name)})
        return request.page(
            "bankroll_page.html",
            "Bankroll",
            400,
            outlook=None,
            problems=problems or {"bankroll": plainly(error)},
        )


def money(request: PageRequest, problems: dict[str, str] | None = None) -> Response:
    typed = {name: request.text(name) for name in ("entry", *_PARTS)} if problems else None
    found = request.db.pages.money(Filter() if problems else request.filter)
    return request.page(
        "money.html", "Money", 400 if problems else 200, typed=typed, problems=problems, **found
    )


def download(request: PageRequest) -> Response:
    frame = request.db.money(by=request.text("by", "month"), **request.filters)
    return request.attachment(as_csv(frame.columns, frame.rows()), "money.csv", "text/csv")


def save_entry(request: PageRequest) -> Response:
    parts = {name: request.text(name) for name in _PARTS}
    if request.text("remove"):
        request.db.remove_entry(request.whole("entry"))
        return request.back("/money#entries")
    try:
        if request.text("entry"):
            request.db.correct_entry(request.whole("entry"), **parts)
        else:
            request.db.add_entry(**parts)
    except UsageError as error:
        day = partial(dates.span, parts["on"] or "today", request.db.settings)
        return money(request, by_field({"on": day}) or {"amount": plainly(error)})
    return request.back("/money#entries")


ROUTES = [
    get("/bankroll", bankroll, filtered=True),
    get("/money", money, filtered=True),
    get("/money.csv", download, filtered=True),
    post("/money/entry", save_entry),
]
