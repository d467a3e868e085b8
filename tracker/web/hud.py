"""The HUD page. Its script asks several times a second whether the tables have changed."""

from starlette.responses import Response

from tracker.errors import one_of
from tracker.live import seats
from tracker.web.requests import PageRequest, get, post

LAYOUTS = ("table", "strip", "list")
SHOWING = ("both", "stats", "odds")


def _version(request: PageRequest) -> str:
    version = request.services.hud.state().version
    return f"{version}-failed" if request.services.overlay.failure else version


def _view(request: PageRequest) -> dict[str, object]:
    version = _version(request)  # first, so that it is never newer than what is drawn
    state = request.services.hud.state()
    only = request.text("table")
    return {
        "state": state,
        "options": state.settings.hud,
        "tables": [table for table in state.tables if only in ("", table.id)],
        "only": only,
        "layout": one_of(request.text("layout", state.settings.hud.layout), LAYOUTS, "layout"),
        "show": one_of(request.text("show", state.settings.hud.show), SHOWING, "view"),
        "watching": request.services.watcher.paths,
        "overlay": request.services.overlay.running,
        "failure": request.services.overlay.failure,
        "version": version,
        "spot": seats.spot,
        "sizes": seats.TABLE_SIZES,
        "layouts": LAYOUTS,
        "showing": SHOWING,
    }


def hud_page(request: PageRequest) -> Response:
    return request.page("hud.html", "HUD", 200, **_view(request))


def tables(request: PageRequest) -> Response:
    if _version(request) == request.text("version"):
        return Response(status_code=204)
    return request.page("hud_tables.html", "HUD", 200, **_view(request))


def arrange(request: PageRequest) -> Response:
    request.services.hud.arrange(request.text("table"), request.text("action"), request.whole("value"))
    return request.back("/hud")


def reset_session(request: PageRequest) -> Response:
    request.services.hud.reset_session()
    return request.back("/hud")


def reset_all(request: PageRequest) -> Response:
    request.services.hud.reset_all()
    return request.back("/settings?reset=1")


def switch_overlay(request: PageRequest) -> Response:
    if request.text("stop"):
        request.services.overlay.stop()
    else:
        request.services.overlay.start()
    return request.back("/hud")


ROUTES = [
    post("/hud/overlay", switch_overlay),
    get("/hud", hud_page),
    get("/hud/tables", tables),
    post("/hud/arrange", arrange),
    post("/hud/reset-session", reset_session),
    post("/hud/reset-all", reset_all),
]
