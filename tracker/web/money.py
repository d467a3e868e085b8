"""The Money and Bankroll pages."""

from starlette.responses import Response

from tracker.odds.calculators import number
from tracker.text import as_csv
from tracker.web.requests import PageRequest, get, post

_PARTS = ("kind", "amount", "site", "on", "note")


def bankroll(request: PageRequest) -> Response:
    found = request.db.pages.bankroll(
        request.filter,
        request.text("bankroll") or None,
        risk=number("accepted risk", request.text("risk", "5")),
        horizon=request.whole("horizon") or None,
        adjusted=bool(request.text("adjusted")),
        withdraw=request.text("withdraw") or None,
    )
    return request.page("bankroll_page.html", "Bankroll", **found)


def money(request: PageRequest) -> Response:
    return request.page("money.html", "Money", **request.db.pages.money(request.filter))


def download(request: PageRequest) -> Response:
    frame = request.db.money(by=request.text("by", "month"), **request.filters)
    return request.attachment(as_csv(frame.columns, frame.rows()), "money.csv", "text/csv")


def save_entry(request: PageRequest) -> Response:
    parts = {name: request.text(name) for name in _PARTS}
    if request.text("remove"):
        request.db.remove_entry(request.whole("entry"))
    elif request.text("entry"):
        request.db.correct_entry(request.whole("entry"), **parts)
    else:
        request.db.add_entry(**parts)
    return request.back("/money#entries")


ROUTES = [
    get("/bankroll", bankroll, filtered=True),
    get("/money", money, filtered=True),
    get("/money.csv", download, filtered=True),
    post("/money/entry", save_entry),
]
