"""The Database page: backups, checks, and the bin."""

import shutil
import tempfile
from datetime import date
from pathlib import Path

from starlette.background import BackgroundTask
from starlette.responses import FileResponse, Response

from tracker.errors import DamageError, UsageError
from tracker.web.importing import saved_uploads
from tracker.web.requests import PageRequest, get, link, post


def database(request: PageRequest) -> Response:
    try:
        deletions = request.db.bin().to_dicts()
    except DamageError:  # this page has the repair and the restore
        deletions = []
    return request.page("database.html", "Database", folder=request.db.path, deletions=deletions)


def backup(request: PageRequest) -> Response:
    file = Path(tempfile.mkdtemp(prefix="tracker-")) / f"poker-backup-{date.today()}.zip"
    tidy = BackgroundTask(shutil.rmtree, file.parent, ignore_errors=True)
    try:
        request.db.backup(file)
    except BaseException:
        shutil.rmtree(file.parent, ignore_errors=True)
        raise
    return FileResponse(file, filename=file.name, background=tidy)


def restore(request: PageRequest) -> Response:
    folder = saved_uploads(request)
    try:
        request.db.restore(next(folder.glob("*/*")), replace=True)
    finally:
        shutil.rmtree(folder, ignore_errors=True)
    request.services.watcher.start_again()
    return request.back("/database?replaced=1")


def check(request: PageRequest) -> Response:
    found = request.db.check(repair=bool(request.text("repair")))
    if request.text("repair"):
        request.services.watcher.start_again()
    return request.page("checked.html", "Database", found=found)


def delete_session(request: PageRequest) -> Response:
    if not (request.text("session") and request.text("only_if")):
        raise UsageError("Delete a session from its own page.")
    request.db.delete(only_if=request.text("only_if"), **request.filters)
    return request.back("/database?deleted=1")


def undelete(request: PageRequest) -> Response:
    hands = request.db.undelete(request.whole("deletion"))["hands"]
    return request.back(link("/database", restored=hands or "entry"))


def empty_bin(request: PageRequest) -> Response:
    request.db.empty_bin(only_if=request.text("only_if"))
    return request.back("/database")


ROUTES = [
    get("/database", database),
    post("/backup", backup),
    post("/restore", restore, files=1),
    post("/check", check),
    post("/delete-session", delete_session),
    post("/undelete", undelete),
    post("/empty-bin", empty_bin),
]
