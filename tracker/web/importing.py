"""Getting hands in: known folders, folders that are browsed to or typed, and files dropped on the page."""

import re
import shutil
import tempfile
from pathlib import Path

from starlette.datastructures import UploadFile
from starlette.responses import Response

from tracker import locations
from tracker.errors import BusyError, UsageError
from tracker.importing import code_pages
from tracker.importing.importer import existing
from tracker.upkeep import archives
from tracker.web import problems
from tracker.web.plain_errors import plainly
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
    watcher = request.services.watcher
    folders, stored = request.db.known_folders(), request.has_hands()
    if problem:
        ticked = [Path(str(folder)) for folder in request.form.getlist("folder")]
        keep_watching = bool(request.text("keep_watching"))
    else:  # as they were last left
        last = [path for path in job.paths if path in folders]
        ticked = last or ([] if stored else folders)
        keep_watching = all(path in watcher.paths for path in last)
    outcome = job.take_outcome()
    guessed = sorted(outcome.summary.guessed) if outcome and outcome.summary else []
    return request.page(
        "import.html",
        "Import",
        400 if problem else 200,
        outcome=outcome,
        guessed=[(site, code_pages.in_words(code_page)) for site, code_page in guessed],
        backup=job.backup,
        folders=folders,
        ticked=ticked,
        keep_watching=keep_watching,
        stored=stored,
        watcher=watcher,
        browsed=locations.browse(browsed) if browsed else None,
        typed=request.text("paths"),
        problem=problem,
        most_files=MOST_FILES,
    )


def start_import(request: PageRequest) -> Response:
    try:
        given = existing([*map(str, request.form.getlist("folder")), *path_lines(request.text("paths"))])
    except UsageError as error:
        return import_page(request, plainly(error).replace(", and quote a path with spaces", ""))
    if not given:
        return import_page(request, "Tick a folder, browse to one, or type its path.")
    if paths := _less_backups(request, given):
        request.services.job.import_paths(paths)
    if paths and request.text("keep_watching"):
        watched = dict.fromkeys([*request.db.settings.watch_folders, *map(str, paths)])
        request.db.configure({"watch_folders": list(watched)})
        request.services.watcher.follow_settings()
    return request.back("/import")


def _less_backups(request: PageRequest, paths: list[Path]) -> list[Path]:
    """A backup is not imported, but offered for restoring."""
    found = [path for path in paths if path.is_file() and archives.is_backup(path)]
    request.services.job.backup = found[-1] if found else None
    return [path for path in paths if path not in found]


def saved_uploads(request: PageRequest) -> Path:
    """A new folder with the form's files. Each keeps its name, in which some rooms give the buy-in."""
    uploads = [
        each for each in request.form.getlist("files") if isinstance(each, UploadFile) and each.filename
    ]
    if not uploads:
        raise UsageError("Choose a file first.")
    folder = Path(tempfile.mkdtemp(prefix="dropped-"))
    for number, upload in enumerate(uploads):
        given = re.split(r"[\\/]", upload.filename or "")[-1]
        name = _NOT_IN_A_NAME.sub("_", given)[-120:].strip(". ") or "file"
        path = folder / str(number) / name
        path.parent.mkdir()
        with path.open("wb") as file:
            shutil.copyfileobj(upload.file, file)
    return folder


def import_files(request: PageRequest) -> Response:
    job, folder = request.services.job, saved_uploads(request)
    if paths := _less_backups(request, list(folder.glob("*/*"))):
        job.import_dropped(folder, paths)
    elif job.running:
        job.backup = None
        shutil.rmtree(folder, ignore_errors=True)
        raise BusyError(f"{job.label} is still under way. Drop the backup again when it has finished.")
    else:
        job.hold(folder)
    return request.back("/import")


def bring_back(request: PageRequest) -> Response:
    """The deleted hands of the last import's files."""
    job = request.services.job
    if not job.paths or not all(path.exists() for path in job.paths):
        return import_page(request, "Those files are no longer here. Import them again first.")
    job.import_paths(job.paths, restore_deleted=True)
    return request.back("/import")


def answer_offer(request: PageRequest) -> Response:
    """Restore the backup that was offered, or leave it."""
    job = request.services.job
    backup, job.backup = job.backup, None
    if not backup or request.text("restore") != str(backup):
        return request.back("/import")
    request.db.restore(backup, replace=True)
    request.services.watcher.start_again()
    return request.back("/database?replaced=1")


def rebuild(request: PageRequest) -> Response:
    request.services.job.rebuild()
    return request.back("/import")


ROUTES = [
    get("/import", import_page),
    post("/import", start_import),
    post("/import/files", import_files, files=MOST_FILES),
    post("/import/deleted", bring_back),
    post("/import/backup", answer_offer),
    post("/rebuild", rebuild),
    *problems.ROUTES,
]
