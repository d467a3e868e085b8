"""Pages about what was played."""

from starlette.responses import RedirectResponse, Response

from tracker.web.requests import PageRequest, get, link, post


def overview(request: PageRequest) -> Response:
    if not request.db.pages.hand_count():
        return RedirectResponse("/import", 303)
    return request.page("overview.html", "Overview", **request.db.pages.overview(request.filter))


def sessions(request: PageRequest) -> Response:
    return request.page(
        "sessions.html", "Sessions", **request.db.pages.sessions(request.filter, request.page_number)
    )


def session(request: PageRequest) -> Response:
    return request.page(
        "report_page.html", **request.db.pages.session(request.filter, request.http.path_params["id"])
    )


def players(request: PageRequest) -> Response:
    found = request.db.pages.players(
        request.filter,
        request.page_number,
        request.text("sort", "hands"),
        bool(request.text("rising")),
        request.text("search"),
        request.whole("min_hands", 1),
    )
    return request.page("players.html", "Players", **found)


def player(request: PageRequest) -> Response:
    return request.page("report_page.html", **request.db.pages.player(request.filter))


def hands(request: PageRequest) -> Response:
    found = request.db.pages.hands(request.filter, request.page_number, request.text("sort", "latest"))
    return request.page("hands.html", "Hands", **found)


def replay(request: PageRequest) -> Response:
    found = request.db.pages.replay(
        request.filter, request.http.path_params["key"], request.text("sort", "latest")
    )
    return request.page("replay_page.html", "Replay", **found)


def leaks(request: PageRequest) -> Response:
    return request.page(
        "leaks.html", "Leaks", **request.db.pages.leaks(request.filter, bool(request.text("everything")))
    )


def download(request: PageRequest) -> Response:
    return request.attachment(request.db.report(**request.filters), "report.html", "text/html")


def save_note(request: PageRequest) -> Response:
    """Only what was changed, so that a page left open does not undo a note written since."""
    request.db.note(
        request.text("player"),
        request.changed("note"),
        colour=request.changed("colour"),
        site=request.text("site"),
    )
    return request.back(link("/player", player=request.text("player")))


def save_hand_note(request: PageRequest) -> Response:
    if (note := request.changed("note")) is not None:
        request.db.note_hand(request.whole("key"), note)
    return request.back(f"/replay/{request.whole('key')}")


def save_tag(request: PageRequest) -> Response:
    request.db.tag(request.whole("key"), request.text("tag"), remove=bool(request.text("remove")))
    return request.back(f"/replay/{request.whole('key')}")


_FILTERED = {
    "/": overview,
    "/sessions": sessions,
    "/sessions/{id}": session,
    "/players": players,
    "/player": player,
    "/hands": hands,
    "/replay/{key}": replay,
    "/leaks": leaks,
    "/report": download,
}
ROUTES = [
    *(get(path, handler, filtered=True) for path, handler in _FILTERED.items()),
    post("/note", save_note),
    post("/hand-note", save_hand_note),
    post("/tag", save_tag),
]
