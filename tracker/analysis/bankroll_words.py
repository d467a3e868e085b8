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
_OTHERS_NAMED = 4
_ROUNDING = 0.005


def _size(f: Mapping[str, Any], units: float) -> str:
    worth = f.get("big_blind") or f.get("average_buy_in")
    in_money = f" ({units * worth:,.0f} {f['currency']})" if worth and f["currency"] != "play" else ""
    return f"{units:,.0f} {f['unit']}{in_money}"


def is_measurable(f: Mapping[str, Any]) -> bool:
    enough = f["hands"] >= FEWEST_HANDS if f["unit"] == "bb" else f["tournaments"] >= _FEWEST_TOURNAMENTS
    return enough and f["risk_of_ruin_uncertain"] is not None


def explain(f: Mapping[str, Any]) -> list[str]:
    verdict, *reasons = _explained(f)
    return [verdict, *filter(None, [_about(f)]), *reasons]


def _about(f: Mapping[str, Any]) -> str:
    """Whose hands, which games and which money."""
    source = {
        "balance": "The bankroll is your balance, from your results and entries.",
        "no balance": "Your balance is not above nothing, so a usual bankroll is assumed.",
        "no entry here": "Your entries are for other players, rooms or days, so a usual bankroll is assumed.",
        "default": "No bankroll was given for this play and no deposit is recorded, so a usual one is assumed.",
    }
    others = "; ".join(f"{each['label']} ({each['size']})" for each in f["other_scopes"][:_OTHERS_NAMED])
    more = len(f["other_scopes"]) - _OTHERS_NAMED
    sentences = [
        f["scope_label"] and f"This is about {f['scope_label']}.",
        f["scope_label"] and source.get(f["bankroll_source"]),
        f["conversion"],
        f["filters_left_aside"]
        and f"Ruin comes from all hands dealt, so this ignores: {f['filters_left_aside']}.",
        others and f"Set aside: {others}{f'; and {more} more' * (more > 0)}.",
    ]
    return " ".join(filter(None, sentences))


def _explained(f: Mapping[str, Any]) -> list[str]:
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
                f"No cash hands are in {f['currency']}, only in {found}. Give the bankroll in that, or in bb, "
                "or choose a currency to convert to."
            ]
        hands = f"No cash hands{' in ' + f['currency'] if f['currency'] else ''} match"
        return [
            f"{hands}, so there is nothing to measure. For tournaments, give a bankroll such as 100buyins."
        ]
    if not is_measurable(f):
        return [f"Too few {what} to tell: with {count:,}, the spread of results cannot be measured yet."]
    lines = [_verdict(f, count, what), *(_cash(f) if cash else _tournaments(f))]
    lines.append(
        f"The deepest downswing so far was {f['deepest_downswing']:,.0f} {f['unit']}, and the longest lasted "
        f"{f['longest_downswing']:,} {what}. In the next {f['horizon']:,}, expect one of about "
        f"{f['expected_downswing']:,.0f} {f['unit']} and {f['expected_downswing_length']:,.0f} {what}; "
        f"one future in twenty has one beyond {f['bad_downswing']:,.0f} {f['unit']}."
    )
    if not cash:
        return [*lines, f"{_futures(f)} {f['left_out'] or ''}".strip()]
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
    margin = f["win_rate_high"] - f["win_rate"]
    if count < (FEW_HANDS if what == "hands" else FEW_TOURNAMENTS):
        return (
            f"Too early to tell: {count:,} {what} say very little, "
            "so take every figure below as a rough guess."
        )
    rate, plain, unsure = f["planning_rate"], f["planning_risk"], f["planning_risk_uncertain"]
    if what == "hands":
        basis = f"{rate:+.1f} bb/100 ({', '.join(['all-in adjusted', *_beside_play(f)])})"
    else:
        margin = f.get("ev_roi_margin", margin)
        basis = f"{rate / 100:+.2f} buy-ins a game" + " by chip EV" * (f["method"] == "chip_ev")
        basis += f" ({', '.join(_beside_play(f))})" * bool(_beside_play(f))
    if rate <= 0 and f["monthly_withdrawal"]:
        return f"No bankroll lasts at {basis}: more goes out than comes in."
    if rate + margin < 0:
        return f"No bankroll is enough: at {basis}, these are a losing player's results."
    if rate <= 0:
        return f"No bankroll lasts at your rate so far, {basis}. That may still be bad luck."
    if unsure <= accepted:
        return f"{bankroll} is enough: at {basis} the risk of ruin is {chance(unsure)}, even with that rate uncertain."
    if plain <= accepted:
        return (
            f"{bankroll} is enough only if {basis} is your true rate, which this sample cannot yet show. "
            f"The risk of ruin is {chance(plain)} if so, and {chance(unsure)} allowing for the doubt."
        )
    return (
        f"{bankroll} is not enough for a risk of ruin within {accepted:g}%: at {basis} it is {chance(plain)}."
    )


def _beside_play(f: Mapping[str, Any]) -> list[str]:
    back = f["rakeback_bb_per_100" if f["unit"] == "bb" else "rakeback_per_game"]
    return ["with rakeback"] * bool(back) + ["less withdrawals"] * bool(f["monthly_withdrawal"])


def _moving_up(f: Mapping[str, Any]) -> str:
    if not f["stakes"] or f["planning_rate"] <= 0:
        return ""
    (here, above, *_), currency = f["stakes"], f["currency"]
    blind, level = money(above["big_blind"], currency), money(above["move_down_at"], currency)
    has_it = here["bankroll"] * here["big_blind"] >= above["move_down_at"]
    answer = "Yes, if that rate is true and holds there" if has_it else "Not yet"
    return (
        f"Can you move up to a big blind of {blind}? {answer}. Staying there whatever happens risks "
        f"{chance(above['risk'])} ({chance(above['risk_uncertain'])} with the rate uncertain). Playing it only while "
        f"you have over {level}, and moving back down below that, risks {chance(above['risk_moving_down'])}. "
        "Higher games are usually tougher than this assumes."
    )


def _mixed_stakes(f: Mapping[str, Any]) -> str:
    if (highest := f.get("highest_buy_in")) and highest > 2 * f["average_buy_in"]:
        usual, most = (money(amount, f["currency"]) for amount in (f["average_buy_in"], highest))
        return f" This is for your mix of games so far, which cost {usual} on average and up to {most}."
    if not f.get("big_blind"):
        return ""
    share, there, overall = f["share_at_big_blind"], f["adjusted_at_big_blind"], f["adjusted_win_rate"]
    if share >= _MOSTLY and abs(there - overall) < max(1, abs(overall) / 4):
        return ""
    return (
        f" But this mixes stakes: in the {share:.0f}% of these hands at your present one you make "
        f"{there:+.1f} bb/100, adjusted. Filter by stakes {stakes(0, f['stake'])} to judge by those alone."
    )


def _plan(f: Mapping[str, Any]) -> str:
    words = f"The plan counts on {f['adjusted_win_rate']:+.1f} bb/100 without all-in luck"
    if f["rakeback_bb_per_100"]:
        words += f", plus {f['rakeback_bb_per_100']:.1f} of rakeback"
    if f["monthly_withdrawal"]:
        words += (
            f", less {money(f['monthly_withdrawal'], f['currency'])} withdrawn a month at your usual volume"
        )
    needed = f["planning_bankroll_needed"]
    enough = (
        f" At that rate a {f['accepted_risk']:g}% risk needs {_size(f, needed)}." if needed < math.inf else ""
    )
    return f"{words}. Rake of {f['rake_bb_per_100']:.1f} bb/100 is already out of that.{enough}{_mixed_stakes(f)}"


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
            f"For a {f['accepted_risk']:g}% risk you need {_size(f, f['bankroll_needed'])} if "
            f"{f['win_rate']:+.1f} bb/100 is your true rate. "
            + (
                f"With the rate uncertain you need {_size(f, f['bankroll_needed_uncertain'])}."
                if f["bankroll_needed_uncertain"] < math.inf
                else "With the rate uncertain no bankroll gets there, "
                "since none cures the chance of not being a winner."
            )
        )
    return [
        _plan(f),
        *filter(None, [_moving_up(f)]),
        f"Over {f['hands']:,} hands the win rate is {f['win_rate']:+.1f} bb/100{adjusted}, "
        f"with a standard deviation of {f['std_dev']:.0f}. "
        f"With all-ins as they fell, the true rate is likely (95%) between {f['win_rate_low']:+.1f} and "
        f"{f['win_rate_high']:+.1f}, and the chance of being a winner is {chance(f['chance_of_winner'])}.{know}",
        f"On the real rate, with {_size(f, f['bankroll'])} the risk of ruin is {chance(f['risk_of_ruin'])} "
        f"if that rate is true, and {chance(f['risk_of_ruin_uncertain'])} allowing for its uncertainty. "
        f"Within {f['horizon']:,} hands at that rate it is {chance(f['risk_within_horizon'])}.",
        needed,
    ]


def _futures(f: Mapping[str, Any]) -> str:
    if f["method"] == "chip_ev":
        ladder = (
            "the multipliers in your settings"
            if f["own_multipliers"]
            else (
                "a typical ladder of multipliers with this room's average pool; "
                "the settings take the room's own"
            )
        )
        mean, printed = f["mean_multiplier"], f["mean_multiplier_by_fee"]
        differs = (
            f" They average {mean:.2f} where the fee implies {printed:.2f}, so check them: "
            "EV ROI among your results goes by the fee."
        ) * (abs(mean / printed - 1) > _ROUNDING)
        return f"Futures come from your chip EV and {ladder}.{differs} The winner is taken to win it all."
    return "Futures are drawn from your own results, so they hold no prize larger than you have won." + (
        " Chip EV would say more, but it needs the hands and the fee of most of these games."
        * bool(f["is_lottery"])
    )


def _tournaments(f: Mapping[str, Any]) -> list[str]:
    by_ev = f["method"] == "chip_ev" and (
        f"Without the luck of all-ins and multipliers, {f['ev_tournaments']:,} of them give an EV ROI of "
        f"{f['ev_roi']:+.1f}% ±{f['ev_roi_margin']:.0f}, which the rest of this uses. "
    )
    back, out = (money(f[key], f["currency"]) for key in ("rakeback_per_game", "monthly_withdrawal"))
    counted = [f"{back} of rakeback a game"] * bool(f["rakeback_per_game"])
    counted += [f"{out} withdrawn a month at your usual volume"] * bool(f["monthly_withdrawal"])
    planned = (
        f" Counting {' and '.join(counted)}, those are {chance(f['planning_risk'])} and "
        f"{chance(f['planning_risk_uncertain'])}; the figures below leave that out."
    )
    return [
        f"Over {f['tournaments']:,} paid tournaments the mean result is {f['win_rate'] / 100:+.2f} "
        f"buy-ins, likely (95%) between {f['win_rate_low'] / 100:+.2f} and {f['win_rate_high'] / 100:+.2f}. "
        f"{by_ev or ''}The chance of being a winner is about {f['chance_of_winner']:.0f}%.{_mixed_stakes(f)}",
        f"With {_size(f, f['bankroll'])} the risk of ruin within {f['horizon']:,} tournaments is "
        f"{chance(f['risk_of_ruin'])} if these results are typical, "
        f"and {chance(f['risk_of_ruin_uncertain'])} allowing for their uncertainty.{planned * bool(counted)}",
        f"For a {f['accepted_risk']:g}% risk over that many you need {_size(f, f['bankroll_needed'])}, or "
        f"{_size(f, f['bankroll_needed_uncertain'])} with the results uncertain.",
    ]
