"""What going all-in gains over folding in one real spot: against the equilibrium, and against the pool."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tracker.odds import matchups
from tracker.odds.matchups import HANDS, SHARES
from tracker.odds.push_fold import Game, Spot, Table

Pool = Mapping[str, Sequence[int]]  # by situation: times all-in, and chances

_TOLERANCE = 0.002
_FEWEST = 10
_PRIOR = 25  # decisions that the equilibrium's rate counts for, against the pool's
_DEPTHS = (3, 6, 10, 15)


class Worth(NamedTuple):
    """Gains are in big blinds, and shares from 0 to 1."""

    gain: float
    pool_gain: float
    money_per_bb: float
    share: float  # of hands that go all-in here, in equilibrium
    theirs: float  # how often the shover shoves, or the shove is called
    pool_theirs: float
    pool_decisions: int
    equity: float  # at a showdown, in equilibrium
    needed: float | None


def _situation(is_call: bool, behind: int, depth: float, is_big_blind: bool) -> str:
    """As queries/short_stacks.sql names it."""
    return f"{is_call} {min(behind, 3)} {sum(depth > edge for edge in _DEPTHS)} {is_big_blind}".lower()


def worth(table: Table, spot: Spot, hand: str, went: bool, pool: Pool) -> Worth:
    """The first who has not folded is the one to shove, and `spot` counts on from them."""
    game, at = Game(table), HANDS.index(hand)
    own = game.row[spot]
    # Most decisions are plainly right long before the equilibrium is exact.
    strategy = game.solve(
        _TOLERANCE, lambda gains, left: gains[own, at] * (1 if went else -1) > 0.15 + 10 * left
    )
    gains, real, seen = game.appraise(strategy).gains, strategy.copy(), {}
    shover, *others = table.stacks[table.folded :]
    # Those whose choice matters most: the shover's to a caller, and each first caller's to the shover.
    stacks = (
        {game.row[0, seat]: stack for seat, stack in enumerate(others, 1)}
        if len(spot) == 1
        else {0: max(others)}
    )
    for row, stack in stacks.items():
        name = _situation(row > 0, len(others), min(shover, stack), game.spots[row][-1] == len(others))
        times, chances = pool.get(name, (0, 0))
        if chances >= _FEWEST and not game.forced[row]:
            # Their cards are seen only when called, so only how often they go is measured, not with what.
            share = (_PRIOR * strategy[row] @ SHARES + times) / (_PRIOR + chances)
            real[row], seen[name] = matchups.best(gains[row], share).clip(1e-5), chances
    rows = list(stacks)
    weights = matchups.dealt_against()[at] * strategy[rows].sum(axis=0)
    equity, gain = float(weights @ matchups.equities()[at] / weights.sum()), float(gains[own, at])
    swing = game.swing(spot) if len(spot) == 2 else 0
    return Worth(
        gain,
        float(game.appraise(real).gains[own, at]),
        float(game.unit),
        float(strategy[own] @ SHARES),
        float(1 - (1 - strategy[rows] @ SHARES).prod()),
        float(1 - (1 - real[rows] @ SHARES).prod()),
        sum(seen.values()),
        equity,
        min(1, max(0, equity - gain / swing)) if swing > 1e-6 else None,
    )
