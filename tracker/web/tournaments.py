"""Tournament results, the page of one, and the ICM and push-or-fold calculator."""

from collections.abc import Callable
from typing import Any

from starlette.responses import Response

from tracker import amounts
from tracker.errors import UsageError
from tracker.odds import calculators, icm, push_fold_charts
from tracker.web.mistakes import plainly
from tracker.web.requests import PageRequest, get, link, post


def tournaments(request: PageRequest) -> Response:
    found = request.db.pages.tournaments(request.filter, request.page_number)
    return request.page("tournaments.html", "Tournaments", **found)


def tournament(request: PageRequest, problem: str = "") -> Response:
    found = request.db.pages.tournament(request.filter)
    shown: dict[str, Any] = {
        "found": found,
        "filtered": False,
        "problem": problem,
        "typed": request.text("prizes"),
    }
    return request.page("tournament.html", found["name"] or "Tournament", 400 if problem else 200, **shown)


def save_prizes(request: PageRequest) -> Response:
    try:
        request.db.configure({f"prizes.{request.text('for')}": request.text("prizes").strip() or None})
    except UsageError as error:
        return tournament(request, plainly(error))
    return request.back(link("/tournament", request.filter.pairs()) + "#prizes")


def calculator(request: PageRequest) -> Response:
    problems: dict[str, str] = {}

    def read(name: str, how: Callable[[str], Any], blank: Any) -> Any:
        try:
            return how(request.text(name)) if request.text(name).strip() else blank
        except UsageError as error:
            problems[name] = str(error)
            return blank

    stacks = read("stacks", lambda text: amounts.numbers(text, "stacks"), [])
    payouts = read("payouts", amounts.prizes, [])
    ante, bb_ante = (read(name, push_fold_charts.read_ante, 0) for name in ("ante", "bb_ante"))
    leave = read("leave", lambda text: calculators.number("amount", text), 0)
    found: dict[str, Any] = {"icm": None, "deal": None, "solved": None}
    if payouts and not problems:
        found["icm"] = read("stacks", lambda _: icm.calculate(stacks, payouts), None)
    if found["icm"]:
        try:
            found["deal"] = icm.deal(stacks, payouts, leave)
        except UsageError as error:
            problems["leave"] = str(error)
    if stacks and not problems:
        try:
            found["solved"] = push_fold_charts.calculate(stacks, ante, bb_ante, payouts)
        except UsageError as error:
            # Stacks in chips, or a large field, still have an ICM.
            problems["push_fold" if found["icm"] else "stacks"] = str(error)
    return request.page("push_fold.html", "Push or fold, and ICM", problems=problems, **found)


ROUTES = [
    get("/tournaments", tournaments, filtered=True),
    get("/tournament", tournament),
    post("/prizes", save_prizes),
    get("/push-fold", calculator),
]
