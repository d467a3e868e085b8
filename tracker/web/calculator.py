"""The calculator page: all that `odds`, `calc` and `defend` give, from one form."""

from collections.abc import Callable
from typing import Any

from starlette.responses import Response

from reports.calculations import describe
from tracker import amounts
from tracker.errors import UsageError
from tracker.odds import calculators, cards
from tracker.risk import ruin
from tracker.web.mistakes import plainly
from tracker.web.requests import PageRequest, get

OPPONENTS, _MOST_OPPONENTS = 3, 9

_MEASURES = {
    "fold": amounts.PERCENT,
    "win_rate": amounts.FEW_BIG_BLINDS,
    "std_dev": amounts.FEW_BIG_BLINDS,
    "bankroll": amounts.BIG_BLINDS,
    "sample": amounts.COUNT,
}


def calculator(request: PageRequest) -> Response:
    from tracker.odds import advice, defence

    text = request.text

    def number(name: str, default: str = "") -> float:
        return amounts.number(text(name, default), name.replace("_", " "), _MEASURES.get(name, amounts.CHIPS))

    def odds() -> dict[str, Any]:
        hands = [text("hand"), *filter(None, (text(f"opponent{n}") for n in range(1, _MOST_OPPONENTS + 1)))]
        price: dict[str, Any] = (
            {"pot": number("pot"), "bet": text("bet")} if text("pot") and text("bet") else {}
        )
        players = max(len(hands), request.whole("players", 2))
        return advice.odds(
            hands,
            text("board"),
            players=players,
            game=text("game") or None,
            dead=text("dead"),
            own_values=request.db.starting_hand_values,
            **price,
        )

    def outs() -> Any:
        if len(board := cards.parse(text("board"))) == 10:
            raise UsageError("The board is full, so there are no outs: no card is to come.")
        return describe(calculators.outs(request.whole("outs"), turn=len(board) == 8))

    # Each result, with the fields that it needs.
    jobs: dict[str, tuple[tuple[str, ...], Callable[[], Any]]] = {
        "odds": (("hand",), odds),
        "defence": (
            ("range", "board", "pot", "bet"),
            lambda: defence.defend(
                text("range"),
                text("board"),
                number("pot"),
                text("bet"),
                text("against", "any"),
                dead=text("dead"),
                game=text("game", "holdem"),
            ),
        ),
        "pot-odds": (("pot", "bet"), lambda: describe(calculators.pot_odds(number("pot"), text("bet")))),
        "mdf": (("pot", "bet"), lambda: describe(calculators.mdf(number("pot"), text("bet")))),
        "bluff": (
            ("pot", "bet", "fold"),
            lambda: describe(calculators.bluff(number("pot"), text("bet"), number("fold"))),
        ),
        "outs": (
            ("outs",),
            outs,
        ),
        "m": (
            ("chips", "small_blind", "big_blind"),
            lambda: describe(
                calculators.m_ratio(
                    number("chips"),
                    number("small_blind"),
                    number("big_blind"),
                    number("ante", "0"),
                    request.whole("seated", 9),
                )
            ),
        ),
        "ruin": (
            ("win_rate", "std_dev", "bankroll"),
            lambda: describe(
                ruin.calculate(
                    number("win_rate"),
                    number("std_dev"),
                    number("bankroll"),
                    int(number("sample", "0")) or None,
                )
            ),
        ),
    }
    found, problems = {}, []
    for name, (needed, job) in jobs.items():
        try:
            if all(map(text, needed)):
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
