"""Table arithmetic. `pot` is always the pot before the bet, and chances are percentages."""

import math
import re

from tracker import amounts
from tracker.errors import UsageError

Figures = dict[str, float | str | None]

_BET = amounts.CHIPS._replace(name="chips (33) or a share of the pot (50%)")
M_ZONES = ((20, "green"), (10, "yellow"), (6, "orange"), (1, "red"), (0, "dead"))
NOTES = {
    "pot-odds": "Call if your equity is above the equity needed. This assumes no more betting: "
    "implied odds and rake are left out.",
    "mdf": "Fold more than the maximum and any two cards profit by betting. "
    "It is a floor against an opponent "
    "who bluffs enough, most reliable on the river (on the flop, 55-60% against half the pot is usual), and "
    "ignores range advantage and implied odds. Defend more against the aggressive, less against the passive.",
    "bluff": "The bluff profits when they fold more often than break-even. "
    "This assumes it never wins when called.",
    "outs": "The chance by the river, and the rule of 4, hold only when you will see both cards. "
    "Every out is assumed to win.",
    "m": "M is how many rounds the stack lasts without playing a hand. Green from 20, yellow from 10, "
    "orange from 6, red from 1. It assumes that the blinds do not rise.",
    "ruin": "The chance of ever losing the whole bankroll. It assumes one stake and a steady win rate, "
    "without withdrawals, shots or stop-losses.",
}


def require(name: str, value: float, least: float = 0, most: float = 1e15, *, above: bool = False) -> None:
    if not least <= value <= most or (above and value == least):
        upper = f" and at most {most:g}" if most < 1e15 else ""
        raise UsageError(
            f"The {name} must be {'above' if above else 'at least'} {least:g}{upper}, not {value:g}."
        )


def in_chips(pot: float | str, bet: float | str) -> tuple[float, float]:
    """The pot, and a bet that may be given as a share of it.

    >>> in_chips(80, "50%"), in_chips("90", "2/3")
    ((80, 40.0), (90.0, 60.0))
    """
    amounts.require_one_unit("pot and the bet", pot, bet)
    pot = amounts.number(pot, "pot") if isinstance(pot, str) else pot
    require("pot", pot, above=True)
    if isinstance(bet, str):
        if share := re.fullmatch(r"(\d+) */ *([1-9]\d*)", bet.strip()):
            bet = pot * int(share[1]) / int(share[2])
        elif "%" in bet:
            bet = pot * amounts.number(bet, "bet", amounts.PERCENT) / 100
        else:
            bet = amounts.number(bet, "bet", _BET)
    require("bet", bet, above=True)
    return pot, bet


def pot_odds(pot: float | str, bet: float | str) -> Figures:
    """
    >>> pot_odds(8, 4)["equity_needed"], pot_odds(8, 4)["ratio"]
    (25.0, 3.0)
    """
    pot, bet = in_chips(pot, bet)
    return {
        "equity_needed": 100 * bet / (pot + 2 * bet),
        "ratio": (pot + bet) / bet,
        "one_in": (pot + 2 * bet) / bet,
        "bet_share": 100 * bet / pot,
    }


def mdf(pot: float | str, bet: float | str) -> Figures:
    pot, bet = in_chips(pot, bet)
    return {"mdf": 100 * pot / (pot + bet), "max_fold": 100 * bet / (pot + bet)}


def bluff(pot: float | str, bet: float | str, fold: float) -> Figures:
    pot, bet = in_chips(pot, bet)
    require("chance of a fold", fold, most=100)
    return {"ev": (fold * pot - (100 - fold) * bet) / 100, "break_even": 100 * bet / (pot + bet)}


def outs(count: int, *, turn: bool = False) -> Figures:
    """The chance of hitting, on the flop or (with one card to come) on the turn."""
    unseen = 46 if turn else 47
    require("number of outs", count, most=unseen)
    misses = (unseen - count) / unseen
    return {
        "next_card": 100 * count / unseen,
        "by_river": 100 * (1 - (misses if turn else misses * (46 - count) / 46)),
        "rule_of_2": min(100, 2 * count),
        "rule_of_4": None if turn else min(100, 4 * count),
    }


def m_ratio(stack: float, small_blind: float, big_blind: float, ante: float = 0, players: int = 9) -> Figures:
    """`ante` is what each player pays.

    >>> m_ratio(4500, 100, 200, 25, 6)
    {'m': 10.0, 'm_zone': 'yellow', 'effective_m': 6.0}
    """
    for name, value in (("stack", stack), ("small blind", small_blind), ("ante", ante)):
        require(name, value)
    require("big blind", big_blind, above=True)
    require("number of players", players, 2, 10)
    m = stack / math.fsum((small_blind, big_blind, ante * players))
    zone = next(name for least, name in M_ZONES if m >= least)
    return {"m": m, "m_zone": zone, "effective_m": m * players / 10}
