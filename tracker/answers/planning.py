"""The rate to plan a bankroll on: without all-in luck, with rakeback, and less withdrawals."""

import math
from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any

import polars as pl

from tracker.answers.ledger import NO_ROOM, Line, Money, totals
from tracker.risk import ruin, uncertainty
from tracker.risk.uncertainty import Interval
from tracker.risk.verdicts import cash_verdict, move_up_at, stakes_above
from tracker.selection.population import Population

_DAYS_A_MONTH = 30.44


def plan(
    population: Population, figures: Mapping[str, Any], ledger: Money, withdrawal: float | None
) -> dict[str, Any]:
    """All-in luck does not repeat, so the plan starts from the adjusted rate. `withdrawal` is a month's."""
    query = "SELECT site, sum(rake_paid_bb) FROM selected GROUP BY site"
    rake: dict[str, float] = dict(population.query(query).rows())
    hands, bankroll, blind = figures["hands"], figures["bankroll"], figures["big_blind"]
    hundreds = hands / 100
    back = sum(paid * _rakeback_share(ledger, site, is_cash=True) for site, paid in rake.items()) / hundreds
    volume, span = _usual_play(population, "played_at", "selected")
    withdrawal = _usual_withdrawal(ledger, figures["currency"], span) if withdrawal is None else withdrawal
    per_100 = 100 * withdrawal * _months(span) / max(1, volume)  # in money
    earned = figures["adjusted_win_rate"] + back
    spread = figures["planning_std_dev"]
    rate, accepted = earned - (per_100 / blind if blind else 0), figures["accepted_risk"] / 100
    likely = Interval.around(rate, uncertainty.margin(spread, hands))
    found = {
        "verdict": cash_verdict(rate, spread, hands, bankroll, accepted),
        "rake_bb_per_100": sum(rake.values()) / hundreds,
        "rakeback_bb_per_100": back,
        "monthly_withdrawal": withdrawal if blind else None,
        "planning_rate": rate,
        "planning_rate_low": likely.low,
        "planning_rate_high": likely.high,
        "planning_risk": 100 * ruin.risk(rate, spread, bankroll),
        "planning_risk_uncertain": 100 * ruin.uncertain_risk(rate, spread, bankroll, hands),
        "planning_bankroll_needed": ruin.bankroll_for(rate, spread, accepted),
        "planning_chance_of_winner": 100 * ruin.chance_of_winner(earned, spread, hands),
    }
    if not blind or figures["kind"] != "cash":
        return found
    money = bankroll * blind

    def at(stake: float) -> dict[str, float | None]:
        there = earned - per_100 / stake
        level = ruin.move_down_level(rate, spread, blind, stake, accepted) if stake > blind else math.inf
        row: dict[str, float | None] = {
            "big_blind": stake,
            "bankroll": money / stake,
            "risk": 100 * ruin.risk(there, spread, money / stake),
            "risk_uncertain": 100 * ruin.uncertain_risk(there, spread, money / stake, hands),
        }
        if level == math.inf:
            return row | {"move_down_at": None, "risk_moving_down": None}
        with_rule = ruin.risk_moving_down(rate, spread, blind, stake, level, money)
        return row | {"move_down_at": level, "risk_moving_down": 100 * with_rule}

    printed = figures["stake"]  # the ladder is the room's, whatever the money is converted to
    higher = [above * (blind / printed) for above in stakes_above(printed)]
    level = move_up_at(rate, spread, hands, blind, higher[0], accepted)
    return found | {
        "stakes": list(map(at, [blind, *higher])),
        "move_up_at": level,
        "can_move_up": money >= level,
    }


def beside_tournaments(
    population: Population, played: pl.DataFrame, ledger: Money, withdrawal: float | None
) -> dict[str, float]:
    """The money that comes and goes with each game, apart from its result. `withdrawal` is a month's."""
    rows = played.to_dicts()
    shares = {site: _rakeback_share(ledger, site, is_cash=False) for site in set(played["site"])}
    back = sum(float(row["fee"]) * (1 + row["re_entries"]) * shares[row["site"]] for row in rows)
    volume, starts = _usual_play(
        population, "started_at", "selected_tournaments WHERE profit NOTNULL AND cost > 0"
    )
    if withdrawal is None:
        withdrawal = _usual_withdrawal(ledger, rows[0]["currency"], starts) if rows else 0
    return {
        "rakeback_per_game": back / max(1, len(rows)),
        "monthly_withdrawal": withdrawal,
        "withdrawn_per_game": withdrawal * _months(starts) / max(1, volume),
    }


def _usual_play(population: Population, time: str, rows: str) -> tuple[int, list[date | None]]:
    """How much is played in the scope, and from when to when. Whoever judges by a part goes on playing it all."""
    whole = population.whole_play()[0].in_any(
        "session", "stakes", "dealt_in", "tournament", "buy_in", "speed", "where"
    )
    for each in (whole, whole.in_any("since")):  # a few days say little of a month
        count, *span = each.query(f"SELECT count(*), min({time}), max({time}) FROM {rows}").row(0)
        if _months(span) > 1 or "since" not in whole.filters:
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


def _rakeback_share(ledger: Money, site: str, *, is_cash: bool) -> float:
    """What has come back so far, by entries and by the room's rate, as a share of what was paid."""

    def share(kept: list[Line], room: str, *, is_typed: bool, of: tuple[str, ...]) -> float:
        back = sum(x.amount for x in kept if (x.site, x.kind, x.is_typed) == (room, "rakeback", is_typed))
        paid = sum(line.amount for line in kept if line.kind in of)
        return float(back / paid) if paid else 0

    here = [line for line in ledger.lines if line.site == site]
    both = ("rake_paid", "tournament_fees")
    typed = share(here, site, is_typed=True, of=both) + share(ledger.lines, NO_ROOM, is_typed=True, of=both)
    # A room's rate is paid on cash games alone.
    rated = share(here, site, is_typed=False, of=("rake_paid",)) if is_cash else 0
    return min(1.0, typed + rated)
