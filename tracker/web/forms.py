"""What the forms of the features' pages change, and their downloads."""

from starlette.responses import Response

from tracker.answers import FEATURES, money
from tracker.answers.answer import ask, table_of
from tracker.text import as_csv
from tracker.web.features import refusing_in_place
from tracker.web.requests import PageRequest, get, link, post


def report(request: PageRequest) -> Response:
    return request.attachment(request.db.report(**request.filters), "report.html", "text/html")


def statement(request: PageRequest) -> Response:
    by = request.text("by", "month")
    frame = table_of(ask(FEATURES["money"], request.db.select(request.filters), {"by": by}))
    rows = money.statement(frame.to_dicts(), by.lower())
    return request.attachment(
        as_csv(rows[0] if rows else (), (row.values() for row in rows)), "money.csv", "text/csv"
    )


def note(request: PageRequest) -> Response:
    """Only what was changed, so that a page left open does not undo a note written since."""
    player, site = request.text("player"), request.text("site")
    request.db.note(player, request.changed("note"), colour=request.changed("colour"), site=site)
    return request.back(link("/player", player=player))


def hand_note(request: PageRequest) -> Response:
    if (text := request.changed("note")) is not None:
        request.db.note_hand(request.text("key"), text)
    return request.back(f"/replay/{request.text('key')}")


def tag(request: PageRequest) -> Response:
    request.db.tag(request.text("key"), request.text("tag"), remove=bool(request.text("remove")))
    return request.back(f"/replay/{request.text('key')}")


def entry(request: PageRequest) -> Response:
    parts = {name: request.text(name) for name in ("kind", "amount", "site", "player", "on", "note")}
    if request.text("remove"):
        request.db.remove_entry(request.whole("entry"))
    elif request.text("entry"):
        request.db.correct_entry(request.whole("entry"), **parts)
    else:
        request.db.add_entry(**parts)
    return request.back("/money")


def prizes(request: PageRequest) -> Response:
    request.db.configure({f"prizes.{request.text('for')}": request.text("prizes").strip() or None})
    return request.back("/tournaments")


_FORMS = {"/note": note, "/hand-note": hand_note, "/tag": tag, "/money/entry": entry, "/prizes": prizes}
ROUTES = [
    get("/report", report, filtered=True),
    get("/money.csv", statement, filtered=True),
    *(post(path, refusing_in_place(handler)) for path, handler in _FORMS.items()),
]
