"""A bankroll's figures in plain words. The first sentence is the answer."""

import math

from reports.wording import game, money, stakes
from tracker.answers.answer import Row
from tracker.answers.tournament_results import LEAVES_OUT
from tracker.risk.uncertainty import FEWEST_HANDS, FEWEST_TOURNAMENTS, VERDICT_HANDS, VERDICT_TOURNAMENTS
from tracker.risk.verdicts import BUY_IN_BB

_MOSTLY = 75  # percent
_ROUNDING = 0.005
_NO_HANDS = (
    "No cash hands match, so there is nothing to measure. For tournaments, give a bankroll such as 100buyins."
)
_NO_TOURNAMENTS = (
    "No paid tournament with a known result matches. Import the summaries, or loosen the filters."
)
_SOURCES = {
    "balance": "The bankroll is your balance, from your results and entries.",
    "no balance": "Your balance is not above zero, so it cannot be the bankroll.",
}


def _size(row: Row, units: float) -> str:
    worth = row.get("big_blind") or row.get("average_buy_in")
    in_money = f" ({units * worth:,.0f} {row['currency']})" if worth and row["currency"] != "play" else ""
    buy_ins = units / BUY_IN_BB if row["unit"] == "bb" else units
    noun = "buy-in" if buy_ins == 1 else "buy-ins"
    return f"{round(buy_ins, None if buy_ins >= 10 else 1):,g} {noun}{in_money}"


def _is_measurable(row: Row) -> bool:
    enough = row["hands"] >= FEWEST_HANDS if row["unit"] == "bb" else row["tournaments"] >= FEWEST_TOURNAMENTS
    return enough and row["risk_of_ruin_uncertain"] is not None


def has_verdict(row: Row) -> bool:
    if row["unit"] == "bb":
        return bool(row["hands"] >= VERDICT_HANDS)
    return bool(row["tournaments"] >= VERDICT_TOURNAMENTS and row["is_fair_sample"])


def explain(row: Row) -> list[str]:
    verdict, *workings = reasoning(row)
    return [verdict, *filter(None, [basis(row)]), *workings]


def basis(row: Row, *, names_games: bool = True) -> str:
    """Whose hands, which games and which money."""
    aside = f"Ruin comes from all hands dealt, so this ignores: {row['filters_left_aside']}."
    sentences = [
        f"This is about {row['scope_label']}." if names_games and row["scope_label"] else "",
        _SOURCES.get(row["bankroll_source"]),
        row["conversion"],
        row["filters_left_aside"] and aside,
    ]
    return " ".join(filter(None, sentences))


def reasoning(row: Row) -> list[str]:
    """The verdict, then its workings."""
    cash = row["unit"] == "bb"
    count, what = (row["hands"], "hands") if cash else (row["tournaments"], "tournaments")
    if not count:
        return [_NO_HANDS if cash else _NO_TOURNAMENTS]
    if not _is_measurable(row):
        return [f"Too few {what} to tell: with {count:,}, the spread of results cannot be measured yet."]
    remarks = _mixed_stakes(row) + _re_entries(row) + _multipliers(row)
    rate = f"{_rate(row, count, what)}{remarks} {row.get('left_out') or ''}".strip()
    if not cash and not row["is_fair_sample"]:
        return [f"No verdict: {LEAVES_OUT}.", rate]
    if not has_verdict(row):
        return [f"Too early to tell {_whether(row)}.", rate]
    expected, worst = _size(row, row["expected_downswing"]), _size(row, row["deepest_downswing"])
    downswing = f"Expect a downswing of about {expected} in the next {row['horizon']:,} {what}."
    downswing += f" Your worst so far is {worst}."
    return [_verdict(row), rate, *filter(None, [_moving_up(row)]), downswing]


def _is_assumed(row: Row) -> bool:
    """A usual bankroll stands in the figures, but is nobody's, so it gets no verdict."""
    return row["bankroll_source"] not in ("typed", "balance")


def _whether(row: Row) -> str:
    if _is_assumed(row):
        return "how large a bankroll you need"
    return f"whether {_size(row, row['bankroll'])} is enough"


def _verdict(row: Row) -> str:
    bankroll = _size(row, row["bankroll"])
    limit = f"{row['accepted_risk']:g}%"
    within = "" if row["unit"] == "bb" else f" in the next {row['horizon']:,} tournaments"
    if row["verdict"] == "losing":
        cause = (
            "more goes out than comes in" if row["monthly_withdrawal"] else "you are losing in these games"
        )
        return f"No bankroll is enough: {cause}."
    if row["verdict"] == "enough" and not _is_assumed(row):
        return f"{bankroll} is enough: your risk of going broke{within} is under {limit}."
    so_far = "You are not ahead so far, but that may be bad luck."
    if row["planning_rate"] > 0:
        so_far = f"If your results so far hold, you need {_size(row, row['planning_bankroll_needed'])}."
    if _is_assumed(row):
        unsure = "" if (row["planning_rate_low"] or 0) > 0 else f"Too early to tell {_whether(row)}. "
        return f"{unsure}{so_far} Give your bankroll, or record a deposit, for a verdict."
    if row["verdict"] == "too small":
        risk = f"your risk of going broke{within} is over {limit}"
        return f"{bankroll} is not enough: {risk}. Move down, or add to it. {so_far}"
    return f"Too early to tell {_whether(row)}. {so_far}"


def _rate(row: Row, count: int, what: str) -> str:
    cash, by_ev = row["unit"] == "bb", row.get("method") == "chip_ev"
    rate, low, high = (row[f"planning_rate{end}"] for end in ("", "_low", "_high"))
    counted = ["bb/100, all-in adjusted" if cash else "buy-ins per 100 games"]
    if by_ev:
        counted.append("by chip EV")
    if row["rakeback_bb_per_100" if cash else "rakeback_per_game"]:
        counted.append("with rakeback")
    if row["monthly_withdrawal"]:
        counted.append(f"less {money(row['monthly_withdrawal'], row['currency'])} withdrawn a month")
    unit = ", ".join(counted)
    return (
        f"Over {row['ev_tournaments'] if by_ev else count:,} {what} you make {rate:+.1f} {unit}. "
        f"Your true rate is likely (95%) between {low:+,.0f} and {high:+,.0f}."
    )


def _moving_up(row: Row) -> str:
    if not row["stakes"] or row["verdict"] == "losing" or _is_assumed(row):
        return ""
    question = f"Can you move up to a big blind of {money(row['stakes'][1]['big_blind'], row['currency'])}?"
    if row["move_up_at"] == math.inf:
        return f"{question} Not yet: these hands do not show that you come out ahead at this stake."
    level = money(math.ceil(row["move_up_at"]), row["currency"])
    if row["can_move_up"]:
        return f"{question} Yes, if you win as much there. Move back down below {level}."
    return f"{question} Not yet: wait until you have {level}."


def _mixed_stakes(row: Row) -> str:
    if (highest := row.get("highest_buy_in")) and highest > 2 * row["average_buy_in"]:
        usual, most = (money(amount, row["currency"]) for amount in (row["average_buy_in"], highest))
        return f" A buy-in is your average, {usual}; your games cost up to {most}."
    games = (
        f" These hands mix {', '.join(map(game, row['games']))}." if len(row.get("games") or ()) > 1 else ""
    )
    if not row.get("big_blind"):
        return games
    share, there, overall = row["share_at_big_blind"], row["adjusted_at_big_blind"], row["adjusted_win_rate"]
    if share >= _MOSTLY and abs(there - overall) < max(1, abs(overall) / 4):
        return games
    return (
        f"{games} This mixes stakes: in the {share:.0f}% of these hands at your present big blind, "
        f"{stakes(0, row['stake'])}, you make {there:+.1f} bb/100."
    )


def _re_entries(row: Row) -> str:
    if row.get("roi") and (entries := row["win_rate"] / row["roi"]) >= 1.05:
        return f" With rebuys and re-entries, a game costs you {entries:.1f} buy-ins."
    return ""


def _multipliers(row: Row) -> str:
    if row.get("method") != "chip_ev":
        return ""
    mean, printed = row["mean_multiplier"], row["mean_multiplier_by_fee"]
    if abs(mean / printed - 1) <= _ROUNDING:
        return ""
    return f" Check the multipliers in your settings. They average {mean:.2f} where the fee implies {printed:.2f}."
