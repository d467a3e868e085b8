"""Pages about what was played."""

from starlette.responses import RedirectResponse, Response

from tracker import profiles
from tracker.analysis import stats
from tracker.database import HAND_ORDERS
from tracker.errors import NoHandsError, TrackerError, one_of
from tracker.odds.calculators import number
from tracker.pages import replays, report, sections
from tracker.queries import caveats, one_hand
from tracker.web.visit import Visit, get, link, post

_PAGE = 50
_PLAYER_ORDERS = ("hands", "vpip", "pfr", "three_bet_plus", "af", "wtsd", "net", "bb_per_100")


def _needs_hands(visit: Visit) -> None:
    if reason := caveats.why_empty(visit.selection):
        raise NoHandsError(reason)


def overview(visit: Visit) -> Response:
    if not visit.selection.snapshot.batches:
        return RedirectResponse("/import", 303)
    books = sections.books(visit.selection)
    if not books:
        _needs_hands(visit)
    main = books[0]
    chosen = sections.in_book(visit.selection, main)
    main |= sections.winnings(chosen, main) | sections.sessions(chosen, main) | sections.positions(chosen)
    main |= sections.starting_hands(chosen) | {"cards": sections.stat_cards(chosen, None, most=1)}
    return visit.page("overview.html", "Overview", books=books)


def _offset(visit: Visit) -> int:
    return _PAGE * min(max(0, visit.whole("page", 1) - 1), 10**9)


def sessions(visit: Visit) -> Response:
    _needs_hands(visit)
    rows = visit.db.sessions(**visit.filters).slice(_offset(visit), _PAGE + 1).to_dicts()
    return visit.page("sessions.html", "Sessions", rows=rows[:_PAGE], more=len(rows) > _PAGE)


def session(visit: Visit) -> Response:
    selection = visit.selection.refiltered(visit.filter.but(session=visit.request.path_params["id"]))
    number, start, end = selection.session
    found = report.gather(selection, replay=False)
    found |= {"title": f"Session {number}", "query": selection.narrowed().filter.pairs()}
    return visit.page(
        "report_page.html", **found, doomed={"start": start.isoformat(), "end": end.isoformat()}
    )


def delete_session(visit: Visit) -> Response:
    """By its times, since an import may have renumbered the sessions after the page was drawn."""
    if not (visit.text("start") and visit.text("end")):
        raise TrackerError("The form did not say which session to delete.")
    visit.db.delete(since=visit.text("start"), until=visit.text("end"), where="has_hero")
    return visit.back("/sessions")


def players(visit: Visit) -> Response:
    order, search = one_of(visit.text("sort", "hands"), _PLAYER_ORDERS, "order"), visit.text("search")
    selection = visit.selection.refiltered(visit.filter.but(everyone=True))
    frame = stats.player_stats(selection, min_hands=visit.whole("min_hands", 1), search=search)
    frame = frame.sort(order, descending=not visit.text("rising"), nulls_last=True, maintain_order=True)
    rows, limits = frame.slice(_offset(visit), _PAGE).to_dicts(), selection.settings.profiles
    for row in rows:
        row["verdicts"] = {stat: profiles.verdict(stat, row[stat], limits) for stat in _PLAYER_ORDERS}
    notes = {
        (note["site"], note["player"]): note
        for note in sections.notes(selection, [row["player"] for row in rows])
    }
    more = len(frame) > _offset(visit) + _PAGE
    return visit.page(
        "players.html", "Players", rows=rows, notes=notes, count=len(frame), more=more, order=order
    )


def player(visit: Visit) -> Response:
    found = report.gather(visit.selection, replay=False)
    names = visit.selection.run("players").head(3).to_dicts() if visit.filter.player else []
    return visit.page("report_page.html", **found, names=names)


def hands(visit: Visit) -> Response:
    order = visit.text("sort", "latest")
    rows = visit.db.hands(sort=order, limit=_PAGE + 1, offset=_offset(visit), **visit.filters).to_dicts()
    if not rows:
        _needs_hands(visit)
    books = sections.books(visit.selection)
    return visit.page(
        "hands.html",
        "Hands",
        rows=rows[:_PAGE],
        more=len(rows) > _PAGE,
        books=books,
        orders=HAND_ORDERS,
        order=order,
    )


def replay(visit: Visit) -> Response:
    key = one_hand.find(visit.selection, visit.request.path_params["key"])
    ((played_at, hand_id),) = visit.selection.rows(
        "SELECT played_at, hand_id FROM hands WHERE hand_key = $1", key
    )
    around = (
        visit.selection.run("neighbours", played_at=played_at, hand_id=hand_id).row(0, named=True)
        if played_at
        else {}
    )
    tags = [
        tag for (tag,) in visit.selection.rows("SELECT tag FROM tags WHERE hand_key = $1 ORDER BY tag", key)
    ]
    return visit.page(
        "replay_page.html",
        "Replay",
        replays=replays.replays(visit.selection, [key]),
        key=key,
        around=around,
        tags=tags,
    )


def tournaments(visit: Visit) -> Response:
    found = sections.tournaments(visit.selection, listed=200)
    if not found:
        raise NoHandsError("No tournaments match. Import their hands or summaries, or loosen the filters.")
    return visit.page("tournaments.html", "Tournaments", found=found)


def leaks(visit: Visit) -> Response:
    _needs_hands(visit)
    return visit.page(
        "leaks.html",
        "Leaks",
        rows=sections.findings(visit.selection, everything=bool(visit.text("everything"))),
    )


def bankroll(visit: Visit) -> Response:
    options = {
        "risk": number("accepted risk", visit.text("risk", "5")),
        "horizon": visit.whole("horizon") or None,
    }
    found = sections.outlook(
        visit.selection, visit.text("bankroll") or None, adjusted=bool(visit.text("adjusted")), **options
    )
    return visit.page("bankroll_page.html", "Bankroll", outlook=found)


def download(visit: Visit) -> Response:
    return Response(
        visit.db.report(**visit.filters),
        media_type="text/html",
        headers={"Content-Disposition": 'attachment; filename="report.html"'},
    )


def save_note(visit: Visit) -> Response:
    visit.db.note(
        visit.text("player"),
        visit.text("note").replace("\r\n", "\n"),
        colour=visit.text("colour"),
        site=visit.text("site"),
    )
    return visit.back(link("/player", player=visit.text("player")))


def save_tag(visit: Visit) -> Response:
    visit.db.tag(visit.whole("key"), visit.text("tag"), remove=bool(visit.text("remove")))
    return visit.back(f"/replay/{visit.whole('key')}")


_FILTERED = {
    "/": overview, "/sessions": sessions, "/sessions/{id}": session, "/players": players, "/player": player,
    "/hands": hands, "/replay/{key}": replay, "/tournaments": tournaments, "/leaks": leaks,
    "/bankroll": bankroll, "/report": download,
}  # fmt: skip
ROUTES = [
    *(get(path, handler, filtered=True) for path, handler in _FILTERED.items()),
    post("/delete-session", delete_session),
    post("/note", save_note),
    post("/tag", save_tag),
]
