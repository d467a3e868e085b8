"""One request, with what every page needs: the database, the filters in the URL, and templates."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any
from urllib.parse import urlencode

from jinja2 import Environment, PackageLoader
from markupsafe import Markup
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from reports import rendering
from tracker.database import Database
from tracker.errors import NoHandsError, TrackerError, UsageError
from tracker.live.hud import Hud
from tracker.live.watcher import BackgroundWatcher
from tracker.queries import conditions
from tracker.queries.filters import OPTIONS, Filter
from tracker.queries.selection import Selection
from tracker.store import annotations
from tracker.web.import_job import ImportJob


@dataclass
class Services:
    db: Database
    hud: Hud
    watcher: BackgroundWatcher
    job: ImportJob


def link(path: str, pairs: Iterable[Iterable[str]] = (), **more: Any) -> str:
    """An address with these filters. Those in `more` replace any of the same name, but stats add up."""
    given = {name: value for name, value in more.items() if value is not None}
    kept = [
        (name, value) for name, value in pairs if name not in given or name in ("did", "passed", "chance")
    ]
    return f"{path}?{urlencode([*kept, *given.items()])}".removesuffix("?")


def _asset(name: str) -> Markup:
    tag = (
        '<link rel="stylesheet" href="/static/{}">'
        if name.endswith(".css")
        else '<script src="/static/{}"></script>'
    )
    return Markup(tag).format(name)


@cache
def templates() -> Environment:
    found = rendering.environment(PackageLoader("tracker.web"))
    found.globals |= {"link": link, "asset": _asset, "filter_options": OPTIONS, "choices": conditions.CHOICES}
    found.globals["colours"] = annotations.COLOURS
    return found


class Visit:
    def __init__(self, request: Request, form: FormData) -> None:
        self.request, self.form = request, form
        self.services: Services = request.app.state.services
        self.db: Database = self.services.db

    @cached_property
    def filter(self) -> Filter:
        return Filter.of({name: self.request.query_params.getlist(name) for name in OPTIONS})

    @property
    def filters(self) -> dict[str, Any]:
        """As the Python API takes them."""
        return {name: getattr(self.filter, name) for name in OPTIONS}

    @cached_property
    def selection(self) -> Selection:
        return self.db._select(self.filter)

    def text(self, name: str, default: str = "") -> str:
        value = self.form.get(name) if self.form else self.request.query_params.get(name)
        return value if isinstance(value, str) and value else default

    def whole(self, name: str, default: int = 0) -> int:
        typed = str(self.request.path_params.get(name, self.text(name, str(default))))
        if not typed.removeprefix("-").isascii() or not typed.removeprefix("-").isdigit() or len(typed) > 19:
            raise UsageError(f"The {name.replace('_', ' ')} must be a whole number, not {typed!r}.")
        return int(typed)

    def page(self, template: str, title: str, status: int = 200, **values: Any) -> HTMLResponse:
        shared: dict[str, Any] = {
            "title": title,
            "path": self.request.url.path,
            "query": self.filter.pairs(),
            "params": self.request.query_params,
        }
        if template != "message.html":  # which must work when the settings are what is wrong
            shared["zone"] = self.db.settings.zone
        return HTMLResponse(templates().get_template(template).render(shared | values), status)

    def back(self, default: str) -> RedirectResponse:
        """To the page that the form names, if that is one of ours."""
        target = self.text("back", default)
        is_ours = target.startswith("/") and not target.startswith(("//", "/\\")) and target.isprintable()
        return RedirectResponse(target if is_ours else default, 303)


Handler = Callable[[Visit], Response]


def _endpoint(handler: Handler, filtered: bool) -> Callable[[Request], Awaitable[Response]]:
    def answer(visit: Visit) -> Response:
        try:
            return handler(visit)
        except NoHandsError as error:
            return visit.page("message.html", "No hands", message=str(error), filtered=filtered)
        except (TrackerError, OSError) as error:
            status = 400 if isinstance(error, UsageError) else 404 if visit.request.method == "GET" else 409
            return visit.page(
                "message.html", "That did not work", status, message=str(error), filtered=filtered
            )

    async def endpoint(request: Request) -> Response:
        form = await request.form(max_files=0) if request.method == "POST" else FormData()
        return await run_in_threadpool(answer, Visit(request, form))

    return endpoint


def get(path: str, handler: Handler, *, filtered: bool = False) -> Route:
    return Route(path, _endpoint(handler, filtered), methods=["GET"])


def post(path: str, handler: Handler) -> Route:
    """Every change goes through one of these."""
    return Route(path, _endpoint(handler, False), methods=["POST"])
