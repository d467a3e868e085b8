"""Pages for getting hands in, and for settings."""

from starlette.responses import Response

from reports import icons
from tracker.errors import UsageError
from tracker.importing.importer import existing
from tracker.live import panels
from tracker.web.requests import PageRequest, get, post


def _lines(text: str) -> list[str]:
    # Windows' "Copy as path" adds quotes.
    return [path for line in text.splitlines() if (path := line.strip().strip('"'))]


def import_page(request: PageRequest) -> Response:
    is_empty = request.db.pages.is_empty()
    return request.page(
        "import.html",
        "Import",
        job=request.services.job,
        folders=request.db.known_folders(),
        is_empty=is_empty,
    )


def start_import(request: PageRequest) -> Response:
    paths = [*map(str, request.form.getlist("folder")), *_lines(request.text("paths"))]
    if not paths:
        raise UsageError("Tick a folder, or type the path of one.")
    request.services.job.start(paths)
    if request.text("keep_watching"):
        request.db.configure(
            {
                "watch_folders": list(
                    dict.fromkeys([*request.db.settings.watch_folders, *map(str, existing(paths))])
                )
            }
        )
        request.services.watcher.follow_settings()
    return request.back("/import")


def problems(request: PageRequest) -> Response:
    return request.page("problems.html", "Import problems", **request.db.pages.problems(request.page_number))


def settings_page(request: PageRequest) -> Response:
    settings = request.db.settings
    stored = request.db.pages.choices()["site"]
    sites = sorted({*stored, *settings.hud.numbers_only, *settings.time_zones, *settings.heroes})
    return request.page(
        "settings.html",
        "Settings",
        values=settings.flat(),
        sites=sites,
        stat_labels=panels.stat_labels() | dict(request.db.definitions().select("name", "label").rows()),
        profiles=icons.PROFILES,
    )


def save_settings(request: PageRequest) -> Response:
    """Only the settings that the form holds. A hidden empty field stands before each set of tick boxes."""
    known = request.db.settings.flat()
    changes: dict[str, object] = {}
    for key in set(request.form) - {"back"}:
        typed = [str(value) for value in request.form.getlist(key)]
        if key == "watch_folders":
            changes[key] = [str(path) for path in existing(_lines(typed[-1]))]
        elif key.startswith(("time_zones.", "heroes.", "rakeback.", "rates.")):
            changes[key] = typed[-1].strip() or None
        else:
            changes[key] = typed if isinstance(known.get(key), list) else typed[-1]
    request.db.configure(changes)
    request.services.watcher.follow_settings()
    return request.back("/settings?saved=1")


ROUTES = [
    get("/import", import_page),
    post("/import", start_import),
    get("/problems", problems),
    get("/settings", settings_page),
    post("/settings", save_settings),
]
