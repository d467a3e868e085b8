"""How often a player takes each action with a holding: a small network, fitted by `scripts/fit_policy.py`."""

import math
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from tracker.coach import betting as b
from tracker.coach import features
from tracker.coach.card_tables import CardTables
from tracker.coach.features import OF_BETTING, OF_CARDS
from tracker.compiling import inline, kernel
from tracker.odds.tables import Array

FIRST, SECOND = 64, 32
POOL, STRONG = 0, 2  # each has a network for before the flop, and next to it one for after
BARRED = -1e4  # the log odds of a choice that is not open
# Sizes say less in another pool than in the one fitted to, so a range takes a raise partly as just a raise.
_ANY_SIZE = 0.5
_ERRATIC = 0.01  # the share of actions that are taken whatever is held


class Policy(NamedTuple):
    """Each layer is [network, output, input]. The first input of the betting is always 1."""

    of_cards: Array
    of_betting: Array
    second: Array
    second_bias: Array
    third: Array
    third_bias: Array
    gains: Array  # [situation]: how far the log odds must move for the overall rate's to move by one


class Shifts(NamedTuple):
    """In log odds: toward the user's pool, and toward each player at the table."""

    pool: Array  # [situation, choice]
    players: Array  # [seat, kind, fold or call or raise]


@cache
def shipped() -> Policy:
    with (files("tracker.coach") / "policy.npz").open("rb") as file, np.load(file) as stored:
        return Policy(*(stored[name].astype(np.float32) for name in Policy._fields))


@inline
def layer(weights: Array, network: int, inputs: Array, size: int, out: Array) -> None:
    for unit in range(FIRST):
        total = np.float32(0)
        for at in range(size):
            total += weights[network, unit, at] * inputs[at]
        out[unit] = total


@inline
def log_odds(table: Array, seat: int, shifts: Shifts, out: Array) -> None:
    """What is added to the network's own, for each choice."""
    place, kind = features.situation(table, seat), features.kind(table)
    for choice in range(b.CHOICES):
        shift = shifts.pool[place, choice] + shifts.players[seat, kind, min(choice, b.SMALLEST)]
        out[choice] = shift if b.chips_for(table, seat, choice) >= 0 else BARRED


@inline
def chances(
    policy: Policy, network: int, spot: Array, hand: Array, added: Array, work: Array, out: Array
) -> None:
    """From the first layer's two parts. `work` is scratch, of both hidden layers' size."""
    for unit in range(FIRST):
        work[unit] = max(spot[unit] + hand[unit], np.float32(0))
    for unit in range(SECOND):
        total = policy.second_bias[network, unit]
        for at in range(FIRST):
            total += policy.second[network, unit, at] * work[at]
        work[FIRST + unit] = max(total, np.float32(0))
    highest = np.float32(BARRED)
    for choice in range(b.CHOICES):
        total = policy.third_bias[network, choice] + added[choice]
        for at in range(SECOND):
            total += policy.third[network, choice, at] * work[FIRST + at]
        out[choice], highest = total, max(highest, total)
    total = np.float32(0)
    for choice in range(b.CHOICES):
        out[choice] = math.exp(out[choice] - highest) if out[choice] - highest > -14 else 0
        total += out[choice]
    for choice in range(b.CHOICES):
        out[choice] /= total


@inline
def dealt(cards: CardTables, board: Array, street: int) -> tuple[int, int]:
    """The pattern and the mask of the board as far as this street."""
    pattern, mask = cards.empty, 0
    for at in range(street + 2 if street else 0):
        pattern, mask = int(cards.step[pattern, board[at] & 15]), mask | 1 << board[at]
    return pattern, mask


@kernel(fastmath=True)
def strategy(
    policy: Policy,
    cards: CardTables,
    who: int,
    table: Array,
    seat: int,
    board: Array,
    shifts: Shifts,
    held: Array,
) -> Array:
    """[holding of `held`, choice]. A holding of -1 is unseen."""
    street, found = int(table[b.STREET]), np.zeros((len(held), b.CHOICES), np.float32)
    network, (pattern, mask) = who + (street > 0), dealt(cards, board, street)
    inputs, work = np.zeros(OF_BETTING, np.float32), np.zeros(FIRST + SECOND, np.float32)
    spot, hand, added = (
        np.zeros(FIRST, np.float32),
        np.zeros(FIRST, np.float32),
        np.zeros(b.CHOICES, np.float32),
    )
    features.of_betting(table, seat, inputs)
    layer(policy.of_betting, network, inputs, OF_BETTING, spot)
    log_odds(table, seat, shifts, added)
    alike = np.full(169, -1)  # before the flop, suits make no difference
    for at, holding in enumerate(held):
        if holding < 0:
            inputs[:] = 0
            inputs[features.CARDS_UNSEEN] = 1
        elif cards.masks[holding] & mask:
            continue
        elif street == 0 and alike[cards.hands[holding]] >= 0:
            for choice in range(b.CHOICES):
                found[at, choice] = found[alike[cards.hands[holding]], choice]
            continue
        else:
            alike[cards.hands[holding]] = at
            features.of_cards(cards, holding, pattern, mask, street, inputs)
        layer(policy.of_cards, network, inputs, OF_CARDS, hand)
        chances(policy, network, spot, hand, added, work, found[at])
    return found


def narrowed(weights: Array, played: Array, choice: int) -> Array:
    """A range after one more action, by Bayes' rule. `played` is the strategy of every holding."""
    likelihood = played[:, choice]
    if b.SMALLEST <= choice < b.ALL_IN:
        sized, raising = played[:, b.SMALLEST : b.ALL_IN].sum(axis=1), played[:, b.SMALLEST :].sum(axis=1)
        # Where nearly every raise is all-in, the policy has hardly seen a smaller one, so its size says nothing.
        trust = min(1.0, 2 * (weights @ sized) / max(weights @ raising, 1e-12)) ** 2
        blend = ((trust * (1 - _ANY_SIZE), likelihood), (trust * _ANY_SIZE, sized), (1 - trust, raising))
        likelihood = np.add.reduce([part * each / max(weights @ each, 1e-12) for part, each in blend])
    found = weights * (likelihood + _ERRATIC * (weights @ likelihood) + 1e-9)
    return np.asarray(found / found.sum())
