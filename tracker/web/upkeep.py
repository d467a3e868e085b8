"""The Database page: backups, checks, and the bin."""

import shutil
import tempfile
from datetime import date
from pathlib import Path

from starlette.background import BackgroundTask
from starlette.responses import FileResponse, Response

from tracker.api.pages import of_session
from tracker.web.requests import PageRequest, get, link, post


def database(request: PageRequest) -> Response:
    return request.page(
        "database.html", "Database", folder=request.db.path, deletions=request.db.bin().to_dicts()
    )


def backup(request: PageRequest) -> Response:
    file = Path(tempfile.mkdtemp(prefix="tracker-")) / f"poker-backup-{date.today()}.zip"
    tidy = BackgroundTask(shutil.rmtree, file.parent, ignore_errors=True)
    request.db.backup(file)
    return FileResponse(file, filename=file.name, background=tidy)


def check(request: PageRequest) -> Response:
    return request.page(
        "checked.html", "Database", found=request.db.check(repair=bool(request.text("repair")))
    )


def delete_session(request: PageRequest) -> Response:
    shown = of_session(request.filter, request.text("start"), request.text("end"))
    request.db.delete(only_if=request.text("only_if") or None, **shown.as_keywords())
    return request.back("/database?deleted=1")


def undelete(request: PageRequest) -> Response:
    return request.back(link("/database", restored=request.db.undelete(request.whole("deletion"))["hands"]))


def empty_bin(request: PageRequest) -> Response:
    request.db.empty_bin()
    return request.back("/database")


ROUTES = [
    get("/database", database),
    post("/backup", backup),
    post("/check", check),
    post("/delete-session", delete_session),
    post("/undelete", undelete),
    post("/empty-bin", empty_bin),
]
