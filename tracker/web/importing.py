"""Getting hands in: known folders, folders that are browsed to or typed, and files dropped on the page."""

import re
import shutil
import tempfile
from pathlib import Path

from starlette.datastructures import UploadFile
from starlette.responses import Response

from tracker import locations
from tracker.errors import UsageError
from tracker.importing.importer import existing
from tracker.web.mistakes import plainly
from tracker.web.requests import PageRequest, get, post

MOST_FILES = 5_000
_NOT_IN_A_NAME = re.compile(r'[\x00-\x1f<>:"|?*]')


def path_lines(text: str) -> list[str]:
    # Windows' "Copy as path" adds quotes.
    return [path for line in text.splitlines() if (path := line.strip().strip('"'))]


def import_page(request: PageRequest, problem: str = "") -> Response:
    job = request.services.job
    if job.running:
        return request.page("working.html", job.label, job=job)
    browsed = request.text("browse")
    return request.page(
        "import.html",
        "Import",
        400 if problem else 200,
        job=job,
        folders=request.db.known_folders(),
        stored=request.db.pages.hand_count(),
        watched=request.services.watcher.paths,
        browsed=locations.browse(browsed) if browsed else None,
        typed=request.text("paths"),
        problem=problem,
        most_files=MOST_FILES,
    )


def start_import(request: PageRequest) -> Response:
    try:
        paths = existing([*map(str, request.form.getlist("folder")), *path_lines(request.text("paths"))])
    except UsageError as error:
        return import_page(request, plainly(error).replace(", and quote a path with spaces", ""))
    if not paths:
        return import_page(request, "Tick a folder, browse to one, or type its path.")
    request.services.job.import_paths(paths)
    if request.text("keep_watching"):
        watched = dict.fromkeys([*request.db.settings.watch_folders, *map(str, paths)])
        request.db.configure({"watch_folders": list(watched)})
        request.services.watcher.follow_settings()
    return request.back("/import")


def saved_uploads(request: PageRequest) -> Path:
    """A new folder with the form's files. Each keeps its name, in which some rooms give the buy-in."""
    uploads = [
        each for each in request.form.getlist("files") if isinstance(each, UploadFile) and each.filename
    ]
    if not uploads:
        raise UsageError("Choose a file first.")
    folder = Path(tempfile.mkdtemp(prefix="dropped-"))
    for number, upload in enumerate(uploads):
        name = (
            _NOT_IN_A_NAME.sub("_", re.split(r"[\\/]", upload.filename or "")[-1])[-120:].strip(". ")
            or "file"
        )
        (path := folder / str(number) / name).parent.mkdir()
        with path.open("wb") as file:
            shutil.copyfileobj(upload.file, file)
    return folder


def import_files(request: PageRequest) -> Response:
    if request.services.job.running:
        raise UsageError("An import is still under way. Drop the files again when it has finished.")
    request.services.job.import_paths([saved_uploads(request)], temporary=True)
    return request.back("/import")


def rebuild(request: PageRequest) -> Response:
    request.services.job.rebuild()
    return request.back("/import")


def problems(request: PageRequest) -> Response:
    return request.page("problems.html", "Import problems", **request.db.pages.problems(request.page_number))


ROUTES = [
    get("/import", import_page),
    post("/import", start_import),
    post("/import/files", import_files, files=MOST_FILES),
    post("/rebuild", rebuild),
    get("/problems", problems),
]
