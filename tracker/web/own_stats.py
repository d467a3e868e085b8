"""Saved filters, and stats of one's own."""

from collections.abc import Iterable

from starlette.responses import Response

from tracker.database import own_stats as stats
from tracker.errors import UsageError
from tracker.web.features import refusing_in_place
from tracker.web.plain_errors import plainly
from tracker.web.requests import PageRequest, get, post

_FIELDS = ("name", "label", "chance", "taken")


class _TakenError(UsageError):
    pass


def _refuse_namesakes(request: PageRequest, kind: str, names: Iterable[str]) -> None:
    known = {name.lower() for name in request.db.select().snapshot.records(kind)} - {request.text("editing")}
    if (taken := [name for name in names if name.lower() in known]) and not request.text("replace"):
        raise _TakenError(
            f"There is a {kind} called {taken[0]} already. Choose another name, or tick Replace."
        )


def save_filters(request: PageRequest) -> Response:
    if request.text("remove"):
        request.db.remove_filters(request.text("name"))
    else:
        _refuse_namesakes(request, "filter", [name := request.text("name").strip()])
        spelt = {each.lower(): each for each in request.db.select().snapshot.records("filter")}
        request.db.save_filters(spelt.get(name.lower(), name), **request.filters)
    return request.back("/stats")


def own_stats(request: PageRequest, problem: str = "", *, is_taken: bool = False) -> Response:
    return request.page(
        "own_stats.html",
        "Your own stats",
        400 if problem else 200,
        stats=request.db.definitions().to_dicts(),
        saved=request.db.saved_filters().to_dicts(),
        columns=request.db.schema("decisions").to_dicts(),
        typed={name: request.text(f"stat_{name}") for name in _FIELDS},
        problem=problem,
        editing=request.text("editing"),
        is_taken=is_taken,
    )


def preview(request: PageRequest) -> Response:
    rows, problem = [], ""
    try:
        rows = request.db.preview_stat(chance=request.text("stat_chance"), taken=request.text("stat_taken"))
    except UsageError as error:
        problem = plainly(error)
    return request.page("stat_preview.html", "Preview", rows=rows, problem=problem)


def save_stat(request: PageRequest) -> Response:
    try:
        if request.text("remove"):
            request.db.undefine(request.text("remove"))
        elif toml := request.text("definitions"):
            names = [each.name for each in stats.from_toml(request.db.select(), toml)]
            _refuse_namesakes(request, "stat", names)
            request.db.import_definitions(toml)
        else:
            _refuse_namesakes(request, "stat", [stats.column_name(request.text("stat_name"))])
            request.db.define(**{name: request.text(f"stat_{name}") for name in _FIELDS})
    except UsageError as error:
        return own_stats(request, plainly(error), is_taken=isinstance(error, _TakenError))
    return request.back("/stats")


def export(request: PageRequest) -> Response:
    return request.attachment(request.db.export_definitions(), "stats.toml", "application/toml")


ROUTES = [
    post("/filters", refusing_in_place(save_filters)),
    get("/stats", own_stats),
    get("/stats/preview", preview),
    get("/stats.toml", export),
    post("/stats", save_stat),
]
