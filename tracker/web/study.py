"""The Study page, saved filters, and stats of one's own."""

from starlette.responses import Response

from tracker.errors import UsageError
from tracker.web.requests import PageRequest, get, post

_FIELDS = ("name", "label", "chance", "taken")


def study(request: PageRequest) -> Response:
    return request.page(
        "study.html", "Study", **request.db.pages.study(request.filter, request.text("chart"))
    )


def save_filters(request: PageRequest) -> Response:
    if request.text("remove"):
        request.db.remove_filters(request.text("name"))
    else:
        request.db.save_filters(request.text("name"), **request.filters)
    return request.back("/stats")


def own_stats(request: PageRequest, problem: str = "") -> Response:
    return request.page(
        "own_stats.html",
        "Your own stats",
        400 if problem else 200,
        stats=request.db.definitions().to_dicts(),
        saved=request.db.saved_filters().to_dicts(),
        columns=request.db.schema("decisions").to_dicts(),
        typed={name: request.text(f"stat_{name}") for name in _FIELDS},
        problem=problem,
    )


def preview(request: PageRequest) -> Response:
    try:
        rows, problem = (
            request.db.preview_stat(chance=request.text("stat_chance"), taken=request.text("stat_taken")),
            "",
        )
    except UsageError as error:
        rows, problem = [], str(error).split("\n`tracker")[0]
    return request.page("stat_preview.html", "Preview", rows=rows, problem=problem)


def save_stat(request: PageRequest) -> Response:
    try:
        if request.text("remove"):
            request.db.undefine(request.text("remove"))
        elif request.text("definitions"):
            request.db.import_definitions(request.text("definitions"))
        else:
            request.db.define(**{name: request.text(f"stat_{name}") for name in _FIELDS})
    except UsageError as error:
        return own_stats(request, str(error).split("\n`tracker")[0])
    return request.back("/stats")


def export(request: PageRequest) -> Response:
    return request.attachment(request.db.export_definitions(), "stats.toml", "application/toml")


ROUTES = [
    get("/study", study, filtered=True),
    post("/filters", save_filters),
    get("/stats", own_stats),
    get("/stats/preview", preview),
    get("/stats.toml", export),
    post("/stats", save_stat),
]
