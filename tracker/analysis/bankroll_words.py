"""A bankroll's figures in plain words. The first sentence is the answer."""

import math
from collections.abc import Mapping
from typing import Any

from reports.wording import chance, game, money, stakes
from tracker.analysis.uncertainty import FEWEST_HANDS
from tracker.odds.calculators import NOTES

# Below these, even the spread of results is unreliable: it comes from rare big pots and rare deep runs.
FEW_HANDS, FEW_TOURNAMENTS = 2_000, 100
_FEWEST_TOURNAMENTS = 10
_MOSTLY = 75  # percent


def _size(f: Mapping[str, Any], units: float) -> str:
    worth = f.get("big_blind") or f.get("average_buy_in")
    in_money = f" ({units * worth:,.0f} {f['currency']})" if worth and f["currency"] != "play" else ""
    return f"{units:,.0f} {f['unit']}{in_money}"


def is_measurable(f: Mapping[str, Any]) -> bool:
    enough = f["hands"] >= FEWEST_HANDS if f["unit"] == "bb" else f["tournaments"] >= _FEWEST_TOURNAMENTS
    return enough and f["risk_of_ruin_uncertain"] is not None


def explain(f: Mapping[str, Any]) -> list[str]:
    cash = f["unit"] == "bb"
    count, what = (f["hands"], "hands") if cash else (f["tournaments"], "tournaments")
    if not count:
        if not cash:
            return [
                "No paid tournament with a known result matches. Import the summaries, or loosen the filters."
            ]
        if f["currency"] and f["currencies"]:
            found = " and ".join(f["currencies"])
            return [
                f"No cash hands are in {f['currency']}, only in {found}. Give the bankroll in that, or in bb."
            ]
        hands = f"No cash hands{' in ' + f['currency'] if f['currency'] else ''} match"
        return [f"{hands}, so there is nothing to measure. For tournaments, try --bankroll 100buyins."]
    if not is_measurable(f):
        return [f"Too few {what} to tell: with {count:,}, the spread of results cannot be measured yet."]
    lines = [_verdict(f, count, what) + _mixed_stakes(f) + _luck(f), *(_cash(f) if cash else _tournaments(f))]
    lines.append(
        f"The deepest downswing so far was {f['deepest_downswing']:,.0f} {f['unit']}, and the longest lasted "
        f"{f['longest_downswing']:,} {what}. In the next {f['horizon']:,}, expect one of about "
        f"{f['expected_downswing']:,.0f} {f['unit']} and {f['expected_downswing_length']:,.0f} {what}; "
        f"one future in twenty has one beyond {f['bad_downswing']:,.0f} {f['unit']}."
    )
    if not cash:
        return [
            *lines,
            "Futures are drawn from your own results, so they hold no prize larger than you have won. "
            + (f["left_out"] or ""),
        ]
    mixed = (
        f" These hands mix {', '.join(map(game, f['games']))}; a filter by game keeps them apart."
        if len(f["games"]) > 1
        else ""
    )
    stake = (
        f" Money is counted at the big blind that you have played most lately, {stakes(0, f['big_blind'])} "
        f"{f['currency']}; a filter by stakes picks another."
        if f["big_blind"]
        else ""
    )
    return [*lines, f"Risk of ruin is {NOTES['ruin'][0].lower()}{NOTES['ruin'][1:]}{stake}{mixed}"]


def _verdict(f: Mapping[str, Any], count: int, what: str) -> str:
    bankroll, accepted = _size(f, f["bankroll"]), f["accepted_risk"]
    if count < (FEW_HANDS if what == "hands" else FEW_TOURNAMENTS):
        return (
            f"Too early to tell: {count:,} {what} say very little, "
            "so take every figure below as a rough guess."
        )
    if f["win_rate_high"] < 0:
        return "No bankroll is enough: these results are those of a losing player."
    if f["win_rate"] <= 0:
        return "You are behind so far, and no bankroll lasts at a losing rate. It may still be bad luck."
    if f["risk_of_ruin_uncertain"] <= accepted:
        return (
            f"{bankroll} is enough: the risk of ruin is within {accepted:g}%, "
            "even with the win rate uncertain."
        )
    if f["risk_of_ruin"] <= accepted:
        return (
            f"{bankroll} is enough only if your win rate so far is the true one, "
            "which this sample cannot yet show."
        )
    return f"{bankroll} is not enough for a risk of ruin within {accepted:g}%."


def _mixed_stakes(f: Mapping[str, Any]) -> str:
    if (highest := f.get("highest_buy_in")) and highest > 2 * f["average_buy_in"]:
        usual, most = (money(amount, f["currency"]) for amount in (f["average_buy_in"], highest))
        return f" This is for your mix of games so far, which cost {usual} on average and up to {most}."
    if not f.get("big_blind"):
        return ""
    share, there, overall = f["share_at_big_blind"], f["win_rate_at_big_blind"], f["win_rate"]
    if share >= _MOSTLY and abs(there - overall) < max(1, abs(overall) / 4):
        return ""
    return (
        f" But this mixes stakes: in the {share:.0f}% of these hands at your present one you make "
        f"{there:+.1f} bb/100. Filter by stakes {stakes(0, f['big_blind'])} to judge by those alone."
    )


def _luck(f: Mapping[str, Any]) -> str:
    rate, adjusted = f["win_rate"], f["adjusted_win_rate"]
    if adjusted is None or rate <= 0 or rate - adjusted < max(1, rate / 3):
        return ""
    return f" Much of your profit is all-in luck: without it you make {adjusted:+.1f} bb/100."


def _cash(f: Mapping[str, Any]) -> list[str]:
    adjusted = " all-in adjusted" if f["adjusted"] else f" ({f['adjusted_win_rate']:+.1f} all-in adjusted)"
    know = (
        f" At this rate it takes about {f['hands_to_know']:,.0f} hands to know."
        if f["hands"] < f["hands_to_know"] < math.inf
        else ""
    )
    needed = "No bankroll brings the risk down at a losing rate."
    if f["win_rate"] > 0:
        needed = (
            f"For a {f['accepted_risk']:g}% risk you need {_size(f, f['bankroll_needed'])} if the "
            "rate is true. "
            + (
                f"With the rate uncertain you need {_size(f, f['bankroll_needed_uncertain'])}."
                if f["bankroll_needed_uncertain"] < math.inf
                else "With the rate uncertain no bankroll gets there, "
                "since none cures the chance of not being a winner."
            )
        )
    return [
        f"Over {f['hands']:,} hands the win rate is {f['win_rate']:+.1f} bb/100{adjusted}, "
        f"with a standard deviation of {f['std_dev']:.0f}. "
        f"The true rate is likely (95%) between {f['win_rate_low']:+.1f} and {f['win_rate_high']:+.1f}, "
        f"and the chance of being a winner is {chance(f['chance_of_winner'])}.{know}",
        f"With {_size(f, f['bankroll'])} the risk of ruin is {chance(f['risk_of_ruin'])} "
        f"if that rate is true, and {chance(f['risk_of_ruin_uncertain'])} allowing for its uncertainty. "
        f"Within {f['horizon']:,} hands at that rate it is {chance(f['risk_within_horizon'])}.",
        needed,
    ]


def _tournaments(f: Mapping[str, Any]) -> list[str]:
    return [
        f"Over {f['tournaments']:,} paid tournaments the mean result is {f['win_rate'] / 100:+.2f} "
        f"buy-ins, likely (95%) between {f['win_rate_low'] / 100:+.2f} and {f['win_rate_high'] / 100:+.2f}. "
        f"The chance of being a winner is about {f['chance_of_winner']:.0f}%.",
        f"With {_size(f, f['bankroll'])} the risk of ruin within {f['horizon']:,} tournaments is "
        f"{chance(f['risk_of_ruin'])} if these results are typical, "
        f"and {chance(f['risk_of_ruin_uncertain'])} allowing for their uncertainty.",
        f"For a {f['accepted_risk']:g}% risk over that many you need {_size(f, f['bankroll_needed'])}, or "
        f"{_size(f, f['bankroll_needed_uncertain'])} with the results uncertain.",
    ]
