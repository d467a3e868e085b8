"""The calculator page: all that `odds`, `calc` and `defend` give, from one form."""

from collections.abc import Callable
from typing import Any

from starlette.responses import Response

from reports.calculations import describe
from tracker import amounts
from tracker.errors import UsageError
from tracker.odds import calculators, cards
from tracker.odds.calculators import Figures
from tracker.risk import ruin
from tracker.web.plain_errors import plainly
from tracker.web.requests import PageRequest, get

OPPONENTS, _MOST_OPPONENTS = 3, 9

_MEASURES = {
    "fold": amounts.PERCENT,
    "win_rate": amounts.FEW_BIG_BLINDS,
    "std_dev": amounts.FEW_BIG_BLINDS,
    "bankroll": amounts.BIG_BLINDS,
    "sample": amounts.COUNT,
}
# The fields that each result needs.
_NEEDS = {
    "odds": ("hand",),
    "defence": ("range", "board", "pot", "bet"),
    "pot-odds": ("pot", "bet"),
    "mdf": ("pot", "bet"),
    "bluff": ("pot", "bet", "fold"),
    "outs": ("outs",),
    "m": ("chips", "small_blind", "big_blind"),
    "ruin": ("win_rate", "std_dev", "bankroll"),
}


def _jobs(request: PageRequest) -> dict[str, Callable[[], Any]]:
    from tracker.odds import advice, defence

    text = request.text
    board, bet, dead = text("board"), text("bet"), text("dead")

    def number(name: str, default: str = "") -> float:
        return amounts.number(text(name, default), name.replace("_", " "), _MEASURES.get(name, amounts.CHIPS))

    def odds() -> dict[str, Any]:
        hands = [text("hand"), *filter(None, (text(f"opponent{n}") for n in range(1, _MOST_OPPONENTS + 1)))]
        more: dict[str, Any] = {"pot": text("pot"), "bet": bet} if text("pot") and bet else {}
        more |= {"players": max(len(hands), request.whole("players", 2)), "game": text("game") or None}
        return advice.odds(hands, board, dead=dead, own_values=request.db.starting_hand_values, **more)

    def defend() -> dict[str, Any]:
        against, game = text("against", "any"), text("game", "holdem")
        return defence.defend(text("range"), board, text("pot"), bet, against, dead=dead, game=game)

    def outs() -> Figures:
        if len(dealt := cards.parse(board)) == 10:
            raise UsageError("The board is full, so there are no outs: no card is to come.")
        return calculators.outs(request.whole("outs"), turn=len(dealt) == 8)

    def m() -> Figures:
        stack, small, big = map(number, _NEEDS["m"])
        return calculators.m_ratio(stack, small, big, number("ante", "0"), request.whole("seated", 9))

    def risk() -> Figures:
        win_rate, std_dev, bankroll = map(number, _NEEDS["ruin"])
        return ruin.calculate(win_rate, std_dev, bankroll, int(number("sample", "0")) or None)

    return {
        "odds": odds,
        "defence": defend,
        "pot-odds": lambda: describe(calculators.pot_odds(text("pot"), bet)),
        "mdf": lambda: describe(calculators.mdf(text("pot"), bet)),
        "bluff": lambda: describe(calculators.bluff(text("pot"), bet, number("fold"))),
        "outs": lambda: describe(outs()),
        "m": lambda: describe(m()),
        "ruin": lambda: describe(risk()),
    }


def calculator(request: PageRequest) -> Response:
    text = request.text
    found, problems = {}, []
    for name, job in _jobs(request).items():
        try:
            if all(map(text, _NEEDS[name])):
                found[name] = job()
        except UsageError as error:
            problems.append(plainly(error))
    fixed: dict[str, Any] = {
        "notes": calculators.NOTES,
        "deck": cards.deck("holdem")[::-1],
        "games": cards.GAMES,
        "opponents": max([OPPONENTS, *(n for n in range(_MOST_OPPONENTS + 1) if text(f"opponent{n}"))]),
    }
    return request.page(
        "calculator.html", "Calculator", found=found, problems=dict.fromkeys(problems), **fixed
    )


ROUTES = [get("/calculator", calculator)]
