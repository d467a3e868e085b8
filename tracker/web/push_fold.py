"""The ICM and push-or-fold calculator."""

from collections.abc import Callable
from typing import Any

from starlette.responses import Response

from tracker import amounts
from tracker.errors import UsageError
from tracker.odds import icm, push_fold_charts
from tracker.web.requests import PageRequest, get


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
    leave = read("leave", lambda text: amounts.number(text, "amount", amounts.MONEY), 0)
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


ROUTES = [get("/push-fold", calculator)]
