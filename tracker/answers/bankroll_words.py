"""A bankroll's figures in plain words. The first sentence is the answer."""

import math
from collections.abc import Mapping
from typing import Any

from reports.wording import game, money, stakes
from tracker.answers.tournament_results import LEAVES_OUT
from tracker.risk.uncertainty import FEWEST_HANDS, FEWEST_TOURNAMENTS, VERDICT_HANDS, VERDICT_TOURNAMENTS
from tracker.risk.verdicts import BUY_IN_BB

_MOSTLY = 75  # percent
_ROUNDING = 0.005
_SOURCES = {
    "balance": "The bankroll is your balance, from your results and entries.",
    "no balance": "Your balance is not above zero, so it cannot be the bankroll.",
}


def _size(f: Mapping[str, Any], units: float) -> str:
    worth = f.get("big_blind") or f.get("average_buy_in")
    in_money = f" ({units * worth:,.0f} {f['currency']})" if worth and f["currency"] != "play" else ""
    buy_ins = units / BUY_IN_BB if f["unit"] == "bb" else units
    return f"{round(buy_ins, None if buy_ins >= 10 else 1):,g} buy-in{'s' * (buy_ins != 1)}{in_money}"


def _is_measurable(f: Mapping[str, Any]) -> bool:
    enough = f["hands"] >= FEWEST_HANDS if f["unit"] == "bb" else f["tournaments"] >= FEWEST_TOURNAMENTS
    return enough and f["risk_of_ruin_uncertain"] is not None


def has_verdict(f: Mapping[str, Any]) -> bool:
    if f["unit"] == "bb":
        return bool(f["hands"] >= VERDICT_HANDS)
    return bool(f["tournaments"] >= VERDICT_TOURNAMENTS and f["is_fair_sample"])


def explain(f: Mapping[str, Any]) -> list[str]:
    verdict, *workings = reasoning(f)
    return [verdict, *filter(None, [basis(f)]), *workings]


def basis(f: Mapping[str, Any], *, names_games: bool = True) -> str:
    """Whose hands, which games and which money."""
    aside = f"Ruin comes from all hands dealt, so this ignores: {f['filters_left_aside']}."
    sentences = [
        f"This is about {f['scope_label']}." if names_games and f["scope_label"] else "",
        _SOURCES.get(f["bankroll_source"]),
        f["conversion"],
        f["filters_left_aside"] and aside,
    ]
    return " ".join(filter(None, sentences))


def reasoning(f: Mapping[str, Any]) -> list[str]:
    """The verdict, then its workings."""
    cash = f["unit"] == "bb"
    count, what = (f["hands"], "hands") if cash else (f["tournaments"], "tournaments")
    if not count:
        if not cash:
            return [
                "No paid tournament with a known result matches. Import the summaries, or loosen the filters."
            ]
        return [
            "No cash hands match, so there is nothing to measure. For tournaments, give a bankroll such as 100buyins."
        ]
    if not _is_measurable(f):
        return [f"Too few {what} to tell: with {count:,}, the spread of results cannot be measured yet."]
    rate = f"{_rate(f, count, what)}{_mixed_stakes(f)}{_multipliers(f)} {f.get('left_out') or ''}".strip()
    if not cash and not f["is_fair_sample"]:
        return [f"No verdict: {LEAVES_OUT}.", rate]
    if not has_verdict(f):
        return [f"Too early to tell {_whether(f)}.", rate]
    downswing = (
        f"Expect a downswing of about {_size(f, f['expected_downswing'])} in the next {f['horizon']:,} {what}. "
        f"Your worst so far is {_size(f, f['deepest_downswing'])}."
    )
    return [_verdict(f), rate, *filter(None, [_moving_up(f)]), downswing]


def _is_assumed(f: Mapping[str, Any]) -> bool:
    """A usual bankroll stands in the figures, but is nobody's, so it gets no verdict."""
    return f["bankroll_source"] not in ("typed", "balance")


def _whether(f: Mapping[str, Any]) -> str:
    return (
        "how large a bankroll you need" if _is_assumed(f) else f"whether {_size(f, f['bankroll'])} is enough"
    )


def _verdict(f: Mapping[str, Any]) -> str:
    bankroll, limit = _size(f, f["bankroll"]), f"{f['accepted_risk']:g}%"
    within = f" in the next {f['horizon']:,} tournaments" * (f["unit"] != "bb")
    if f["verdict"] == "losing":
        cause = "more goes out than comes in" if f["monthly_withdrawal"] else "you are losing in these games"
        return f"No bankroll is enough: {cause}."
    if f["verdict"] == "enough" and not _is_assumed(f):
        return f"{bankroll} is enough: your risk of going broke{within} is under {limit}."
    so_far = (
        f"If your results so far hold, you need {_size(f, f['planning_bankroll_needed'])}."
        if f["planning_rate"] > 0
        else "You are not ahead so far, but that may be bad luck."
    )
    if _is_assumed(f):
        unsure = f"Too early to tell {_whether(f)}. " * ((f["planning_rate_low"] or 0) <= 0)
        return f"{unsure}{so_far} Give your bankroll, or record a deposit, for a verdict."
    if f["verdict"] == "too small":
        risk = f"your risk of going broke{within} is over {limit}"
        return f"{bankroll} is not enough: {risk}. Move down, or add to it. {so_far}"
    return f"Too early to tell {_whether(f)}. {so_far}"


def _rate(f: Mapping[str, Any], count: int, what: str) -> str:
    cash, by_ev = f["unit"] == "bb", f.get("method") == "chip_ev"
    rate, low, high = (f[f"planning_rate{end}"] for end in ("", "_low", "_high"))
    counted = ["all-in adjusted"] * cash + ["by chip EV"] * by_ev
    counted += ["with rakeback"] * bool(f["rakeback_bb_per_100" if cash else "rakeback_per_game"])
    if f["monthly_withdrawal"]:
        counted.append(f"less {money(f['monthly_withdrawal'], f['currency'])} withdrawn a month")
    unit = ", ".join(["bb/100" if cash else "buy-ins per 100 games", *counted])
    return (
        f"Over {f['ev_tournaments'] if by_ev else count:,} {what} you make {rate:+.1f} {unit}. "
        f"Your true rate is likely (95%) between {low:+,.0f} and {high:+,.0f}."
    )


def _moving_up(f: Mapping[str, Any]) -> str:
    if not f["stakes"] or f["verdict"] == "losing" or _is_assumed(f):
        return ""
    question = f"Can you move up to a big blind of {money(f['stakes'][1]['big_blind'], f['currency'])}?"
    if f["move_up_at"] == math.inf:
        return f"{question} Not yet: these hands do not show that you come out ahead at this stake."
    level = money(math.ceil(f["move_up_at"]), f["currency"])
    if f["can_move_up"]:
        return f"{question} Yes, if you win as much there. Move back down below {level}."
    return f"{question} Not yet: wait until you have {level}."


def _mixed_stakes(f: Mapping[str, Any]) -> str:
    if (highest := f.get("highest_buy_in")) and highest > 2 * f["average_buy_in"]:
        usual, most = (money(amount, f["currency"]) for amount in (f["average_buy_in"], highest))
        return f" A buy-in is your average, {usual}; your games cost up to {most}."
    games = f" These hands mix {', '.join(map(game, f['games']))}." if len(f.get("games") or ()) > 1 else ""
    if not f.get("big_blind"):
        return games
    share, there, overall = f["share_at_big_blind"], f["adjusted_at_big_blind"], f["adjusted_win_rate"]
    if share >= _MOSTLY and abs(there - overall) < max(1, abs(overall) / 4):
        return games
    return (
        f"{games} This mixes stakes: in the {share:.0f}% of these hands at your present big blind, "
        f"{stakes(0, f['stake'])}, you make {there:+.1f} bb/100."
    )


def _multipliers(f: Mapping[str, Any]) -> str:
    if f.get("method") != "chip_ev":
        return ""
    mean, printed = f["mean_multiplier"], f["mean_multiplier_by_fee"]
    return (
        f" Check the multipliers in your settings. They average {mean:.2f} where the fee implies {printed:.2f}."
    ) * bool(abs(mean / printed - 1) > _ROUNDING)
