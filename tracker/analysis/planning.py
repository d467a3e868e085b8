"""The rate to plan a bankroll on, with rakeback and withdrawals, and the verdicts: is it enough, and to move up?"""

import math
from collections.abc import Callable, Iterable, Mapping
from datetime import date
from typing import Any, Literal

import polars as pl

from tracker.amounts import percentage
from tracker.analysis import ruin, uncertainty
from tracker.analysis.money import NO_ROOM, Line, Money, totals
from tracker.analysis.uncertainty import Interval
from tracker.queries.options import Trait
from tracker.queries.selection import Selection

BUY_IN_BB = 100  # in a cash game
_LADDER = [step * 10**power for power in range(-2, 9) for step in (1, 2, 5)]
_DAYS_A_MONTH = 30.44

Verdict = Literal["enough", "too small", "losing", "unknown"]


def _verdict(rate: Interval, risk_at: Callable[[float], float], accepted: float) -> Verdict:
    """Only what holds at every rate that the sample allows."""
    if rate.high < 0:
        return "losing"
    if risk_at(rate.high) > accepted:
        return "too small"
    return "enough" if risk_at(rate.low) <= accepted else "unknown"


def cash_verdict(win_rate: float, std_dev: float, hands: int, bankroll: float, accepted: float) -> Verdict:
    """In bb/100 and bb. The accepted risk runs from 0 to 1."""
    if hands < uncertainty.VERDICT_HANDS:
        return "unknown"
    rate = Interval.around(win_rate, uncertainty.margin(std_dev, hands))
    return _verdict(rate, lambda true: ruin.risk(true, std_dev, bankroll), accepted)


def tournament_verdict(
    rate: Interval, games: int, risk_at: Callable[[float], float], accepted: float
) -> Verdict:
    return "unknown" if games < uncertainty.VERDICT_TOURNAMENTS else _verdict(rate, risk_at, accepted)


def move_up_at(
    win_rate: float, std_dev: float, hands: int, low: float, high: float, accepted: float
) -> float:
    """The money from which the higher big blind is safe, for one who moves back down below it.

    It goes by the worst win rate that the sample allows, so it is infinite for all but a proven winner.
    """
    if hands < uncertainty.VERDICT_HANDS:
        return math.inf
    return ruin.move_down_level(win_rate - uncertainty.margin(std_dev, hands), std_dev, low, high, accepted)


def stakes_above(big_blind: float, many: int = 2) -> list[float]:
    """
    >>> stakes_above(0.02), stakes_above(0.1)
    ([0.05, 0.1], [0.25, 0.5])
    """
    return [0.25 if abs(b - 0.2) < 1e-9 else round(float(b), 2) for b in _LADDER if b > big_blind * 1.3][
        :many
    ]


def plan(
    selection: Selection, figures: Mapping[str, Any], ledger: Money, withdrawal: float | None
) -> dict[str, Any]:
    """All-in luck does not repeat, so the plan starts from the adjusted rate. `withdrawal` is a month's."""
    by_site = selection.query(
        "SELECT site, sum(rake_paid_bb) AS rake FROM selected GROUP BY ROLLUP (site) ORDER BY site NULLS FIRST"
    ).to_dicts()
    overall, hundreds, blind = by_site[0], figures["hands"] / 100, figures["big_blind"]
    back = (
        sum(row["rake"] * _rakeback_share(selection, ledger, row["site"]) for row in by_site[1:]) / hundreds
    )
    volume, span = _usual_play(selection, "played_at", "selected")
    withdrawal = _usual_withdrawal(ledger, figures["currency"], span) if withdrawal is None else withdrawal
    per_100 = 100 * withdrawal * _months(span) / max(1, volume)  # in money
    earned, spread = figures["adjusted_win_rate"] + back, figures["planning_std_dev"]
    rate, accepted = earned - (per_100 / blind if blind else 0), figures["accepted_risk"] / 100
    likely = Interval.around(rate, uncertainty.margin(spread, figures["hands"]))
    found = {
        "verdict": cash_verdict(rate, spread, figures["hands"], figures["bankroll"], accepted),
        "rake_bb_per_100": overall["rake"] / hundreds,
        "rakeback_bb_per_100": back,
        "monthly_withdrawal": withdrawal if blind else None,
        "planning_rate": rate,
        "planning_rate_low": likely.low,
        "planning_rate_high": likely.high,
        "planning_risk": 100 * ruin.risk(rate, spread, figures["bankroll"]),
        "planning_risk_uncertain": 100
        * ruin.uncertain_risk(rate, spread, figures["bankroll"], figures["hands"]),
        "planning_bankroll_needed": ruin.bankroll_for(rate, spread, accepted),
        "planning_chance_of_winner": 100 * ruin.chance_of_winner(earned, spread, figures["hands"]),
    }
    if not blind or figures["kind"] != "cash":
        return found
    money, rows = figures["bankroll"] * blind, []
    printed = figures["stake"]  # the ladder is the room's, whatever the money is converted to
    for stake in (blind, *(above * (blind / printed) for above in stakes_above(printed))):
        there = earned - per_100 / stake
        level = ruin.move_down_level(rate, spread, blind, stake, accepted) if stake > blind else math.inf
        with_rule = (
            ruin.risk_moving_down(rate, spread, blind, stake, level, money) if level < math.inf else None
        )
        rows.append(
            {
                "big_blind": stake,
                "bankroll": money / stake,
                "risk": 100 * ruin.risk(there, spread, money / stake),
                "risk_uncertain": 100 * ruin.uncertain_risk(there, spread, money / stake, figures["hands"]),
                "move_down_at": level if level < math.inf else None,
                "risk_moving_down": None if with_rule is None else 100 * with_rule,
            }
        )
    level = move_up_at(rate, spread, figures["hands"], blind, rows[1]["big_blind"], accepted)
    return found | {"stakes": rows, "move_up_at": level, "can_move_up": money >= level}


def beside_tournaments(
    selection: Selection, played: pl.DataFrame, ledger: Money, withdrawal: float | None
) -> dict[str, float]:
    """The money that comes and goes with each game, apart from its result. `withdrawal` is a month's."""
    rows = played.to_dicts()
    shares = {site: _typed_rakeback(ledger, site) for site in set(played["site"])}
    back = sum(float(row["fee"]) * (1 + row["re_entries"]) * shares[row["site"]] for row in rows)
    volume, starts = _usual_play(
        selection, "started_at", "selected_tournaments WHERE profit NOTNULL AND cost > 0"
    )
    if withdrawal is None:
        withdrawal = _usual_withdrawal(ledger, rows[0]["currency"], starts) if rows else 0
    return {
        "rakeback_per_game": back / max(1, len(rows)),
        "monthly_withdrawal": withdrawal,
        "withdrawn_per_game": withdrawal * _months(starts) / max(1, volume),
    }


def _usual_play(selection: Selection, time: str, rows: str) -> tuple[int, list[date | None]]:
    """How much is played in the scope, and from when to when. Whoever judges by a part goes on playing it all."""
    filter = selection.filter
    whole = filter.only(Trait.SCOPE | Trait.DATES).but(player=filter.player, stakes=None, dealt_in=None)
    for each in (whole, whole.but(since=None)):  # a few days say little of a month
        count, *span = (
            selection.refiltered(each).query(f"SELECT count(*), min({time}), max({time}) FROM {rows}").row(0)
        )
        if _months(span) > 1 or not filter.since:
            break
    return count, span


def _months(times: Iterable[date | None]) -> float:
    """From the first to the last, and at least one."""
    days = [each.toordinal() for each in times if each] or [0]
    return max(1.0, (max(days) - min(days)) / _DAYS_A_MONTH)


def _usual_withdrawal(ledger: Money, currency: str | None, played: Iterable[date | None]) -> float:
    """Over the time of the entries and of the play that is judged, so that no other hands move it."""
    typed = [line for line in ledger.of(currency) if line.is_typed]
    return float(totals(typed)["withdrawals"]) / _months([*played, *(line.day for line in typed)])


def _rakeback_share(selection: Selection, ledger: Money, site: str) -> float:
    """Of cash-game rake, which is all that a room's percentage is paid on."""
    usual = float(percentage(selection.settings.rakeback.get(site, "0"))) / 100
    return min(1.0, usual + _typed_rakeback(ledger, site))


def _typed_rakeback(ledger: Money, site: str) -> float:
    """As a share of all that was paid: at this room, or anywhere."""

    def typed_share(room: str, lines: list[Line]) -> float:
        typed = sum(x.amount for x in lines if x.is_typed and (x.site, x.kind) == (room, "rakeback"))
        paid = sum(x.amount for x in lines if x.kind in ("rake_paid", "tournament_fees"))
        return float(typed / paid) if paid else 0

    own = typed_share(site, [line for line in ledger.lines if line.site == site])
    return min(1.0, own + typed_share(NO_ROOM, ledger.lines))
