"""What a decision earned against an estimated range, in big blinds. The result of the hand plays no part."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from tracker.estimates import equities, holdings, model
from tracker.estimates.model import Decision, Tables
from tracker.odds.tables import Array

Spot = Mapping[str, Any]  # a row of queries/to_price.sql

# The true range is taken to lie within this much, in log odds of the equity, of the estimate. The tables come
# from deep cash games, so they say less of a tournament.
DOUBT = {"cash": 0.6, "play": 1.0, "tournament": 0.9}
# On hands that the tables have not seen, the equity against a bet is too sure of itself, and on the river too high.
# By whether it is the river: what is added to its log odds, and their factor. `benchmarks.range_accuracy` fits them.
CORRECTION = {False: (-0.06, 0.89), True: (-0.31, 0.81)}
_VALUE_BETS = ("half", "large")
_CRUMBS = 0.03  # of the pot: so little left to bet that a call is as good as all-in
_MAY_RAISE = 0.75  # equity, below which a check-raise for value is not worth working out


class Estimate(NamedTuple):
    """Each figure is three: against the strongest range that is plausible, the estimated one, and the weakest."""

    equity: list[float]  # from 0 to 1
    values: dict[str, list[float]]  # of each choice that can be priced
    folds: float | None = None  # to the bet that was made, or to the best one
    ahead_when_called: float | None = None
    splits: float = 0  # the share of the estimated range that has the same hand


def estimated_range(tables: Tables, actions: Sequence[Decision], seen: str) -> Array:
    weights = np.ones(len(holdings.HOLDINGS))
    for action in actions:
        weights = model.narrowed(tables, weights, action)
    weights *= holdings.possible(seen)
    return np.asarray(weights / weights.sum())


def _plausible(weights: Array, equity: Array, doubt: float) -> Array:
    """[range, holding]. The holdings that are ahead of ours become more common, or less."""
    centred = equity - weights @ equity
    mean = float(weights @ equity)
    # Scaled so that the equity's log odds move by about `doubt`, as far as the range has room to.
    tilt = min(4.0, doubt * mean * (1 - mean) / max(float(weights @ centred**2), 1e-9))
    tilted = weights * np.exp(np.outer([-tilt, 0, tilt], centred))
    return np.asarray(tilted / tilted.sum(axis=1, keepdims=True))


def corrected(equity: Array, splits: Array, shift: float, factor: float) -> Array:
    """Only the odds of winning against losing move, so a sure win, loss or split pot stays one.

    >>> corrected(np.array([0, 0.9, 1, 0.5, 0.4]), np.array([0, 0, 0, 1, 0.8]), 0, 0.5).tolist()
    [0.0, 0.75, 1.0, 0.5, 0.4]
    """
    wins, loses = ((share - splits / 2).round(9).clip(0) ** factor for share in (equity, 1 - equity))
    wins *= np.exp(shift)
    return np.asarray(splits / 2 + (1 - splits) * wins / (wins + loses).clip(1e-12)).round(6)


def after_fees(spot: Spot, pot: float) -> float:
    return float(pot - min(spot["rake_cap"], spot["rake_rate"] * pot))


def ends_the_betting(spot: Spot) -> bool:
    return bool(spot["street"] == "river" or spot["behind"] < 1e-9)


def estimate(
    tables: Tables, spot: Spot, actions: Sequence[Decision], supposed: Mapping[str, Decision]
) -> Estimate:
    """`actions` are the opponent's so far. `supposed` holds the evidence on river situations, by name."""
    equity = equities.against_each(spot["cards"], spot["board"])
    ranges = _plausible(
        estimated_range(tables, actions, spot["cards"] + spot["board"]), equity, DOUBT[spot["kind"]]
    )
    shares = ranges @ equity
    if spot["facing"] == "none":
        return _on_the_river(tables, spot, ranges, equity, actions, supposed)
    splits = ranges @ (equity == 0.5)
    if spot["board"]:
        # The correction is of one pool, so what is plausible without it stays plausible.
        low, middle, high = corrected(shares, splits, *CORRECTION[spot["street"] == "river"])
        shares = np.array([min(low, shares[0]), middle, max(high, shares[2])]).round(6)
    calling = shares * after_fees(spot, spot["pot"] + spot["call"]) - spot["call"]
    is_last = ends_the_betting(spot) or spot["behind"] < _CRUMBS * (spot["pot"] + spot["call"])
    values = {"fold": [0.0] * 3, "call": calling.tolist()} if is_last else {}
    return Estimate(shares.tolist(), values, splits=float(splits[1]))


def _their_turn(spot: Spot, actions: Sequence[Decision], evidence: Decision, **situation: Any) -> Decision:
    """The decision that the opponent would then have."""
    line = actions[-1]["line"] if actions else ""
    lead = {"own": "ahead" if not spot["in_position"] else "behind"}.get(
        spot["initiative"], spot["initiative"] and "own"
    )
    return {
        **evidence,
        **{key: spot[key] for key in ("street", "board", "pot_type", "spr", "checked_through")},
        "line": line + "/" * (3 - line.count("/")) + "?",
        "initiative": lead,
        "in_position": not spot["in_position"],
        "players_left": 2,
        **situation,
    }


def _on_the_river(
    tables: Tables,
    spot: Spot,
    ranges: Array,
    equity: Array,
    actions: Sequence[Decision],
    supposed: Mapping[str, Decision],
) -> Estimate:
    """Nobody has bet. A later bet or raise is met in the best way."""
    pot, behind = spot["pot"], spot["behind"]

    def showdown(weights: Array, each_puts_in: float) -> Array:
        return np.asarray(weights @ (equity * after_fees(spot, pot + 2 * each_puts_in) - each_puts_in))

    def check_raising(weights: Array, bet: float) -> Array:
        """To three times the bet. A re-raise is taken for a call."""
        total = min(3 * bet, behind)
        size, unseen = (total - bet) / (pot + 2 * bet), {"pool": [0, 0, 0], "own": [0, 0, 0]}
        evidence = {**supposed["river bet "], **unseen, "situation": "river raise "}
        turn = _their_turn(
            spot, actions, evidence, facing="raise", faced_size=size, can_raise=False, to_call_bb=total - bet
        )
        folds = model.chances(tables, turn)[:, 0]
        won_at_once = (weights @ folds) * (after_fees(spot, pot + 2 * bet) - bet)
        return np.asarray(won_at_once + showdown(weights * (1 - folds), total))

    checking = showdown(ranges, 0)
    if not spot["in_position"]:
        situation = "river none lead" if spot["initiative"] in ("ahead", "behind") else "river none last"
        turn = _their_turn(spot, actions, supposed[situation], facing="none", can_raise=True, to_call_bb=0)
        leads = model.chances(tables, turn)
        checking = showdown(ranges * leads[:, 0], 0)
        for choice, size in enumerate(model.BET_SIZES.values(), 1):
            bettors, bet = ranges * leads[:, choice], min(size * pot, behind)
            reply = showdown(bettors, bet).clip(0)
            # It is too rough to count against a bet that was made, but may explain a check.
            if (
                spot["action"] == "check"
                and bet < behind
                and bettors[1] @ equity > _MAY_RAISE * bettors[1].sum()
            ):
                reply = np.maximum(reply, check_raising(bettors, bet))
            checking += reply

    def betting(size: float) -> tuple[Array, float, float]:
        bet = min(size * pot, behind)
        turn = _their_turn(
            spot,
            actions,
            supposed["river bet "],
            facing="bet",
            faced_size=bet / pot,
            can_raise=bet < behind,
            to_call_bb=bet,
        )
        replies = [model.chances(tables, turn, shift * DOUBT[spot["kind"]]).T for shift in (-1, 0, 1)]
        gains = np.array(
            [
                (ranges @ folds) * after_fees(spot, pot)
                + showdown(ranges * calls, bet)
                + np.maximum(-bet * (ranges @ raises), showdown(ranges * raises, min(3 * bet, behind)))
                - checking
                for folds, calls, raises in replies
            ]
        )
        called = ranges[1] * replies[1][1]
        told = float(ranges[1] @ replies[1][0]), float(called @ equity / called.sum())
        return np.array([gains.min(), gains[1, 1], gains.max()]), *told

    sizes = [spot["size"]] if spot["action"] == "bet" else [model.BET_SIZES[name] for name in _VALUE_BETS]
    gain, folds, ahead = max(map(betting, sizes), key=lambda found: found[0][1])
    return Estimate((ranges @ equity).tolist(), {"check": [0.0] * 3, "bet": gain.tolist()}, folds, ahead)
