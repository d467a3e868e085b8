"""The Study, Review and Drill pages, saved filters, and stats of one's own."""

from starlette.responses import Response

from tracker.analysis import charts
from tracker.errors import UsageError
from tracker.web.mistakes import plainly
from tracker.web.requests import PageRequest, get, post

_FIELDS = ("name", "label", "chance", "taken")


def study(request: PageRequest) -> Response:
    chart, problem = request.text("chart").strip(), ""
    try:
        if chart:
            charts.read_chart(chart)
    except UsageError as error:
        chart, problem = "", plainly(error)
    found = request.db.pages.study(request.filter, chart)
    return request.page("study.html", "Study", 400 if problem else 200, chart_problem=problem, **found)


def review(request: PageRequest) -> Response:
    return request.page(
        "review.html", "Review", **request.db.pages.review(request.filter, request.page_number)
    )


def drill(request: PageRequest) -> Response:
    return request.page("drill.html", "Drill", **request.db.pages.drill(request.filter))


def answer(request: PageRequest) -> Response:
    found = request.db.pages.answer(request.filter, request.text("spot"), request.text("answer"))
    return request.page("drill.html", "Drill", filtered=False, again=request.filter.pairs(), **found)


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
        rows, problem = [], plainly(error)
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
        return own_stats(request, plainly(error))
    return request.back("/stats")


def export(request: PageRequest) -> Response:
    return request.attachment(request.db.export_definitions(), "stats.toml", "application/toml")


ROUTES = [
    get("/study", study, filtered=True),
    get("/review", review, filtered=True),
    get("/drill", drill, filtered=True),
    post("/drill", answer),
    post("/filters", save_filters),
    get("/stats", own_stats),
    get("/stats/preview", preview),
    get("/stats.toml", export),
    post("/stats", save_stat),
]
