"""A page for every feature that names one. Its address holds the filters and the feature's own options."""

from functools import partial
from typing import Any, get_args
from urllib.parse import urlencode, urlsplit

from starlette.datastructures import QueryParams
from starlette.responses import RedirectResponse, Response
from starlette.routing import compile_path

from reports import rendering
from reports.blocks import Link, Para, Progress, Section, quiet
from reports.rendering import Refusal
from tracker.answers import FEATURES, games
from tracker.answers.answer import Answer, Row, ask
from tracker.answers.feature import Feature, Scopes
from tracker.errors import LongJob, UsageError
from tracker.selection import scopes
from tracker.selection.population import Population
from tracker.selection.values import switch
from tracker.web import menu
from tracker.web.plain_errors import plainly
from tracker.web.requests import Handler, PageRequest, get, post

ROWS = 50
_MOST_DECISIONS = 400  # to value while the browser waits; more are a job, with its progress shown
_PAGES = [feature for feature in FEATURES.values() if feature.page]


def address(to: Link | None) -> str:
    if not to:
        return ""
    query = urlencode([(name, value) for name, value in to.query if value not in ("", None)])
    step = "" if to.step is None else f"#step-{to.step}"
    return f"{to.page}?{query}".removesuffix("?") + step


def _options(feature: Feature, request: PageRequest, *, may_change: bool = False) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for declared, kind, about in feature.parameters():
        name, kinds = declared.name, (kind, *get_args(kind))
        text = request.path_params.get(name) or request.text(name).strip()
        if not text or (about.changes and not may_change):
            continue
        if bool in kinds:
            found[name] = switch(text)
        elif int in kinds and not about.read:
            found[name] = request.whole(name)
        else:
            found[name] = text
    return found


def _games(feature: Feature, asked: Population, answer: Answer) -> Row | None:
    """What the one control of the games shows. A listing holds all of them until one is chosen."""
    if answer.population.scopes or answer.others:
        return games.about(asked, answer.population, answer.others) | {"is_listing": False}
    if not menu.follows("scope", feature.page):
        return None
    shown = scopes.lead(asked) if "scope" in asked.filters else asked
    return games.about(asked, shown) | {"is_listing": True}


def _is_about_an_opponent(asked: Population) -> bool:
    return bool(asked.people) and asked.all_play().within(player=asked.people).is_opponents()


def _answered(
    feature: Feature, request: PageRequest, options: dict[str, Any], refusal: Refusal | None = None
) -> Response:
    asked = request.db.select(request.filters)
    asked.source.can_wait, asked.source.most_decisions = False, _MOST_DECISIONS
    last = max(request.whole("page", 1), 1) * ROWS
    leads = feature.page_leads or feature.scopes is not Scopes.TOGETHER
    (answer,) = ask(feature, asked, options, lead=leads, most=last + 1)
    rows = answer.table[last - ROWS : last] if feature.is_paged else answer.table
    notes = answer.every_note()
    empty = answer.why_empty()
    blocks = [*answer.show(rows.to_dicts()), Section("", [Para(plainly(empty))]) if empty else None]
    blocks.append(Section("", [quiet(plainly(note)) for note in notes], "notes"))
    body = rendering.drawn(blocks, address, request.here, refusal)
    return request.page(
        "answer.html",
        answer.title or feature.heading,
        400 if refusal else 200,
        body=body,
        assets=rendering.assets_of(body),
        about=_games(feature, asked, answer) if feature.is_filtered else None,
        # Else the menu would lead from an opponent's report to their money, as if it were the player's.
        left_behind=["player"] if _is_about_an_opponent(asked) else [],
        problem=refusal.problem if refusal and 'role="alert"' not in body else "",
        filtered=feature.is_filtered,
        more=feature.is_paged and len(answer.table) > last,
    )


def _page(feature: Feature, request: PageRequest) -> Response:
    request.is_filtered = feature.is_filtered
    if feature.page == "/" and not request.has_hands():
        return RedirectResponse("/import", 303)
    try:
        return _answered(feature, request, _options(feature, request))
    except LongJob as job:
        body = rendering.drawn([Progress(str(job), request.services.work.share_of(job.work))])
        return request.page("answer.html", feature.heading, 202, body=body, filtered=False)
    except UsageError as error:
        if request.wrong_filters() or request.path_params:
            raise
        # What was typed in the page's own form is mended there.
        return _answered(feature, request, {}, Refusal(feature.page, dict(request.params), plainly(error)))


def refusing_in_place(handler: Handler) -> Handler:
    """A form that is refused comes back on its own page, with the cause and with what was typed."""

    def handle(request: PageRequest) -> Response:
        try:
            return handler(request)
        except UsageError as error:
            back = urlsplit(request.text("back"))
            for feature in _PAGES:
                if found := compile_path(feature.page)[0].match(back.path):
                    there = request.as_if_at(back.path, QueryParams(back.query), found.groupdict())
                    refusal = Refusal(request.path, dict(request.form), plainly(error))
                    return _answered(feature, there, _options(feature, there), refusal)
            raise

    return handle


def _change(feature: Feature, request: PageRequest) -> Response:
    request.is_filtered = feature.is_filtered
    asked = request.db.select(request.filters)
    asked.source.can_wait = False
    ask(feature, asked, _options(feature, request, may_change=True), lead=True)
    return request.back(feature.page)


ROUTES = [
    *(get(each.page, partial(_page, each), filtered=True) for each in _PAGES),
    *(post(each.page, refusing_in_place(partial(_change, each))) for each in _PAGES if each.takes_forms),
]
