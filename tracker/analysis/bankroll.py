"""Is the bankroll enough? Cash games by formula, tournaments by resampling the player's own results."""

import math
import re
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import polars as pl

from parsers import money
from parsers.errors import HandError
from tracker.analysis import bankroll_words, ruin, simulation, uncertainty
from tracker.analysis.simulation import Futures, Series
from tracker.errors import UsageError
from tracker.odds.calculators import require
from tracker.queries import caveats
from tracker.queries.selection import Selection

CASH_BANKROLL, CASH_HORIZON = 3_000, 100_000
TOURNAMENT_BANKROLL, TOURNAMENT_HORIZON = 100, 1_000
_MOST_TOURNAMENTS = 10_000
_HANDS_IN_A_TOURNAMENT = 30  # about; a summary may come without its hands
_BUY_INS = "buy-ins"
_STAKE = ("big_blind", "share_at_big_blind", "win_rate_at_big_blind")
_FIGURES = (
    "hands", "win_rate", "win_rate_low", "win_rate_high", "adjusted_win_rate", "std_dev", "bankroll",
    "risk_of_ruin", "risk_of_ruin_uncertain", "risk_within_horizon", "chance_of_winner", "hands_to_know",
    "bankroll_needed", "bankroll_needed_uncertain", "deepest_downswing", "longest_downswing",
    "current_downswing", "expected_downswing", "bad_downswing", "expected_downswing_length",
    "bad_downswing_length",
)  # fmt: skip


@dataclass
class Outlook:
    """`figures` are in `unit`s (bb or buy-ins) and percentages; None where the sample cannot tell."""

    figures: dict[str, Any]
    futures: Futures | None = None
    curve: dict[str, list[float]] = field(default_factory=dict)  # bankroll, plain and uncertain risk

    @property
    def advice(self) -> list[str]:
        return bankroll_words.explain(self.figures)


def read_bankroll(text: str) -> tuple[float, str]:
    """
    >>> read_bankroll("3000bb"), read_bankroll("€500"), read_bankroll("100 buy-ins")
    ((3000.0, 'bb'), (500.0, 'EUR'), (100.0, 'buy-ins'))
    """
    found = re.fullmatch(r"(?i)\s*(\D??)\s*(\d[\d., ]*?k?)\s*(bb|bi|buy-?ins?|[a-z]{3,4}|\W|)\s*", text)
    try:
        size = money.amount(found[2]) / money.UNIT if found else 0
    except HandError:
        size = 0
    if not found or not size or (found[1] and found[1] not in money.SYMBOLS):
        raise UsageError(f"{text!r} is not a bankroll. Try 3000bb, 500USD or 100buyins.")
    unit = (found[3] or found[1] or "bb").lower()
    if unit == "bi" or unit.startswith("buy"):
        return size, _BUY_INS
    return size, unit if unit in ("bb", "play") else money.SYMBOLS.get(unit, unit.upper())


def outlook(
    selection: Selection,
    bankroll: str | None = None,
    *,
    risk: float = 5,
    horizon: int | None = None,
    adjusted: bool = False,
) -> Outlook:
    """Unless told which: real cash or tournaments, whichever is played more; else play money."""
    caveats.require_one_person(selection)
    require("accepted risk", risk, 0.01, 99)
    size, unit = read_bankroll(str(bankroll)) if bankroll else (None, None)
    currency = unit if unit not in (None, "bb", _BUY_INS) else None
    books = selection.run("totals")
    cash = books.filter(pl.col("kind") != "tournament")
    cash = cash.filter(pl.col("currency") == currency) if currency else cash
    real = cash.filter(pl.col("kind") == "cash")
    asked = unit == _BUY_INS or selection.filter.kind == "tournament"
    if asked and unit == "bb":
        raise UsageError("A tournament bankroll is counted in buy-ins or money: try 100buyins or 500USD.")
    if unit != "bb":
        played = selection.run("tournaments").drop_nulls("profit").filter(pl.col("cost") > 0).reverse()
        paid = played.filter(pl.col("currency") == currency if currency else pl.col("currency") != "play")
        played = played if paid.is_empty() and not currency else paid
        mostly = len(paid) >= 10 and len(paid) * _HANDS_IN_A_TOURNAMENT > real["hands"].sum()
        if asked or mostly or (len(played) and real.is_empty()):
            found = _tournaments(played, size, currency, risk, horizon or TOURNAMENT_HORIZON)
            found.figures["left_out"] = caveats.tournaments_left_out(selection)
            return found
    cash = real if len(real) else cash
    require("horizon", horizon or CASH_HORIZON, 1, 1e9)
    figures: dict[str, Any] = dict.fromkeys(_FIGURES) | {"hands": 0, "unit": "bb", "accepted_risk": risk}
    figures |= {
        "horizon": horizon or CASH_HORIZON,
        "adjusted": adjusted,
        "currency": currency,
        "currencies": sorted(set(books.filter(kind="cash")["currency"])),
        **dict.fromkeys(_STAKE),
    }
    if cash.is_empty():
        return Outlook(figures | {"bankroll": None if currency else size or CASH_BANKROLL})
    chosen = selection.narrowed(kind=cash["kind"][0], currency=currency or selection.filter.currency)
    figures |= {"kind": cash["kind"][0], "games": sorted({game for games in cash["games"] for game in games})}
    if len(cash) == 1:
        figures |= chosen.run("recent_blind", adjusted=adjusted).row(0, named=True)
        figures["currency"] = cash["currency"][0]
    figures["bankroll"] = size / figures["big_blind"] if size and currency else size or CASH_BANKROLL
    return _cash(figures, chosen.run("results", stats=["vpip"]))


def _cash(figures: dict[str, Any], results: pl.DataFrame) -> Outlook:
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
    needed = figures["bankroll_needed"] if rate > 0 else 0
    sizes = np.linspace(0, max(2 * bankroll, min(1.3 * needed, 10 * bankroll)), 121).tolist()
    plain = [100 * ruin.risk(rate, spread, size) for size in sizes]
    unsure = [100 * ruin.uncertain_risk(rate, spread, size, hands) for size in sizes]
    return Outlook(figures, futures, {"bankroll": sizes, "plain": plain, "uncertain": unsure})


def _tournaments(
    played: pl.DataFrame, size: float | None, currency: str | None, risk: float, horizon: int
) -> Outlook:
    require("horizon in tournaments", horizon, 1, _MOST_TOURNAMENTS)
    entry = (played["buy_in"] + played["fee"]).cast(pl.Float64).to_numpy()
    entry = np.where(entry > 0, entry, played["cost"].cast(pl.Float64).to_numpy())  # a freeroll with rebuys
    count = len(entry)
    average = float(entry.mean()) if count and played["currency"].n_unique() == 1 else None
    # In average buy-ins where there is one, so that a dear game weighs what it costs.
    results = played["profit"].cast(pl.Float64).to_numpy() / (average or entry)
    bankroll = (size / average if average else None) if size and currency else size or TOURNAMENT_BANKROLL
    figures: dict[str, Any] = dict.fromkeys(_FIGURES) | {
        "unit": _BUY_INS,
        "accepted_risk": risk,
        "horizon": horizon,
    }
    figures |= {
        "kind": "tournament",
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
    _, lows = simulation.tournament_futures(results, horizon, uncertain=False)
    futures, unsure_lows = simulation.tournament_futures(results, horizon, uncertain=True)
    rate, spread = 100 * float(results.mean()), 10 * float(results.std(ddof=1))
    margin = uncertainty.margin(spread, count)

    def ruined(points: Series, roll: float) -> float:
        return 100 * float((roll + points < 1).mean())  # too little is left for the next buy-in

    figures |= _past(results) | _expected(futures) | {
        "win_rate": rate,
        "win_rate_low": rate - margin,
        "win_rate_high": rate + margin,
        "std_dev": spread,
        "risk_of_ruin": ruined(lows, bankroll),
        "risk_of_ruin_uncertain": ruined(unsure_lows, bankroll),
        "risk_within_horizon": ruined(lows, bankroll),
        "chance_of_winner": 100 * ruin.chance_of_winner(rate, spread, count),
        "bankroll_needed": math.ceil(1 - np.percentile(lows, risk)),
        "bankroll_needed_uncertain": math.ceil(1 - np.percentile(unsure_lows, risk)),
    }  # fmt: skip
    sizes = np.linspace(0, max(2 * bankroll, 1.2 * figures["bankroll_needed_uncertain"]), 121).tolist()
    curve = {"plain": [ruined(lows, s) for s in sizes], "uncertain": [ruined(unsure_lows, s) for s in sizes]}
    return Outlook(figures, futures, {"bankroll": sizes, **curve})


def _past(results: Series) -> dict[str, float]:
    return {f"{name}_downswing": value for name, value in simulation.downswing(results)._asdict().items()}


def _expected(futures: Futures) -> dict[str, float]:
    names = ("expected_downswing", "bad_downswing", "expected_downswing_length", "bad_downswing_length")
    return dict(zip(names, (*futures.depth, *futures.length), strict=True))
