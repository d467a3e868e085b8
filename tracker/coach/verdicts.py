"""From the values of a decision's options to its verdict, as a row of `reviews`."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from tracker.coach import betting as b
from tracker.coach import sentences
from tracker.coach.equilibrium import PushOrFold, push_or_fold
from tracker.coach.stakes import Stakes
from tracker.coach.valuing import HandInPlay, Option, Valued, is_shove, open_choices
from tracker.odds import holdings
from tracker.odds.matchups import SHARES

SELDOM = 0.15  # a mistake is what strong play does less often than this
_OFTEN = 0.3  # and the better action one that it takes at least this often
_MODEL_ERROR = 0.05  # of the pot: how far off the policy may be, whatever the number of draws
_RANGE_ERROR = 0.1  # in equity: how far off a range may be, where only the equity counts
_SMALL = 0.1  # big blinds
_SURVIVAL = 0.1  # of the chips at risk: what staying in may be worth, where the prizes cannot be counted
_USUAL = 0.35  # in a drill, an answer that strong play gives this often is never wrong by a small gap
_BLUFF = 0.25  # in equity
_SHORT = 30  # big blinds


def group(option: Option) -> int:
    return min(option.choice, b.RAISE)


def _strong(found: Valued) -> float:
    """How often strong play takes the action that was taken; or that size, where only the size is in question."""
    is_size = group(found.taken) == group(found.other) or is_shove(found.table, found.taken.choice)
    return float(found.taken.strong if is_size else found.strong[group(found.taken)])


def _allowance(found: Valued, stakes: Stakes) -> float:
    """How large a loss may be explained by what the value leaves out."""
    risked = max(0.0, found.other.chips - found.taken.chips)
    if stakes.counts == "guess" and risked > 0.3 * found.table[b.STACK + found.seat]:
        return math.inf if stakes.format == "satellite" else _SURVIVAL * risked
    return math.inf if "not counted" in stakes.bounty_note and found.taken.chips > 5 else 0.0


def _verdict(found: Valued, stakes: Stakes) -> tuple[str, str]:
    """With what it turned on."""
    taken = found.taken
    other = found.other
    pot = float(found.table[b.POT])
    is_size = group(taken) == group(other)
    strong = _strong(found)
    stake = max(taken.chips, other.chips)
    is_all_in = b.ALL_IN in (taken.choice, other.choice) and stake <= _SHORT and stakes.counts != "cash"
    is_counted = {group(taken), group(other)} == {b.FOLD, b.CALL} and found.ends_betting
    is_counted |= is_all_in and b.FOLD in (taken.choice, other.choice) and not found.table[b.STREET]
    margin = 2 * found.error + _SMALL + _MODEL_ERROR * pot * bool(found.table[b.STREET] or pot > 3)
    if is_counted:
        pot = min(pot, stake * (1 / found.needed - 1)) if found.needed else pot
        margin = 2 * found.error + _SMALL + _RANGE_ERROR * (pot + stake) / (1 if found.ends_betting else 2)
    if is_counted and found.ends_betting and found.table[b.STREET] and abs(other.ev - taken.ev) <= margin / 2:
        return "close", "even"
    if found.cost <= margin / 2 + found.error:
        is_unusual = found.strong[group(taken)] < SELDOM and not is_counted
        return ("close", "exploit") if is_unusual else ("good", "")
    if found.cost <= margin + _allowance(found, stakes):
        return "close", "unsure"
    if group(other) == b.RAISE and found.equity < _BLUFF and found.table[b.STREET]:
        return "close", "unsure"  # a bluff that was not made is worth only what the model says of folds
    if is_size:
        is_wild = (
            taken.choice == b.ALL_IN and strong < 0.02 and taken.chips > max(3 * pot, 2 * other.chips, 20)
        )
        return ("mistake", "") if is_wild else ("close", "size")
    # Even an exact count rests on an estimated range, so it never overrules what strong play usually does.
    is_sure = is_counted and found.cost > 2 * margin and strong < _OFTEN
    if is_sure or (strong < SELDOM and found.strong[group(other)] >= _OFTEN):
        return "mistake", ""
    return "close", "exploit"


def _going(found: Valued, solved: PushOrFold) -> Option:
    choice = b.CALL if solved.is_call else b.ALL_IN
    return next((option for option in found.options if option.choice == choice), found.options[-1])


def _by_equilibrium(found: Valued, solved: PushOrFold, stakes: Stakes) -> tuple[Valued, dict[str, Any]]:
    """The two choices take the equilibrium's values. The pool's are kept beside them, and can excuse a loss."""
    going = found.taken if found.taken.choice != b.FOLD else _going(found, solved)
    both = [found.options[0], going._replace(ev=solved.gain, error=0.0, is_played=True)]
    went = found.taken.choice != b.FOLD
    pool_loss = -going.ev if went else going.ev
    found = found._replace(options=both, taken=both[went], other=both[not went], error=0.0)
    margin = _SMALL + 0.02 * solved.depth * solved.is_call + _allowance(found, stakes)

    def verdict(loss: float) -> str:
        if loss <= 0:
            return "good"
        return "mistake" if loss > margin else "close"

    is_exploit = verdict(found.cost) == "mistake" and pool_loss < -going.error
    return found, {
        "model": "push_fold",
        "verdict": "close" if is_exploit else verdict(found.cost),
        "reason": "exploit" if is_exploit else "",
        "equilibrium_verdict": verdict(found.cost),
        "pool_verdict": verdict(pool_loss),
        "pool_cost_bb": max(0.0, pool_loss),
        "share": float(solved.strategy @ SHARES),
    }


def described(option: Option, found: Valued) -> dict[str, Any]:
    table, seat = found.table, found.seat
    owed, most = open_choices(table, seat)[[b.CALL, b.ALL_IN]].tolist()
    action = ("fold", "call" if owed else "check", "raise" if table[b.LEVEL] else "bet")[group(option)]
    is_wager = group(option) == b.RAISE
    return {
        "action": action,
        "size": round((option.chips - owed) / max(float(table[b.POT]) + owed, 1e-9), 3) if is_wager else None,
        "to_bb": round(option.chips + float(table[b.BET + seat]), 2) if is_wager else None,
        "all_in": bool(option.choice == b.ALL_IN and option.chips >= 0.9 * most),
        "ev_bb": round(float(option.ev), 4),
        "error": round(float(option.error), 4),
        "pool": round(100 * option.pool, 1),
        "strong": round(100 * option.strong, 1),
    }


def scored(hand: HandInPlay, nth: int, seed: int, holding: int) -> tuple[Valued, list[dict[str, Any]]]:
    """For a drill: every option with these cards, each with its cost and whether it would be right."""
    found = hand.value(nth, seed, holding)
    options = found.options
    solved = push_or_fold(hand, nth, holding, b.FOLD)
    if solved:
        options = [options[0], _going(found, solved)._replace(ev=solved.gain, error=0.0, is_played=True)]
    best = max(option.ev for option in options if option.is_played)
    rows = []
    for option in options:
        cost = max(0.0, best - option.ev)
        strong = found.strong[group(option)]
        margin = _SMALL + 2 * option.error + _MODEL_ERROR / 2 * float(found.table[b.POT])
        if solved:
            leeway = _SMALL
        elif strong >= _USUAL:
            leeway = 3 * margin
        else:
            leeway = margin if strong >= SELDOM else 0
        is_right = cost <= leeway and (option.is_played or strong >= SELDOM)
        rows.append(described(option, found) | {"cost_bb": float(cost), "is_right": bool(is_right)})
    return found, rows


def judged(
    hand: HandInPlay, nth: int, decision: Mapping[str, Any], holding: int | None = None
) -> dict[str, Any]:
    """`decision` is its row of `decisions`. With `holding`, as if the player had been dealt that."""
    found = hand.value(nth, decision["hand_key"] + 7919 * nth, holding)
    stakes = hand.stakes
    verdict, reason = _verdict(found, stakes)
    row: dict[str, Any] = {"verdict": verdict, "reason": reason, "model": "ranges"}
    if holding is None and (solved := push_or_fold(hand, nth, hand.holdings[found.seat], found.taken.choice)):
        found, more = _by_equilibrium(found, solved, stakes)
        row |= more
    taken, other = described(found.taken, found), described(found.other, found)
    gain = other["ev_bb"] - taken["ev_bb"]
    best = other if found.cost > 0 else taken
    by_hand = holdings.by_starting_hand(found.range)
    odds = math.log((found.equity + 1e-9) / (1 - found.equity + 1e-9))
    low, high = (100 / (1 + math.exp(-odds - side * 4 * _RANGE_ERROR)) for side in (-1, 1))
    call = next((option.chips for option in found.options if option.choice == b.CALL), 0)
    further = None
    if found.needed and not found.ends_betting:
        further = max(0.0, call / max(found.equity, 1e-3) - call / found.needed)
    names = [
        "shove" if each["all_in"] and row["model"] == "push_fold" else each["action"]
        for each in (taken, other)
    ]
    row |= {
        "ev_bb": taken["ev_bb"],
        "best": best["action"],
        "best_ev_bb": best["ev_bb"],
        "cost_bb": round(best["ev_bb"] - taken["ev_bb"], 4),
        "options": [described(option, found) for option in found.options],
        "choice": names[0],
        "instead": names[1],
        "gain_bb": gain,
        "gain_low": gain - 2 * found.error,
        "gain_high": gain + 2 * found.error,
        "equity": 100 * found.equity,
        "equity_low": low,
        "equity_high": high,
        "equity_needed": found.needed and 100 * found.needed,
        "further_winnings_bb": further,
        "exact": found.ends_betting and group(found.taken) != b.RAISE and row["model"] == "ranges",
        "cost_money": found.cost * stakes.money_per_bb if stakes.money_per_bb else None,
        "currency": stakes.currency if stakes.money_per_bb else None,
        "counts": {"cash": "money", "guess": "chips only"}.get(stakes.counts, stakes.counts),
        "pot_bb": float(found.table[b.POT]),
        "strong_fold": float(found.strong[b.FOLD]),
        "strong_call": float(found.strong[b.CALL]),
        "strong_raise": float(found.strong[b.RAISE]),
        "opponent": found.opponent,
        "range": "".join(map(str, np.round(9 * by_hand / max(by_hand.max(), 1e-30)).astype(int))),
    }
    facts = {**decision, **row, "ends_betting": found.ends_betting, "has_rival": found.other.is_played}
    return row | {"sentence": sentences.why(facts, taken, other, _strong(found), stakes)}
