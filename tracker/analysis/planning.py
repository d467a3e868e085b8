"""The rate to plan a cash bankroll on, and what it says of moving up."""

import math
from collections.abc import Mapping
from typing import Any

from tracker.amounts import percentage
from tracker.analysis import ruin
from tracker.analysis.money import NO_ROOM, Line, Money, totals
from tracker.queries.selection import Selection

_LADDER = [step * 10**power for power in range(-2, 9) for step in (1, 2, 5)]
_DAYS_A_MONTH = 30.44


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
        "SELECT site, sum(rake_paid_bb) AS rake, "
        "epoch(max(played_at)) - epoch(min(played_at)) AS seconds FROM selected GROUP BY ROLLUP (site) "
        "ORDER BY site NULLS FIRST"
    ).to_dicts()
    overall, hundreds, blind = by_site[0], figures["hands"] / 100, figures["big_blind"]
    back = (
        sum(row["rake"] * _rakeback_share(selection, ledger, row["site"]) for row in by_site[1:]) / hundreds
    )
    months = max(1.0, (overall["seconds"] or 0) / 86400 / _DAYS_A_MONTH)
    if withdrawal is None:
        lines = ledger.of(figures["currency"])
        days = [line.day for line in lines if line.day]
        span = max(1.0, (max(days) - min(days)).days / _DAYS_A_MONTH) if days else 1
        withdrawal = float(totals(lines)["withdrawals"]) / span
    per_100 = withdrawal * months / hundreds  # in money
    earned, spread = figures["adjusted_win_rate"] + back, figures["std_dev"]
    rate, accepted = earned - (per_100 / blind if blind else 0), figures["accepted_risk"] / 100
    found = {
        "rake_bb_per_100": overall["rake"] / hundreds,
        "rakeback_bb_per_100": back,
        "monthly_withdrawal": withdrawal if blind else None,
        "planning_rate": rate,
        "planning_risk": 100 * ruin.risk(rate, spread, figures["bankroll"]),
        "planning_risk_uncertain": 100
        * ruin.uncertain_risk(rate, spread, figures["bankroll"], figures["hands"]),
        "planning_bankroll_needed": ruin.bankroll_for(rate, spread, accepted),
        "planning_chance_of_winner": 100 * ruin.chance_of_winner(earned, spread, figures["hands"]),
    }
    if not blind or figures["kind"] != "cash":
        return found
    money, rows = figures["bankroll"] * blind, []
    for stake in (blind, *stakes_above(blind)):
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
    return found | {"stakes": rows}


def _rakeback_share(selection: Selection, ledger: Money, site: str) -> float:
    """The room's percentage, and what was typed in as a share of all that was paid: there, or anywhere."""

    def typed_share(room: str, lines: list[Line]) -> float:
        typed = sum(x.amount for x in lines if x.is_typed and (x.site, x.kind) == (room, "rakeback"))
        paid = sum(x.amount for x in lines if x.kind in ("rake_paid", "tournament_fees"))
        return float(typed / paid) if paid else 0

    own = typed_share(site, [line for line in ledger.lines if line.site == site])
    usual = float(percentage(selection.settings.rakeback.get(site, "0"))) / 100
    return min(1.0, usual + own + typed_share(NO_ROOM, ledger.lines))
