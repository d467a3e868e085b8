"""The push-or-fold calculator: a table as typed, and a chart for each spot."""

from collections.abc import Sequence
from typing import Any

from parsers.game.seating import usual_positions
from tracker import amounts
from tracker.errors import UsageError
from tracker.odds import icm, push_fold, ranges
from tracker.odds.calculators import require
from tracker.odds.matchups import HANDS, SHARES
from tracker.odds.tables import Array

MOST_PLAYERS, DEEPEST = 10, 1_000
_TOLERANCE = 0.000_005  # big blinds a hand, times the square of the players
SIMPLIFIES = (
    "Each player folds or goes all-in, and at most two call. Three-way equities are estimated from heads-up ones. "
    "A player's own cards are taken from the others' ranges, but folded cards are not. Later hands, skill and "
    "bounties do not count. It is a fair guide to opening up to about 10 bb, and to calling up to about 20."
)


def read_ante(text: str) -> float:
    """In big blinds, or as a share of one.

    >>> read_ante("12.5%"), read_ante("0,125 bb")
    (0.125, 0.125)
    """
    measure, per = (amounts.PERCENT, 100) if "%" in text else (amounts.FEW_BIG_BLINDS, 1)
    ante = amounts.number(text, "ante", measure) / per
    require("ante", ante, most=10)
    return ante


def _table(stacks: Sequence[float], ante: float, bb_ante: float, payouts: Sequence[float]) -> push_fold.Table:
    icm.check(stacks, MOST_PLAYERS)
    require("ante", ante, most=10)
    require("big-blind ante", bb_ante, most=10)
    if min(stacks) > DEEPEST / 10 or max(stacks) > DEEPEST:
        raise UsageError("Give the stacks in big blinds, not in chips: such as 10,12.5,8.")
    if payouts and icm.at_stake(payouts, len(stacks)) <= 1e-9 * payouts[0]:
        raise UsageError("Everyone left wins the same prize, so there is nothing to play for.")
    others = [0.0] * (len(stacks) - 2)
    blinds, dead = [*others, 0.5, 1], [*others, 0, bb_ante]
    if others and any(s <= ante + b + d for s, b, d in zip(stacks, blinds, dead, strict=True)):
        raise UsageError("With three or more players, each stack must be more than its blind and ante.")
    antes = [min(ante, stack) for stack in stacks]
    blinds = [min(blind, stack - paid) for blind, stack, paid in zip(blinds, stacks, antes, strict=True)]
    dead[-1] = min(bb_ante, stacks[-1] - antes[-1] - blinds[-1])  # the blind comes first
    return push_fold.Table(stacks, blinds, antes, dead, payouts)


def _spot(position: str, against: list[str], chances: Array, gains: Array) -> dict[str, Any]:
    return {
        "position": position,
        "against": against,
        "percent": 100 * float(chances @ SHARES),
        "range": ranges.written([hand for hand, chance in zip(HANDS, chances, strict=True) if chance >= 0.5]),
        "chances": {hand: round(100 * float(chance), 1) for hand, chance in zip(HANDS, chances, strict=True)},
        "values": {hand: float(f"{gain:.4g}") for hand, gain in zip(HANDS, gains, strict=True)},
    }


def calculate(
    stacks: Sequence[float], ante: float = 0, bb_ante: float = 0, payouts: Sequence[float] = ()
) -> dict[str, Any]:
    """A hand's value is what going all-in gains over folding: in bb, or with payouts in their money."""
    game = push_fold.Game(_table(stacks, ante, bb_ante, payouts))
    strategy = game.solve(_TOLERANCE * len(stacks) ** 2)
    gains, _, values = game.appraise(strategy)
    seats = usual_positions(len(stacks))
    names = [*seats[2:], *seats[:2]] if len(stacks) > 2 else ["SB", "BB"]
    spots = [
        _spot(names[spot[-1]], [names[at] for at in spot[:-1]], strategy[row], game.unit * gains[row])
        for spot, row in game.row.items()
        if spot != (len(stacks) - 1,)
    ]
    return {
        "spots": spots,
        "exploitability": game.exploitability(strategy),
        "unit": "prizes" if payouts else "bb",
        "stacks": dict(zip(names, stacks, strict=True)),
        "values": dict(zip(names, (game.unit * values).tolist(), strict=True)),
        "simplifies": SIMPLIFIES,
    }
