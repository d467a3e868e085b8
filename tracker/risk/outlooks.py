"""The figures of a bankroll: cash games by formula, tournaments by simulation."""

import math
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import polars as pl

from tracker.odds.calculators import require
from tracker.risk import prizes, ruin, simulation, uncertainty, verdicts
from tracker.risk.simulation import Futures, Prizes, Series
from tracker.risk.uncertainty import Interval
from tracker.settings import Settings

_MOST_TOURNAMENTS = 10_000
ONE_TABLE, _LARGE_FIELD = 10, 1_000  # entrants
BUY_INS = "buy-ins"
FIGURES = (
    "hands",
    "win_rate",
    "win_rate_low",
    "win_rate_high",
    "adjusted_win_rate",
    "std_dev",
    "bankroll",
    "risk_of_ruin",
    "risk_of_ruin_uncertain",
    "risk_within_horizon",
    "chance_of_winner",
    "hands_to_know",
    "bankroll_needed",
    "bankroll_needed_uncertain",
    "deepest_downswing",
    "longest_downswing",
    "current_downswing",
    "expected_downswing",
    "bad_downswing",
    "expected_downswing_length",
    "bad_downswing_length",
    "verdict",
    "planning_rate",
    "planning_rate_low",
    "planning_rate_high",
    "planning_bankroll_needed",
    "planning_risk",
    "planning_risk_uncertain",
    "stakes",
    "move_up_at",
    "can_move_up",
)


@dataclass
class Outlook:
    """`figures` are in `unit`s (bb or buy-ins) and percentages; None where the sample cannot tell."""

    figures: dict[str, Any]
    futures: Futures | None = None
    curve: dict[str, list[float]] = field(default_factory=dict)  # bankroll, plain and uncertain risk


def fields(rows: pl.DataFrame) -> simulation.Series:
    """The entrants that each game's top prizes go by. An unknown field is taken to be large, but for a Sit & Go."""
    usual = pl.when(format="sit_and_go").then(ONE_TABLE).otherwise(_LARGE_FIELD)
    entrants = pl.col("entrants").fill_null(usual)
    size = pl.when(format="lottery").then(simulation.LOTTERY_FIELD).otherwise(entrants)
    return rows.select(size).to_series().to_numpy()


def cash(figures: dict[str, Any], results: pl.DataFrame) -> Outlook:
    per_hand = results["adjusted_net_bb" if figures["adjusted"] else "net_bb"].to_numpy()
    hands = len(per_hand)
    rate = 100 * float(per_hand.mean())
    bankroll = figures["bankroll"]
    spread = 10 * float(per_hand.std(ddof=1)) if hands > 1 else None
    figures |= {"hands": hands, "win_rate": rate, "std_dev": spread, **_past(per_hand)}
    figures["adjusted_win_rate"] = 100 * float(results["adjusted_net_bb"].to_numpy().mean())
    if not spread or spread < 1e-6:
        return Outlook(figures | {"risk_of_ruin": 100.0 if rate <= 0 else None})
    margin = uncertainty.margin(spread, hands)
    accepted = figures["accepted_risk"] / 100
    futures = simulation.cash_futures(rate, spread, hands, figures["horizon"])
    figures |= _expected(futures) | {
        # All-in luck leaves the rate, but a bankroll must still bear its swings.
        "planning_std_dev": max(spread, 10 * float(results["net_bb"].to_numpy().std(ddof=1))),
        "win_rate_low": rate - margin,
        "win_rate_high": rate + margin,
        "risk_of_ruin": 100 * ruin.risk(rate, spread, bankroll),
        "risk_of_ruin_uncertain": 100 * ruin.uncertain_risk(rate, spread, bankroll, hands),
        "risk_within_horizon": 100 * ruin.risk_within(rate, spread, bankroll, figures["horizon"]),
        "chance_of_winner": 100 * ruin.chance_of_winner(rate, spread, hands),
        "hands_to_know": ruin.hands_to_know(rate, spread),
        "bankroll_needed": ruin.bankroll_for(rate, spread, accepted),
        "bankroll_needed_uncertain": ruin.uncertain_bankroll_for(rate, spread, accepted, hands),
    }
    return Outlook(figures, futures)


def planned(figures: dict[str, Any]) -> Outlook:
    """The charts show the rate that the verdict rests on."""
    rate, spread, hands, bankroll = (
        figures[key] for key in ("planning_rate", "planning_std_dev", "hands", "bankroll")
    )
    needed = figures["planning_bankroll_needed"] if rate > 0 else 0
    sizes = np.linspace(0, max(2 * bankroll, min(1.3 * needed, 10 * bankroll)), 121).tolist()
    plain = [100 * ruin.risk(rate, spread, size) for size in sizes]
    unsure = [100 * ruin.uncertain_risk(rate, spread, size, hands) for size in sizes]
    futures = simulation.cash_futures(rate, spread, hands, figures["horizon"])
    return Outlook(figures, futures, {"bankroll": sizes, "plain": plain, "uncertain": unsure})


def tournaments(
    figures: dict[str, Any], played: pl.DataFrame, worth: float | None, settings: Settings
) -> Outlook:
    """Games in one currency. Only the planning figures and the charts count rakeback and withdrawals."""
    require("horizon in tournaments", figures["horizon"], 1, _MOST_TOURNAMENTS)
    entry = (played["buy_in"] + played["fee"]).cast(pl.Float64).to_numpy()
    entry = np.where(entry > 0, entry, played["cost"].cast(pl.Float64).to_numpy())  # a freeroll with rebuys
    count = len(entry)
    figures |= {
        "kind": "tournament",
        "method": "results",
        "is_lottery": set(played["format"]) == {"lottery"},
        "tournaments": count,
        "hands": int(played["hands"].sum()),
    }
    if not count:
        return Outlook(figures | dict.fromkeys(("average_buy_in", "highest_buy_in", "roi")))
    average = float(entry.mean())
    # In average buy-ins, so that a dear game weighs what it costs.
    results, costs = (played[name].cast(pl.Float64).to_numpy() / average for name in ("profit", "cost"))
    figures |= {
        "bankroll": worth / average if worth else figures["bankroll"],
        "average_buy_in": average,
        "highest_buy_in": float(entry.max()),
        "roi": 100 * float(results.sum() / costs.sum()),
        "win_rate": 100 * float(results.mean()),
    }
    if results.std() < 1e-9:
        return Outlook(figures | {"risk_of_ruin": 100.0 if results.mean() <= 0 else None})
    offered = simulation.prizes_on_offer(results + costs, costs, fields(played))
    cost = float(costs.mean())
    roi = uncertainty.roi_interval(figures["roi"], count, offered.big / cost)
    rate = Interval(*(cost * each for each in roi))  # re-entries make a game cost more than one buy-in
    figures |= _past(results) | {
        "win_rate_low": rate.low,
        "win_rate_high": rate.high,
        "std_dev": 10 * float(results.std(ddof=1)),
        "chance_of_winner": 100 * uncertainty.chance_of_profit(roi.rate, count, offered.big / cost),
    }
    if lottery := _lottery(played, settings):
        offered, more = lottery
        figures |= more
        rate = Interval.around(more["ev_roi"], more["ev_roi_margin"])
        count = more["ev_tournaments"]
    extra = (figures["rakeback_per_game"] - figures["withdrawn_per_game"]) / average
    return _simulated(figures, rate, count, offered, costs, extra)


def _simulated(
    figures: dict[str, Any], rate: Interval, games: int, offered: Prizes, costs: Series, extra: float
) -> Outlook:
    bankroll, horizon, risk = (figures[key] for key in ("bankroll", "horizon", "accepted_risk"))
    error = (rate.high - rate.low) / (2 * uncertainty.Z95)

    def totals(true: float, error: float, extra: float) -> Series:
        return simulation.tournament_totals(true, error, offered, costs, horizon, extra)

    def ruined(lows: Series, size: float = bankroll) -> float:
        return 100 * simulation.ruined(lows, size)

    def needed(lows: Series) -> int:
        return math.ceil(1 - float(np.percentile(lows, risk)))

    def future(extra: float) -> tuple[Futures, Series, Series]:
        unsure = totals(rate.rate, error, extra)
        sure = totals(rate.rate, 0, extra)
        return simulation.futures(unsure, horizon), sure.min(axis=1), unsure.min(axis=1)

    def risk_at(true: float) -> float:
        return ruined(totals(true - 100 * extra, 0, extra).min(axis=1))

    futures, lows, unsure_lows = future(0)
    figures |= _expected(futures) | {
        "risk_of_ruin": ruined(lows),
        "risk_of_ruin_uncertain": ruined(unsure_lows),
        "risk_within_horizon": ruined(lows),
        "bankroll_needed": needed(lows),
        "bankroll_needed_uncertain": needed(unsure_lows),
    }
    if extra:
        futures, lows, unsure_lows = future(extra)
    plan = Interval(*(each + 100 * extra for each in rate))
    figures |= {
        "verdict": verdicts.tournament_verdict(plan, games, risk_at, risk),
        "planning_rate": plan.rate,
        "planning_rate_low": plan.low,
        "planning_rate_high": plan.high,
        "planning_risk": ruined(lows),
        "planning_risk_uncertain": ruined(unsure_lows),
        "planning_bankroll_needed": needed(lows),
    }
    sizes = np.linspace(0, max(2 * bankroll, 1.2 * figures["bankroll_needed_uncertain"]), 121).tolist()
    curve = {"plain": [ruined(lows, s) for s in sizes], "uncertain": [ruined(unsure_lows, s) for s in sizes]}
    return Outlook(figures, futures, {"bankroll": sizes, **curve})


def _lottery(played: pl.DataFrame, settings: Settings) -> tuple[Prizes, dict[str, Any]] | None:
    """For one room's lottery games: the multipliers, and the ROI that chip EV gives with them."""
    if set(played["format"]) != {"lottery"} or played["site"].n_unique() > 1:
        return None
    known = [
        (float((row["starting_stack"] + row["chip_ev"]) / row["all_chips"]), pool / float(row["cost"]))
        for row in played.drop_nulls(["chip_ev", "all_chips"]).to_dicts()
        if (pool := prizes.average_pool(row, settings))
    ]
    if len(known) < max(2, len(played) / 2):
        return None
    shares, pools = np.array(known).T
    ladder, is_own = prizes.multipliers(played["site"][0], float(pools.mean()), settings)
    chance = float(shares.mean())
    error = max(1e-9, float(shares.std(ddof=1)) / math.sqrt(len(known)))
    mean = sum(size * often for size, often in ladder.items())
    figures = {
        "method": "chip_ev",
        "ev_tournaments": len(known),
        "ev_roi": 100 * (chance * mean - 1),
        "ev_roi_margin": 100 * uncertainty.Z95 * error * mean,
        "chance_of_winner": 100 * uncertainty.phi((chance - 1 / mean) / error),
        "own_multipliers": is_own,
        "mean_multiplier": mean,
        "mean_multiplier_by_fee": float(pools.mean()),
    }
    return Prizes(np.array(list(ladder)), np.array(list(ladder.values()))), figures


def _past(results: Series) -> dict[str, float]:
    return {f"{name}_downswing": value for name, value in simulation.downswing(results)._asdict().items()}


def _expected(futures: Futures) -> dict[str, float]:
    names = ("expected_downswing", "bad_downswing", "expected_downswing_length", "bad_downswing_length")
    return dict(zip(names, (*futures.depth, *futures.length), strict=True))
