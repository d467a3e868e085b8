"""The review's page and section, and the drill."""

from collections.abc import Mapping
from typing import Any

import polars as pl

from tracker.analysis import review
from tracker.analysis.scopes import InScope
from tracker.pages import sharing
from tracker.queries import one_hand

Section = dict[str, Any]
# After how many more answers a spot comes back: if it was missed, and if it has been right once since.
_RETURNS_AFTER = (3, 12)
_OBVIOUS = 0.6  # big blinds


def summary(scope: InScope, prices: pl.DataFrame, most: int, offset: int = 0) -> Section:
    costly = review.costly(prices)
    unlucky = prices.filter(
        pl.col("net_bb") < -10,
        pl.col("gain_bb") < 0,
        pl.col("choice").is_in(["call", "shove"]),
        verdict="good",
    )
    unlucky = unlucky.join(prices.filter(verdict="mistake"), "hand_key", "anti").sort("net_bb", "hand_id")
    mistakes = prices.filter(verdict="mistake")
    return {
        "rows": costly.slice(offset, most).to_dicts(),
        "more": len(costly) > offset + most,
        "unlucky": unlucky.head(min(most, 5)).to_dicts(),
        "decisions": len(prices),
        "mistakes": len(mistakes),
        "cost": mistakes["cost_bb"].sum(),
        "rests_on": review.rests_on(scope),
    }


def key_of(row: Mapping[str, Any]) -> str:
    return f"{row['hand_key']}:{row['step']}"


def questions(prices: pl.DataFrame) -> pl.DataFrame:
    """Calls, shoves and folds with a clear answer. Mistakes alternate with sound play, to give nothing away."""
    clear = prices.filter(
        pl.col("exact") | (pl.col("model") == "push_fold"), pl.col("verdict").is_in(["mistake", "good"])
    )
    # Folding nothing to a bet teaches nothing.
    clear = clear.filter((pl.col("verdict") == "mistake") | pl.col("equity").is_between(6, 85))
    clear = clear.filter((pl.col("model") != "push_fold") | (pl.col("gain_bb") > -_OBVIOUS))
    shuffled = clear.sort((pl.col("hand_key") % 1009) + pl.col("step"), "hand_key")
    return shuffled.sort(pl.int_range(pl.len()).over("verdict"), pl.col("hand_key") % 2, maintain_order=True)


def answers(row: Mapping[str, Any]) -> list[str]:
    return sorted((row["choice"], row["instead"]), key="fold".__eq__)


def answered(history: Mapping[str, Any], key: str, is_right: bool) -> dict[str, Any]:
    """What to remember of a spot. The clock is the number of answers so far."""
    before, now = history.get(key, {}), 1 + max((each["at"] for each in history.values()), default=0)
    waits = _RETURNS_AFTER[0] if not is_right else _RETURNS_AFTER[1] if before.get("missed") else None
    return {"at": now, "missed": not is_right, "due": waits and now + waits}


def next_question(scope: InScope, prices: pl.DataFrame, history: Mapping[str, Any]) -> Section:
    rows, now = questions(prices).to_dicts(), max((each["at"] for each in history.values()), default=0)
    waiting = sorted(
        (row for row in rows if history.get(key_of(row), {}).get("due")),
        key=lambda r: history[key_of(r)]["due"],
    )
    fresh = [row for row in rows if key_of(row) not in history]
    due = [row for row in waiting if history[key_of(row)]["due"] <= now]
    page: Section = {"fresh": len(fresh), "waiting": len(waiting), "total": len(rows), "spot": None}
    for row in [*due, *fresh, *waiting][:1]:
        (stored,) = one_hand.fetch(scope.selection, [row["hand_key"]])
        text = sharing.as_text(stored, in_bb=True, hide_names=True, hide_result=True, before_step=row["step"])
        page["spot"] = {"key": key_of(row), "text": text} | {
            name: row[name] for name in ("cards", "board", "equity_needed")
        }
        page["spot"]["answers"] = answers(row)
    return page
