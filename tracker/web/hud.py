"""The HUD page. Its script asks several times a second whether the tables have changed."""

from starlette.responses import Response

from tracker.errors import one_of
from tracker.live import seats
from tracker.web.visit import Visit, get, post

LAYOUTS = ("table", "strip", "list")
SHOWING = ("both", "stats", "odds")


def _view(visit: Visit) -> dict[str, object]:
    state, only = visit.services.hud.state(), visit.text("table")
    return {
        "state": state,
        "options": state.settings.hud,
        "tables": [table for table in state.tables if only in ("", table.id)],
        "only": only,
        "layout": one_of(visit.text("layout", "table"), LAYOUTS, "layout"),
        "show": one_of(visit.text("show", "both"), SHOWING, "view"),
        "watching": visit.services.watcher.paths,
        "spot": seats.spot,
        "sizes": seats.TABLE_SIZES,
        "layouts": LAYOUTS,
        "showing": SHOWING,
    }


def hud_page(visit: Visit) -> Response:
    return visit.page("hud.html", "HUD", 200, **_view(visit))


def tables(visit: Visit) -> Response:
    if visit.services.hud.state().version == visit.text("version"):
        return Response(status_code=204)
    return visit.page("hud_tables.html", "HUD", 200, **_view(visit))


def arrange(visit: Visit) -> Response:
    visit.services.hud.arrange(visit.text("table"), visit.text("action"), visit.whole("value"))
    return visit.back("/hud")


def reset_session(visit: Visit) -> Response:
    visit.services.hud.reset_session()
    return visit.back("/hud")


def reset_all(visit: Visit) -> Response:
    visit.services.hud.reset_all()
    return visit.back("/settings?saved=1")


ROUTES = [
    get("/hud", hud_page),
    get("/hud/tables", tables),
    post("/hud/arrange", arrange),
    post("/hud/reset-session", reset_session),
    post("/hud/reset-all", reset_all),
]
