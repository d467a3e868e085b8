"""One request, with what every page needs: the database, the filters in the URL, and templates."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any
from urllib.parse import urlencode

from jinja2 import Environment, PackageLoader
from markupsafe import Markup
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData, QueryParams
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from reports import rendering
from tracker import amounts
from tracker.database.whole import Database
from tracker.errors import NoHandsError, TrackerError, UsageError
from tracker.live.hud import Hud
from tracker.live.watcher import BackgroundWatcher
from tracker.odds import ranges
from tracker.overlay import OverlayProcess
from tracker.selection.choices import offered
from tracker.selection.filters import grouped
from tracker.selection.options import OPTIONS, Option
from tracker.store import annotations
from tracker.web import menu
from tracker.web.import_job import ImportJob
from tracker.web.long_work import LongWork
from tracker.web.plain_errors import by_field, plainly

MOST_BYTES = 2 * 10**9  # of one upload


@dataclass
class Services:
    db: Database
    hud: Hud
    watcher: BackgroundWatcher
    job: ImportJob
    overlay: OverlayProcess
    work: LongWork = field(default_factory=LongWork)
    quit: Callable[[], None] = lambda: None


def link(path: str, pairs: Iterable[Iterable[str]] = (), **more: Any) -> str:
    """An address with these filters. Those in `more` replace any of the same name, but stats add up."""
    given = {name: value for name, value in more.items() if value is not None}
    kept = [
        (name, value) for name, value in pairs if name not in given or name in ("did", "passed", "chance")
    ]
    return f"{path}?{urlencode([*kept, *given.items()])}".removesuffix("?")


def _asset(name: str) -> Markup:
    if name.endswith(".css"):
        return Markup('<link rel="stylesheet" href="/static/{}">').format(name)
    return Markup('<script src="/static/{}"></script>').format(name)


@cache
def templates() -> Environment:
    found = rendering.environment(PackageLoader("tracker.web"))
    groups: dict[str, list[Option]] = {}
    for option in (each for each in OPTIONS.values() if each.group):
        groups.setdefault(option.group, []).append(option)
    found.globals |= {"link": link, "asset": _asset, "filter_groups": groups, "filter_options": OPTIONS}
    found.globals |= {"menu": menu.rows, "colours": annotations.COLOURS, "hand_grid": ranges.GRID}
    return found


class PageRequest:
    def __init__(self, request: Request, form: FormData) -> None:
        self.http, self.form = request, form
        self.is_filtered = True  # else its own options may have the names of filters
        self.path, self.params, self.path_params = request.url.path, request.query_params, request.path_params
        self.services: Services = request.app.state.services
        self.db: Database = self.services.db

    def as_if_at(self, path: str, params: QueryParams, path_params: dict[str, str]) -> "PageRequest":
        """For drawing that page in answer to a form."""
        there = PageRequest(self.http, FormData())
        there.is_filtered = self.is_filtered
        there.path, there.params, there.path_params = path, params, path_params
        return there

    @property
    def here(self) -> str:
        return link(self.path, self.params.multi_items())

    @property
    def pairs(self) -> list[tuple[str, str]]:
        """The filters as typed: in the form, if one was posted, else in the address."""
        given = (self.form or self.params).multi_items() if self.is_filtered else []
        return [(name, text) for name, text in given if name in OPTIONS and isinstance(text, str) and text]

    @property
    def filters(self) -> dict[str, Any]:
        """As the Python API takes them."""
        return grouped(self.pairs)

    def has_hands(self) -> bool:
        """Or tournaments, which may have only a summary."""
        query = "(SELECT 1 FROM hands LIMIT 1) UNION ALL (SELECT 1 FROM stored.summaries LIMIT 1)"
        return bool(self.db.select().source.rows(query))

    def has_settings(self) -> bool:
        """False if their file is damaged."""
        try:
            return bool(self.db.settings)
        except TrackerError:
            return False

    def text(self, name: str, default: str = "") -> str:
        value = (self.form or self.params).get(name)
        return value if isinstance(value, str) and value else default

    def changed(self, name: str) -> str | None:
        """A field's text; None if it is missing, or still what the page showed, which `was_NAME` holds."""
        now, was = (self.text(key).replace("\r\n", "\n") for key in (name, f"was_{name}"))
        return None if name not in self.form or (f"was_{name}" in self.form and now == was) else now

    def attachment(self, text: str, name: str, media_type: str) -> Response:
        return Response(
            text, media_type=media_type, headers={"Content-Disposition": f'attachment; filename="{name}"'}
        )

    def whole(self, name: str, default: int = 0) -> int:
        return int(amounts.number(self.text(name, str(default)), name.replace("_", " "), amounts.COUNT))

    def page(self, template: str, title: str, status: int = 200, **values: Any) -> HTMLResponse:
        trouble = self.services.watcher.trouble
        shared: dict[str, Any] = {
            "title": title,
            "path": self.path,
            "query": [] if self.form else self.pairs,
            "params": self.params,
            # What the page's own controls chose, which a change of filter must keep.
            "kept": [(k, v) for k, v in self.params.multi_items() if k not in (*OPTIONS, "page")],
            "trouble": self.services.job.error
            or (trouble and f"New hands are not being imported. {trouble}"),
            "choices": self._choices,
            "left_behind": [],
        }
        if self.has_settings():
            shared["zone"] = self.db.settings.zone
        return HTMLResponse(templates().get_template(template).render(shared | values), status)

    def wrong_filters(self) -> dict[str, str]:
        return by_field({name: partial(self._check, {name: texts}) for name, texts in self.filters.items()})

    def _check(self, filters: dict[str, Any]) -> None:
        self.db.select(filters).is_empty()

    def _choices(self) -> dict[str, list[str]]:
        try:
            return offered(self.db.select())
        except TrackerError:  # the page that says what is wrong has the filter bar too
            return {}

    def back(self, default: str) -> RedirectResponse:
        """To the page that the form names, if that is one of ours."""
        target = self.text("back", default)
        is_ours = target.startswith("/") and not target.startswith(("//", "/\\")) and target.isprintable()
        return RedirectResponse(target if is_ours else default, 303)


Handler = Callable[[PageRequest], Response]


def _endpoint(handler: Handler, filtered: bool, files: int = 0) -> Callable[[Request], Awaitable[Response]]:
    def answer(request: PageRequest) -> Response:
        try:
            return handler(request)
        except NoHandsError as error:
            return request.page("message.html", "No hands", message=plainly(error), filtered=filtered)
        except (TrackerError, OSError) as error:
            if not request.has_settings():
                return RedirectResponse("/settings", 303)
            status = 404 if request.http.method == "GET" else 409
            about: dict[str, Any] = {"message": plainly(error), "is_damaged": "--repair" in str(error)}
            about["wrong_filters"] = {}
            if isinstance(error, UsageError):
                status = 400
                about["wrong_filters"] = request.wrong_filters() if filtered else {}
            return request.page("message.html", "That did not work", status, filtered=filtered, **about)

    async def endpoint(request: Request) -> Response:
        if request.app.state.services.job.holds_pages and filtered:
            return RedirectResponse("/import", 303)
        if files and int(request.headers.get("content-length", MOST_BYTES + 1)) > MOST_BYTES:
            refusal = f"That is over {MOST_BYTES // 10**9} GB. Choose its folder instead of dropping it."
            return PageRequest(request, FormData()).page(
                "message.html", "Too large", 413, message=refusal, filtered=False
            )
        form = await request.form(max_files=files) if request.method == "POST" else FormData()
        try:
            return await run_in_threadpool(answer, PageRequest(request, form))
        finally:
            await form.close()

    return endpoint


def get(path: str, handler: Handler, *, filtered: bool = False) -> Route:
    return Route(path, _endpoint(handler, filtered), methods=["GET"])


def post(path: str, handler: Handler, *, files: int = 0) -> Route:
    """Every change goes through one of these."""
    return Route(path, _endpoint(handler, False, files), methods=["POST"])
