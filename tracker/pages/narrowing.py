"""The main opponent's estimated range after each of their actions, for the replayer to draw."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl

from tracker.analysis import review
from tracker.estimates import holdings, model
from tracker.queries.one_hand import StoredHand
from tracker.queries.selection import Selection

_COMBINATIONS = np.bincount(holdings.HAND_OF)


def _opponent(stored: StoredHand) -> str | None:
    """Whoever put in most against the hero."""
    others = [player for player in stored.players if not player["is_hero"] and player["vpip"] is not None]
    if not others or (stored.hand["game"], stored.hand["betting"]) != ("holdem", "nl"):
        return None
    return str(max(others, key=lambda player: player["put_in"])["player"])


def ranges(selection: Selection, hands: Sequence[StoredHand]) -> dict[int, dict[str, Any]]:
    """By hand: the opponent's seat, and by step how likely each starting hand is, from 0 to 9."""
    wanted = {stored.hand["hand_key"]: name for stored in hands if (name := _opponent(stored))}
    if not wanted:
        return {}
    known = review.evidence(
        selection, pl.DataFrame({"hand_key": list(wanted), "player": list(wanted.values())})
    )
    found = {}
    for stored in (stored for stored in hands if stored.hand["hand_key"] in wanted):
        key, weights, steps = stored.hand["hand_key"], np.ones(len(holdings.HOLDINGS)), {}
        own = next((player["cards"] or "" for player in stored.players if player["is_hero"]), "")
        for action in known[key, wanted[key]]:
            if (
                action["step"]
                and action["action"] != "fold"
                and (action["board"] or action["street"] == "preflop")
            ):
                weights = model.narrowed(model.built_in(), weights, action) * holdings.possible(
                    own + action["board"]
                )
                by_hand = np.bincount(holdings.HAND_OF, weights) / _COMBINATIONS
                steps[action["step"]] = "".join(map(str, np.round(9 * by_hand / by_hand.max()).astype(int)))
        found[key] = {
            "seat": [player["player"] for player in stored.players].index(wanted[key]),
            "steps": steps,
        }
    return found
