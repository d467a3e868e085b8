"""The Settings page. Only what the user changed on it is saved, so a tab left open undoes nothing."""

import json
from functools import partial
from pathlib import Path
from typing import Any

from starlette.responses import Response

from parsers.text.decoding import CODE_PAGES
from reports import icons, wording
from tracker import config_file, settings
from tracker.errors import TrackerError, UsageError
from tracker.importing.importer import existing
from tracker.live import panels
from tracker.selection.choices import offered
from tracker.web.importing import path_lines
from tracker.web.plain_errors import by_field, plainly
from tracker.web.requests import PageRequest, get, post

_TICKED = ("hud.stats", "hud.numbers_only")


def _as_shown(key: str, value: Any) -> str | list[str]:
    if key in _TICKED:
        return sorted(value)
    if isinstance(value, list):
        return ("\n" if key == "watch_folders" else ", ").join(value)
    return wording.cell(value)


def _as_typed(request: PageRequest, key: str) -> str | list[str]:
    """A hidden field stands before each tick box, or set of them."""
    typed = [str(value) for value in request.form.getlist(key)]
    return sorted(filter(None, typed)) if key in _TICKED else typed[-1].replace("\r\n", "\n").strip()


def _shown(request: PageRequest) -> dict[str, Any]:
    return {key: _as_shown(key, value) for key, value in request.db.settings.flat().items()}


def settings_page(
    request: PageRequest, typed: dict[str, Any] | None = None, problems: dict[str, str] | None = None
) -> Response:
    try:
        now, shown = request.db.settings, _shown(request)
    except TrackerError:
        return _mending_page(request)
    stored = offered(request.db.select())["site"]
    return request.page(
        "settings.html",
        "Settings",
        400 if problems else 200,
        values=shown | (typed or {}),
        was=request.text("was") or json.dumps(shown),
        problems=problems or {},
        missing=[name for name in now.watch_folders if not Path(name).expanduser().exists()],
        sites=sorted({*stored, *now.hud.numbers_only, *now.time_zones, *now.code_pages, *now.heroes}),
        stat_labels=panels.stat_labels() | dict(request.db.definitions().select("name", "label").rows()),
        profiles=icons.PROFILES,
        code_pages=CODE_PAGES,
    )


def _merged(request: PageRequest, key: str, typed: Any, was: Any) -> Any:
    """A list takes just the additions and removals, since it may have changed elsewhere meanwhile."""
    if key not in (*_TICKED, "watch_folders"):
        return typed or None
    before, after = (each if key in _TICKED else path_lines(each) for each in (was, typed))
    added = [each for each in after if each not in before]
    kept = [each for each in request.db.settings.flat()[key] if each in after or each not in before]
    return list(dict.fromkeys([*kept, *(added if key in _TICKED else map(str, existing(added)))]))


def _drawn_with(request: PageRequest) -> dict[str, Any]:
    try:
        return dict(json.loads(request.text("was"))) if request.text("was") else _shown(request)
    except (ValueError, TypeError):
        raise UsageError("The form was damaged. Open the settings again.") from None


def save_settings(request: PageRequest) -> Response:
    was = _drawn_with(request)
    typed = {key: _as_typed(request, key) for key in request.form if key not in ("back", "was")}
    keys = [key for key, value in typed.items() if value != was.get(key, "")]

    def changes(some: list[str]) -> dict[str, Any]:
        return {key: _merged(request, key, typed[key], was.get(key, "")) for key in some}

    def check(key: str) -> None:
        request.db.check_settings(changes([key]))

    try:
        request.db.configure(changes(keys))
    except UsageError as error:
        problems = by_field({key: partial(check, key) for key in keys}) or {keys[0]: plainly(error)}
        problems = {key: words.replace(f"{key} must", "It must") for key, words in problems.items()}
        return settings_page(request, typed, problems)
    return _applied(request)


def _applied(request: PageRequest) -> Response:
    request.services.watcher.follow_settings()
    return request.back("/import" if request.services.job.catch_up() else "/settings?saved=1")


def _mending_page(request: PageRequest, typed: str | None = None) -> Response:
    """Drawn without the settings, which every other page needs."""
    folder, problem = request.db.path, ""
    data = config_file.read(folder) if typed is None else typed.encode()
    try:
        settings.parse(data)
    except UsageError as error:
        problem = str(error)
    text, spare = (each.decode("utf-8-sig", "replace") for each in (data, config_file.spare(folder)))
    shown: dict[str, Any] = {"problem": problem, "text": text, "spare": spare, "folder": folder}
    return request.page("mending.html", "Settings", 200 if typed is None else 400, path="/settings", **shown)


def mend_settings(request: PageRequest) -> Response:
    text = request.text("text").replace("\r\n", "\n")
    try:
        settings.mend(request.db.path, text)
    except UsageError:
        return _mending_page(request, text)
    return _applied(request)


ROUTES = [
    get("/settings", settings_page),
    post("/settings", save_settings),
    post("/settings/mend", mend_settings),
]
