"""What chips are worth at one moment of a tournament: prizes by ICM where all is known, and else just chips."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from tracker.analysis import prizes
from tracker.estimates.prices import Spot
from tracker.odds import icm
from tracker.queries import one_hand
from tracker.queries.filters import Filter
from tracker.queries.one_hand import Row, StoredHand
from tracker.queries.selection import Selection

PREMIUM = 0.1  # of the chips at risk: what surviving may be worth, where prizes cannot be counted
IN_CHIPS = "This is in chips, since the prizes or other stacks are unknown; near the money, fold more."
NO_BOUNTIES = "Bounties are not counted."


class Pressure(NamedTuple):
    """On one call. As it stands, chips are all that counts."""

    counts: str = "chips"
    format: str = ""
    by_icm: tuple[float, float] | None = None  # what winning gains and losing costs, in big blinds


def tournaments(selection: Selection) -> dict[Any, Row]:
    """By site and id."""
    rows = selection.refiltered(Filter()).run("tournaments").to_dicts()
    return {(row["site"], row["tournament_id"]): row for row in rows}


def what_counts(stored: StoredHand | None, played: Row | None, paid: list[float] | None) -> str:
    """prizes, chips or guess: chips, because the prizes or other stacks are unknown."""
    stacks = [player["stack"] for player in stored.players] if stored else [None]
    is_whole = played and all(stacks) and played["all_chips"] == sum(filter(None, stacks))
    if paid and is_whole and icm.at_stake(paid, len(stacks)) > 0:
        return "prizes"
    is_lottery = played and played["format"] == "lottery"
    return "chips" if is_lottery or len(paid or ()) == 1 or (is_whole and len(stacks) == 2) else "guess"


def on_calls(selection: Selection, spots: Sequence[Spot]) -> Iterator[Pressure]:
    """For each of these decisions."""
    played = tournaments(selection) if any(spot["kind"] == "tournament" for spot in spots) else {}
    paid = {key: prizes.of(row, selection.settings) for key, row in played.items()}
    wanted = {s["hand_key"] for s in spots if len(paid.get((s["site"], s["tournament_id"])) or ()) > 1}
    hands = (
        {each.hand["hand_key"]: each for each in one_hand.fetch(selection, list(wanted))} if wanted else {}
    )
    for spot in spots:
        key, stored = (spot["site"], spot["tournament_id"]), hands.get(spot["hand_key"])
        if spot["kind"] != "tournament":
            yield Pressure()
            continue
        counts = what_counts(stored, played.get(key), places := paid.get(key))
        is_icm = counts == "prizes" and stored and len(stored.players) > 2
        by_icm = _by_icm(stored, spot, places) if is_icm and stored and places else None
        yield Pressure(counts, played[key]["format"] if key in played else "unknown", by_icm)


def _by_icm(stored: StoredHand, spot: Spot, paid: list[float]) -> tuple[float, float]:
    blind, names = float(stored.hand["big_blind"]), [player["player"] for player in stored.players]
    before = np.array([float(player["stack"]) / blind for player in stored.players])
    own, theirs = names.index(spot["player"]), names.index(spot["opponent"])
    after = np.tile(before, (3, 1))  # folding, winning and losing
    for action in stored.actions[: spot["step"] - 1]:
        after[:, names.index(action["player"])] -= float(action["amount"]) / blind
    after[:, own] += 0, spot["pot"], -spot["call"]
    after[:, theirs] += before.sum() - after.sum(axis=1)
    folding, winning, losing = icm.after_hand(before, after, paid)[:, own]
    unit = icm.at_stake(paid, len(names)) / before.sum()
    return float((winning - folding) / unit), float((folding - losing) / unit)
