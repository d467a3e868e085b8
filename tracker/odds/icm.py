"""What stacks are worth in prizes, by Malmuth and Harville: the chance of coming next is the share of the chips."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from tracker.errors import UsageError
from tracker.odds.tables import Array

MOST_PLAYERS = 1_000
_MOST_SETS = 300_000  # of players already placed; beyond this, finishes are sampled
_DRAWS = 20_000_000  # players times samples
_MOST_FOR_BUBBLE = 10


class Worth(NamedTuple):
    equities: Array
    errors: Array | None = None  # standard errors, if sampled


@cache
def _placed(players: int, places: int) -> tuple[Array, Array]:
    """Each set of so many players, in the order of its bits: as bits, and as [set, player]."""
    bits = sorted(sum(1 << each for each in chosen) for chosen in combinations(range(players), places))
    found = np.array(bits, np.int64)
    return found, (found[:, None] >> np.arange(players) & 1).astype(bool)


def exact(stacks: Array, payouts: Sequence[float]) -> Array:
    """[case, player], for stacks of that shape. Every stack must be above nothing."""
    players = stacks.shape[1]
    chances = np.ones((len(stacks), 1))
    worth = np.zeros(stacks.shape)
    for place, prize in enumerate(paid := payouts[:players]):
        sets, is_placed = _placed(players, place)
        per_chip = chances / (stacks @ ~is_placed.T)
        worth += prize * stacks * (per_chip @ ~is_placed)
        if place + 1 < len(paid):
            following = _placed(players, place + 1)[0]
            chances = np.zeros((len(stacks), len(following)))
            for player in range(players):
                free = ~is_placed[:, player]
                at = np.searchsorted(following, sets[free] | 1 << player)
                chances[:, at] += per_chip[:, free] * stacks[:, [player]]
    return worth


def after_hand(before: Array, after: Array, payouts: Sequence[float]) -> Array:
    """[case, player]. Those left with nothing take the last places, whoever began the hand with more first."""
    # Far too small a stack to outlast a real one, and smaller still for each who began with more.
    beaten_by = (before[:, None] < before).sum(axis=1)
    return exact(np.where(after > 1e-9, after, before.sum() * 1e-9 ** (1 + beaten_by)), payouts)


def sampled(stacks: Array, payouts: Sequence[float]) -> Worth:
    """Each player lasts a random time in proportion to their chips, which gives the same order of finish."""
    random, players = np.random.default_rng(0), len(stacks)
    prizes = np.array(payouts[:players])
    rounds, each = 20, max(1, _DRAWS // players // 20)
    total, squares = np.zeros((2, players))
    for _ in range(rounds):
        order = np.argsort(random.standard_exponential((each, players)) / stacks)[:, : len(prizes)].ravel()
        total += np.bincount(order, np.tile(prizes, each), players)
        squares += np.bincount(order, np.tile(prizes**2, each), players)
    mean = total / (rounds * each)
    return Worth(mean, np.sqrt((squares / (rounds * each) - mean**2).clip(0) / (rounds * each)))


def worth(stacks: Array, payouts: Sequence[float]) -> Worth:
    sets = sum(math.comb(len(stacks), place) for place in range(min(len(payouts), len(stacks), 30)))
    if len(stacks) < 63 and sets <= _MOST_SETS:
        return Worth(exact(stacks[None], payouts)[0])
    return sampled(stacks, payouts)


def bubble_factors(stacks: Array, payouts: Sequence[float]) -> list[list[float | None]]:
    """[player, opponent]: what losing an all-in between the two costs, over what winning it gains."""
    players, now = len(stacks), exact(stacks[None], payouts)[0]
    moved = np.minimum.outer(stacks, stacks)[..., None] * (np.eye(players)[:, None] - np.eye(players))
    after = after_hand(stacks, (stacks + moved).reshape(-1, players), payouts).reshape(moved.shape)
    least = 1e-7 * sum(payouts)

    def factor(own: int, other: int) -> float | None:
        gain, loss = after[own, other, own] - now[own], now[own] - after[other, own, own]
        return float(loss / gain) if gain > least else None

    return [[factor(own, other) for other in range(players)] for own in range(players)]


def at_stake(payouts: Sequence[float], players: int) -> float:
    """The prizes still to be played for: all but what each of those left is sure of."""
    return sum(payouts[:players]) - (players * payouts[players - 1] if len(payouts) >= players else 0)


def check(stacks: Sequence[float], most: int = MOST_PLAYERS) -> None:
    if not 2 <= len(stacks) <= most:
        raise UsageError(
            f"Give from 2 to {most:,} stacks, such as 5000,3000,2000; there are {len(stacks):,}."
        )
    if not all(1e-3 <= stack <= 1e15 for stack in stacks):
        raise UsageError("Every stack must be above nothing. Leave out those who are already out.")


def calculate(stacks: Sequence[float], payouts: Sequence[float]) -> dict[str, Any]:
    check(stacks)
    chips = np.array(stacks, float)
    prizes = list(payouts[: len(stacks)])
    found = worth(chips, prizes)
    return {
        "equities": found.equities.tolist(),
        "exact": found.errors is None,
        "std_errors": None if found.errors is None else found.errors.tolist(),
        "stacks": chips.tolist(),
        "chip_shares": (100 * chips / chips.sum()).tolist(),
        "prize_pool": sum(prizes),
        "prizes_left_out": len(payouts) - len(prizes),
        "bubble_factors": bubble_factors(chips, prizes) if len(chips) <= _MOST_FOR_BUBBLE else None,
    }


def deal(stacks: Sequence[float], payouts: Sequence[float], leave: float = 0) -> dict[str, Any]:
    """Two ways to share the prizes, to the cent. `leave` comes off first place, and is played for."""
    check(stacks)
    prizes = [*payouts, *[0.0] * len(stacks)][: len(stacks)]
    if not 0 <= leave <= prizes[0] - prizes[1]:
        raise UsageError(
            f"What is left to play for must be from 0 to {prizes[0] - prizes[1]:g}, the gap from second to first."
        )
    prizes[0] -= leave
    by_icm = worth(np.array(stacks, float), [prize for prize in prizes if prize])
    chips = np.array(stacks, float)
    chop = prizes[-1] + at_stake(prizes, len(stacks)) * chips / chips.sum()
    return {
        "stacks": chips.tolist(),
        "icm": _to_the_cent(by_icm.equities),
        "chip_chop": _to_the_cent(chop),
        "left_to_play_for": leave,
        "exact": by_icm.errors is None,
    }


def _to_the_cent(amounts: Array) -> list[float]:
    """Odd cents go to the largest remainders, so that nothing is made or lost."""
    cents = np.floor(100 * amounts + 1e-6)
    odd = round(100 * amounts.sum() - cents.sum())
    cents[np.argsort(cents - 100 * amounts, kind="stable")[:odd]] += 1
    return [float(each) / 100 for each in cents]
