"""Fit the two policies that ship: `python -m scripts.fit_policy POOL_HANDS STRONG_HANDS`.

Both sets must print every player's cards. The shipped ones are Bovada hands of 2019 from
santiweight/poker-handhistory (BSD-3-Clause), and those of Brown and Sandholm, "Superhuman AI for multiplayer
poker" (Science, 2019), as VitamintK/pluribus-hand-parser wrote them. Neither has many short stacks or any
heads-up tables, so the policies also learn from equilibria.
"""

import sys
import tempfile
from importlib.resources import files
from itertools import chain
from typing import NamedTuple

import numpy as np

import tracker
from scripts import preflop_game
from tracker.coach import betting as b
from tracker.coach import deals, features, policy
from tracker.coach.card_tables import card_tables
from tracker.coach.evidence import GROUPS
from tracker.coach.features import OF_BETTING, OF_CARDS
from tracker.compiling import kernel
from tracker.odds.holdings import HAND_OF
from tracker.odds.push_fold import Game, Table

_BATCH, _UNSEEN = 256, 0.15  # the share of decisions that are shown without their cards
_CALLERS, _MULTIWAY, _DEPTH = 9, 15, 38  # among the inputs of the betting
_FIRST_AFTER_FLOP = 22  # of the situations
_DEEP = np.log(45 / 100) / 1.5  # as `features.of_betting` writes 45 bb


class Examples(NamedTuple):
    inputs: np.ndarray
    barred: np.ndarray
    choices: np.ndarray
    situations: np.ndarray

    def where(self, rows):
        return Examples(*(part[rows] for part in self))


def joined(*parts):
    return Examples(*map(np.concatenate, zip(*parts, strict=True)))


@kernel(fastmath=True)
def _describe(cards, dealt, none, inputs, barred, facts):
    for hand in range(len(dealt.stacks)):
        tables, choices = deals.replay(dealt, hand)
        for nth in range(len(tables)):
            at, table = dealt.first[hand] + nth, tables[nth]
            seat, street = dealt.seats[at], dealt.streets[at]
            if dealt.decides[at] and dealt.holdings[hand, seat] >= 0:
                pattern, mask = policy.dealt(cards, dealt.boards[hand], street)
                features.of_cards(cards, dealt.holdings[hand, seat], pattern, mask, street, inputs[at])
                features.of_betting(table, seat, inputs[at, OF_CARDS:])
                policy.log_odds(table, seat, none, barred[at])
                facts[at, 0], facts[at, 1] = choices[nth], features.situation(table, seat)


def examples(dealt, hands=slice(None)):
    """The decisions with known cards, in those of the hands that are chosen."""
    count = len(dealt.seats)
    inputs, barred = (
        np.zeros((count, OF_CARDS + OF_BETTING), np.float32),
        np.zeros((count, b.CHOICES), np.float32),
    )
    facts, chosen = np.full((count, 2), -1), np.zeros(len(dealt.stacks), bool)
    _describe(card_tables(), dealt, deals.NO_SHIFTS, inputs, barred, facts)
    chosen[hands] = True
    return Examples(inputs, barred, *facts.T).where((facts[:, 0] >= 0) & chosen.repeat(np.diff(dealt.first)))


def _played(hands):
    """Each has, by player in order of action, the seats, stacks and holdings; then the ante, and the decisions."""
    stacks, held, actions, first = [], [], [], [0]
    for seats, chips, holdings, ante, decisions in hands:
        stacks.append(np.bincount(seats, chips, b.SEATS))
        held.append(np.bincount(seats, holdings, b.SEATS))
        actions += [(seat, b.ANTE, ante, False) for seat in seats]
        actions += [(seats[-2], b.POST, 0.5, False), (seats[-1], b.POST, 1, False), *decisions]
        first.append(len(actions))
    seats, moves, chips, teaches = map(np.array, zip(*actions, strict=True))
    boards, none = np.zeros((len(stacks), 5), np.int64), np.zeros(len(stacks))
    arrays = np.array(stacks, np.float32), np.array(held, np.int64), boards, none, np.array(first)
    return examples(deals.Deals(*arrays, seats, 0 * seats, moves, chips, teaches))


def _short_stacks(random, tables=260, hands_each=30):
    """By the push-or-fold equilibrium. Opens teach only up to 11 bb, and calls at any depth."""
    for _ in range(tables):
        players, ante = random.choice([2, 3, 3, 4, 6]), random.choice([0, 0.125])
        chips = np.exp(random.uniform(np.log(3), np.log(22)) + random.normal(0, 0.35, players)).clip(1.6)
        blinds = [*[0] * (players - 2), 0.5, 1]
        game = Game(Table(chips.tolist(), blinds, [ante] * players, [0] * players))
        strategy, seats = game.solve(0.01), preflop_game.seats_of(players)
        for _ in range(hands_each):
            holdings, all_in, level = random.integers(len(HAND_OF), size=players), (), 1.0
            actions = []
            for at in range(players):
                if len(all_in) == 3 or (at == players - 1 and not all_in):
                    break
                goes = random.random() < strategy[game.row[*all_in, at], HAND_OF[holdings[at]]]
                whole = chips[at] - ante
                total = min(whole, level) if all_in else whole
                teaches = bool(all_in) or min(whole, chips[at + 1 :].max()) <= 11
                move = b.FOLD if not goes else b.CALL if all_in else b.RAISE
                actions.append((seats[at], move, (total - blinds[at]) * goes, teaches))
                all_in, level = ((*all_in, at), max(level, total)) if goes else (all_in, level)
            yield seats, chips, holdings, ante, actions


def _deeper_stacks(random, players, deepest, tables, hands_each=200):
    """By `preflop_game`. The policy is told of antes only with short stacks."""
    for stack in np.geomspace(10, deepest, tables):
        ante = random.choice([0, 0.125]) * (stack <= 15)
        game = preflop_game.Game(players, stack, ante)
        for holdings in random.integers(len(HAND_OF), size=(hands_each, players)):
            yield (
                game.seats,
                [stack + ante] * players,
                holdings,
                ante,
                game.decisions(HAND_OF[holdings], random),
            )


def equilibria():
    """For both policies, where no hands are known; and for strong play alone, which is known only at 100 bb."""
    random = np.random.default_rng(0)
    both = chain(_short_stacks(random), _deeper_stacks(random, 2, 120, 40))
    strong = chain(_deeper_stacks(random, 3, 45, 20), _deeper_stacks(random, 6, 45, 20))
    return _played(both), _played(strong)


def forward(layers, inputs, barred):
    first, second, second_bias, third, third_bias = layers
    low = np.maximum(inputs @ first.T, 0)
    high = np.maximum(low @ second.T + second_bias, 0)
    odds = high @ third.T + third_bias + barred
    odds = np.exp(odds - odds.max(axis=1, keepdims=True))
    return low, high, odds / odds.sum(axis=1, keepdims=True)


def trained(data, steps, start=None, decay=0.05):
    """By AdamW. With a `start`, the weights are drawn toward that and not toward nothing."""
    random = np.random.default_rng(0)
    shapes = [(policy.FIRST, OF_CARDS + OF_BETTING), (policy.SECOND, policy.FIRST), (policy.SECOND,)]
    shapes += [(b.CHOICES, policy.SECOND), (b.CHOICES,)]
    fresh = [
        random.normal(0, shape[-1] ** -0.5 * (len(shape) - 1), shape).astype(np.float32) for shape in shapes
    ]
    layers = [each.copy() for each in start or fresh]
    home, means, squares = ([0 * each for each in layers] for _ in range(3))
    for step in range(1, steps + 1):
        rows = random.integers(len(data.choices), size=_BATCH)
        inputs, hidden = data.inputs[rows], int(_BATCH * _UNSEEN)
        inputs[:hidden, :OF_CARDS], inputs[:hidden, features.CARDS_UNSEEN] = 0, 1
        low, high, error = forward(layers, inputs, data.barred[rows])
        error[np.arange(_BATCH), data.choices[rows]] -= 1
        at_high = error @ layers[3] * (high > 0)
        at_low = at_high @ layers[1] * (low > 0)
        slopes = at_low.T @ inputs, at_high.T @ low, at_high.sum(axis=0), error.T @ high, error.sum(axis=0)
        rate = 0.004 * min(step / 200, 1 - step / (steps + 1))
        for layer, slope, mean, square, toward in zip(
            layers, slopes, means, squares, start or home, strict=True
        ):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            layer -= rate * (mean / (np.sqrt(square) + 1e-6) + decay * (layer - toward))
    return layers


def fit(pool, strong, for_both, for_strong):
    # With short stacks, the pool stands in for strong play after the flop, and behind a caller before it.
    betting = pool.inputs[:, OF_CARDS:]
    is_unsolved = (pool.situations >= _FIRST_AFTER_FLOP) | (betting[:, _CALLERS] * betting[:, _MULTIWAY] > 0)
    strong = joined(strong, for_both, for_strong, pool.where(is_unsolved & (betting[:, _DEPTH] < _DEEP)))
    pool = joined(pool, for_both)
    networks, gains = [None] * 4, np.full(features.SITUATIONS, 1.5)
    for is_after_flop, steps, decay in ((0, 14_000, 0.04), (1, 9_000, 0.2)):
        own, theirs = (
            each.where((each.situations >= _FIRST_AFTER_FLOP) == is_after_flop) for each in (pool, strong)
        )
        layers = networks[policy.POOL + is_after_flop] = trained(own, steps, decay=decay)
        networks[policy.STRONG + is_after_flop] = trained(theirs, steps // 2, layers, 2 * decay)
        shares = forward(layers, own.inputs, own.barred)[2] @ GROUPS
        for situation in np.flatnonzero(np.bincount(own.situations) >= 100):
            there = shares[own.situations == situation]
            gains[situation] = (there.mean(0) * (1 - there.mean(0))).sum() / (there * (1 - there)).mean(
                0
            ).sum()
    first, *rest = (np.array(part) for part in zip(*networks, strict=True))
    parts = first[..., :OF_CARDS], first[..., OF_CARDS:], *rest, gains.clip(1, 3)
    return policy.Policy(*(np.ascontiguousarray(part, np.float32) for part in parts))


def read(path, folder):
    db = tracker.open(folder)
    db.import_paths(path)
    return db, deals.load(db.select({"everyone": True}))


def main():
    with tempfile.TemporaryDirectory() as scratch:
        pool, strong = (read(path, f"{scratch}/{at}")[1].deals for at, path in enumerate(sys.argv[1:3]))
        found = fit(examples(pool), examples(strong), *equilibria())
    small = {name: part.astype(np.float16) for name, part in found._asdict().items()}
    np.savez_compressed(str(files("tracker.coach") / "policy.npz"), **small)


if __name__ == "__main__":
    main()
