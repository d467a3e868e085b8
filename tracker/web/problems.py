"""The Problems page: what imports could not store, and what they had to guess."""

import re
from itertools import groupby
from typing import Any

from starlette.responses import Response

from parsers.splitting import formats
from tracker.importing import code_pages
from tracker.importing.pieces import file_name
from tracker.store import annotations
from tracker.web.requests import PageRequest, get, post

_PAGE = 100
_DISMISSED = "dismissed_problems"
_DROPPED = re.compile(r"[\\/]dropped-\w+[\\/]\d+[\\/]")
_PROBLEMS = """
    SELECT hand_key::VARCHAR AS key, source_file, line, hand_id, reason, status = 'skipped' AS skipped
    FROM stored.problems WHERE status <> 'unsupported' ORDER BY skipped, source_file, line"""
_GAMES = "SELECT reason, count(*) AS hands FROM unsupported GROUP BY ALL ORDER BY hands DESC, reason"
_GUESSES = """
    SELECT format, code_page, count(DISTINCT source_file) FROM stored.texts
    WHERE code_page <> '' GROUP BY ALL ORDER BY ALL"""


def _dismissed(request: PageRequest) -> set[str]:
    return set(annotations.remembered(request.db.path).get(_DISMISSED, ()))


def _place(row: dict[str, Any]) -> str:
    """The folder of a dropped file was only ours."""
    path: str = row["source_file"]
    return f"{file_name(path)} (dropped on the app)" if _DROPPED.search(path) else path


def problems(request: PageRequest) -> Response:
    db = request.db
    dismissed = _dismissed(request)
    of_dismissed = bool(request.text("dismissed"))
    every = db.sql(_PROBLEMS).to_dicts()
    rows = [row for row in every if (row["key"] in dismissed) == of_dismissed]
    first = _PAGE * (max(request.whole("page", 1), 1) - 1)
    guesses = [
        (formats()[format].site, code_pages.in_words(code_page), files)
        for format, code_page, files in db.sql(_GUESSES).rows()
        if formats()[format].site not in db.settings.code_pages
    ]
    return request.page(
        "problems.html",
        "Dismissed problems" if of_dismissed else "Import problems",
        files=[(place, list(found)) for place, found in groupby(rows[first : first + _PAGE], _place)],
        more=len(rows) > first + _PAGE,
        of_dismissed=of_dismissed,
        others=len(every) - len(rows),
        unsupported=db.sql(_GAMES).to_dicts(),
        guesses=guesses,
    )


def dismiss(request: PageRequest) -> Response:
    """Only off the page: the text stays, and is still tried again."""
    keys = _dismissed(request) | set(request.text("keys").split())
    annotations.remember(request.db.path, _DISMISSED, sorted(keys))
    return request.back("/problems")


ROUTES = [get("/problems", problems), post("/problems/dismiss", dismiss)]
