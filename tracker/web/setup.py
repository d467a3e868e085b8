"""Pages for getting hands in, and for settings."""

from starlette.responses import Response

from reports import icons
from tracker.errors import UsageError
from tracker.importing.importer import existing
from tracker.live import panels
from tracker.web.visit import Visit, get, post

_MOST_PROBLEMS = 500


def _lines(text: str) -> list[str]:
    # Windows' "Copy as path" adds quotes.
    return [path for line in text.splitlines() if (path := line.strip().strip('"'))]


def import_page(visit: Visit) -> Response:
    is_empty = not visit.selection.snapshot.batches
    return visit.page(
        "import.html", "Import", job=visit.services.job, folders=visit.db.known_folders(), is_empty=is_empty
    )


def start_import(visit: Visit) -> Response:
    paths = [*map(str, visit.form.getlist("folder")), *_lines(visit.text("paths"))]
    if not paths:
        raise UsageError("Tick a folder, or type the path of one.")
    visit.services.job.start(paths)
    if visit.text("keep_watching"):
        visit.db.configure(
            {
                "watch_folders": list(
                    dict.fromkeys([*visit.db.settings.watch_folders, *map(str, existing(paths))])
                )
            }
        )
        visit.services.watcher.follow_settings()
    return visit.back("/import")


def problems(visit: Visit) -> Response:
    rows = visit.db.sql(
        "FROM rejected ORDER BY skipped, source_file, line", limit=_MOST_PROBLEMS + 1
    ).to_dicts()
    unsupported = visit.db.sql(
        "SELECT reason, count(*) AS hands FROM unsupported GROUP BY ALL ORDER BY hands DESC"
    ).to_dicts()
    return visit.page(
        "problems.html",
        "Import problems",
        rows=rows[:_MOST_PROBLEMS],
        more=len(rows) > _MOST_PROBLEMS,
        unsupported=unsupported,
    )


def settings_page(visit: Visit) -> Response:
    settings = visit.db.settings
    stored = visit.db.sql("SELECT DISTINCT site FROM hands")["site"]
    sites = sorted({*stored, *settings.hud.numbers_only, *settings.time_zones, *settings.heroes})
    return visit.page(
        "settings.html",
        "Settings",
        values=settings.flat(),
        sites=sites,
        stat_labels=panels.stat_labels(),
        profiles=icons.PROFILES,
    )


def save_settings(visit: Visit) -> Response:
    """Only the settings that the form holds. A hidden empty field stands before each set of tick boxes."""
    known = visit.db.settings.flat()
    changes: dict[str, object] = {}
    for key in set(visit.form) - {"back"}:
        typed = [str(value) for value in visit.form.getlist(key)]
        if key == "watch_folders":
            changes[key] = [str(path) for path in existing(_lines(typed[-1]))]
        elif key.startswith(("time_zones.", "heroes.")):
            changes[key] = typed[-1].strip() or None
        else:
            changes[key] = typed if isinstance(known.get(key), list) else typed[-1]
    visit.db.configure(changes)
    visit.services.watcher.follow_settings()
    return visit.back("/settings?saved=1")


ROUTES = [
    get("/import", import_page),
    post("/import", start_import),
    get("/problems", problems),
    get("/settings", settings_page),
    post("/settings", save_settings),
]
