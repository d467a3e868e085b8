"""The figures of a bankroll: cash games by formula, tournaments by simulation."""

import math
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np
import polars as pl

from tracker.analysis import bankroll_words, prizes, ruin, simulation, uncertainty
from tracker.analysis.simulation import Futures, Series
from tracker.odds.calculators import require
from tracker.settings import Settings

TOURNAMENT_BANKROLL = 100
_MOST_TOURNAMENTS = 10_000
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
    "planning_rate",
    "planning_risk",
    "planning_risk_uncertain",
    "stakes",
)


@dataclass
class Outlook:
    """`figures` are in `unit`s (bb or buy-ins) and percentages; None where the sample cannot tell."""

    figures: dict[str, Any]
    futures: Futures | None = None
    curve: dict[str, list[float]] = field(default_factory=dict)  # bankroll, plain and uncertain risk

    @property
    def advice(self) -> list[str]:
        return bankroll_words.explain(self.figures)


def cash(figures: dict[str, Any], results: pl.DataFrame) -> Outlook:
    per_hand = results["adjusted_net_bb" if figures["adjusted"] else "net_bb"].to_numpy()
    hands, rate, bankroll = len(per_hand), 100 * float(per_hand.mean()), figures["bankroll"]
    spread = 10 * float(per_hand.std(ddof=1)) if hands > 1 else None
    figures |= {"hands": hands, "win_rate": rate, "std_dev": spread, **_past(per_hand)}
    figures["adjusted_win_rate"] = 100 * float(results["adjusted_net_bb"].to_numpy().mean())
    if not spread or spread < 1e-6:
        return Outlook(figures | {"risk_of_ruin": 100.0 if rate <= 0 else None})
    margin, accepted = uncertainty.margin(spread, hands), figures["accepted_risk"] / 100
    futures = simulation.cash_futures(rate, spread, hands, figures["horizon"])
    figures |= _expected(futures) | {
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
        figures[key] for key in ("planning_rate", "std_dev", "hands", "bankroll")
    )
    needed = figures["planning_bankroll_needed"] if rate > 0 else 0
    sizes = np.linspace(0, max(2 * bankroll, min(1.3 * needed, 10 * bankroll)), 121).tolist()
    plain = [100 * ruin.risk(rate, spread, size) for size in sizes]
    unsure = [100 * ruin.uncertain_risk(rate, spread, size, hands) for size in sizes]
    futures = simulation.cash_futures(rate, spread, hands, figures["horizon"])
    return Outlook(figures, futures, {"bankroll": sizes, "plain": plain, "uncertain": unsure})


def tournaments(
    played: pl.DataFrame,
    size: float | None,
    currency: str | None,
    risk: float,
    horizon: int,
    settings: Settings,
    beside: dict[str, float],
) -> Outlook:
    """`beside` is from `planning.beside_tournaments`. Only the planning figures and the charts count it."""
    require("horizon in tournaments", horizon, 1, _MOST_TOURNAMENTS)
    entry = (played["buy_in"] + played["fee"]).cast(pl.Float64).to_numpy()
    entry = np.where(entry > 0, entry, played["cost"].cast(pl.Float64).to_numpy())  # a freeroll with rebuys
    count = len(entry)
    average = float(entry.mean()) if count and played["currency"].n_unique() == 1 else None
    # In average buy-ins where there is one, so that a dear game weighs what it costs.
    results = played["profit"].cast(pl.Float64).to_numpy() / (average or entry)
    bankroll = (size / average if average else None) if size and currency else size or TOURNAMENT_BANKROLL
    figures: dict[str, Any] = dict.fromkeys(FIGURES) | {
        "unit": BUY_INS,
        "accepted_risk": risk,
        "horizon": horizon,
    }
    figures |= beside | {
        "kind": "tournament",
        "method": "results",
        "is_lottery": set(played["format"]) == {"lottery"},
        "tournaments": count,
        "hands": int(played["hands"].sum()),
        "bankroll": bankroll,
    }
    figures |= {"average_buy_in": average, "currency": played["currency"][0] if average else currency}
    figures["highest_buy_in"] = float(entry.max()) if average else None
    figures["roi"] = 100 * float(played["profit"].sum()) / float(played["cost"].sum()) if average else None
    if count < 2 or not bankroll or results.std() < 1e-9:
        losing = count > 0 and results.mean() <= 0
        return Outlook(
            figures
            | {
                "win_rate": 100 * float(results.mean()) if count else None,
                "risk_of_ruin": 100.0 if losing else None,
            }
        )
    rate, spread = 100 * float(results.mean()), 10 * float(results.std(ddof=1))
    margin = uncertainty.margin(spread, count)
    figures["chance_of_winner"] = 100 * ruin.chance_of_winner(rate, spread, count)
    if lottery := _lottery(played, settings):
        chance, error, ladder, more = lottery
        figures |= more

    @cache
    def simulated(extra: float, uncertain: bool) -> tuple[Futures, Series]:
        if lottery:
            return simulation.lottery_futures(chance, error * uncertain, ladder, horizon, extra)
        return simulation.tournament_futures(results + extra, horizon, uncertain=uncertain)

    def ruined(points: Series, roll: float) -> float:
        return 100 * float((roll + points < 1).mean())  # too little is left for the next buy-in

    (_, lows), (futures, unsure_lows) = simulated(0.0, False), simulated(0.0, True)
    figures |= (
        _past(results)
        | _expected(futures)
        | {
            "win_rate": rate,
            "win_rate_low": rate - margin,
            "win_rate_high": rate + margin,
            "std_dev": spread,
            "risk_of_ruin": ruined(lows, bankroll),
            "risk_of_ruin_uncertain": ruined(unsure_lows, bankroll),
            "risk_within_horizon": ruined(lows, bankroll),
            "bankroll_needed": math.ceil(1 - np.percentile(lows, risk)),
            "bankroll_needed_uncertain": math.ceil(1 - np.percentile(unsure_lows, risk)),
        }
    )
    extra = (beside["rakeback_per_game"] - beside["withdrawn_per_game"]) / average if average else 0.0
    (_, lows), (futures, unsure_lows) = simulated(extra, False), simulated(extra, True)
    figures |= {
        "planning_rate": figures.get("ev_roi", rate) + 100 * extra,
        "planning_risk": ruined(lows, bankroll),
        "planning_risk_uncertain": ruined(unsure_lows, bankroll),
    }
    sizes = np.linspace(0, max(2 * bankroll, 1.2 * figures["bankroll_needed_uncertain"]), 121).tolist()
    curve = {"plain": [ruined(lows, s) for s in sizes], "uncertain": [ruined(unsure_lows, s) for s in sizes]}
    return Outlook(figures, futures, {"bankroll": sizes, **curve})


def _lottery(
    played: pl.DataFrame, settings: Settings
) -> tuple[float, float, dict[float, float], dict[str, Any]] | None:
    """For one room's lottery games: the chance of winning one by chip EV, its error, and the multipliers."""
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
    chance, error = float(shares.mean()), max(1e-9, float(shares.std(ddof=1)) / math.sqrt(len(known)))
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
    return chance, error, ladder, figures


def _past(results: Series) -> dict[str, float]:
    return {f"{name}_downswing": value for name, value in simulation.downswing(results)._asdict().items()}


def _expected(futures: Futures) -> dict[str, float]:
    names = ("expected_downswing", "bad_downswing", "expected_downswing_length", "bad_downswing_length")
    return dict(zip(names, (*futures.depth, *futures.length), strict=True))
