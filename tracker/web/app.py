"""Put the app together, and serve it."""

import contextlib
import socket
import threading
from collections.abc import AsyncIterator, Callable, Sequence
from importlib.resources import files
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import FormData
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response

from reports import rendering
from tracker.database.whole import Database
from tracker.errors import TrackerError
from tracker.live.hud import Hud, warm_up
from tracker.live.watcher import BackgroundWatcher
from tracker.overlay import OverlayProcess
from tracker.web import (
    calculator,
    features,
    forms,
    hud,
    importing,
    own_stats,
    push_fold,
    setup,
    sql_page,
    upkeep,
)
from tracker.web.import_job import ImportJob
from tracker.web.requests import PageRequest, Services, get, post
from tracker.web.safety import Access, LocalOnly, OwnerOnly
from tracker.web.sending import SentOnce, to_its_page

QUERY_SECONDS = 60
_OWN_STATIC = files("tracker.web") / "static"


def _static(request: PageRequest) -> Response:
    name = request.http.path_params["name"]
    own, shared = ({file.name for file in folder.iterdir()} for folder in (_OWN_STATIC, rendering.STATIC))
    if name not in {*own, *shared, "plotly.js"}:
        raise TrackerError("There is no such file.")
    text = (_OWN_STATIC / name).read_text("utf-8") if name in own else rendering.asset(name)
    cache = "max-age=86400" if name == "plotly.js" else "no-cache"
    return Response(
        text,
        media_type="text/css" if name.endswith(".css") else "text/javascript",
        headers={"Cache-Control": cache},
    )


def _quit(request: PageRequest) -> Response:
    request.services.quit()
    return request.page("stopped.html", "The tracker has stopped")


def _not_found(request: Request, _: Exception) -> Response:
    return PageRequest(request, FormData()).page(
        "message.html", "Not found", 404, message="There is no such page.", filtered=False
    )


def create(
    folder: Path | None,
    watch: Sequence[Path] = (),
    on_trouble: Callable[[str], None] = lambda message: None,
    access: Access | None = None,
) -> Starlette:
    """Without `access` it asks for no key."""
    db = Database(folder)
    db.time_limit, db.wait = QUERY_SECONDS, 20
    services = Services(
        db,
        Hud(db.path),
        BackgroundWatcher(db.path, watch, on_trouble),
        ImportJob(db),
        OverlayProcess(db.path),
    )

    with contextlib.suppress(TrackerError):  # each page says so, and offers the repair
        services.job.catch_up()

    @contextlib.asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        try:
            services.watcher.follow_settings()
        except TrackerError as error:  # the Settings page mends them
            on_trouble(str(error))
        if services.watcher.paths:
            threading.Thread(target=warm_up, daemon=True).start()
        yield
        services.watcher.close()
        services.overlay.stop()

    modules = (features, forms, own_stats, calculator, push_fold, sql_page, importing, setup, upkeep, hud)
    routes = [route for module in modules for route in module.ROUTES]
    app = Starlette(
        routes=[*routes, get("/static/{name}", _static), post("/quit", _quit)],
        middleware=[
            Middleware(LocalOnly),
            *([Middleware(OwnerOnly, access)] if access else []),
            Middleware(SentOnce),
        ],
        lifespan=lifespan,
    )
    app.add_exception_handler(404, _not_found)
    app.add_exception_handler(405, to_its_page)
    app.state.services = services
    return app


def listen(*ports: int) -> socket.socket:
    """On the first of these that is free."""
    try:
        return socket.create_server(("127.0.0.1", ports[0]))
    except OSError as error:
        if ports[1:]:
            return listen(*ports[1:])
        raise TrackerError(
            f"Port {ports[0]} cannot be used ({error.strerror}). Try another with --port."
        ) from None


def serve(app: Starlette, listener: socket.socket) -> None:
    config = uvicorn.Config(
        app, log_level="warning", ws="none", proxy_headers=False, timeout_graceful_shutdown=3
    )
    server = uvicorn.Server(config)
    app.state.services.quit = lambda: setattr(server, "should_exit", True)
    with contextlib.suppress(KeyboardInterrupt):
        server.run([listener])
