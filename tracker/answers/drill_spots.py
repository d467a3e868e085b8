"""The spots of the drill: which is dealt next, what each answer to it is worth, and the score."""

import contextlib
import random
import re
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import polars as pl

from parsers.game.hand_classes import classify
from tracker.answers.answer import Row
from tracker.coach import reviews, sentences
from tracker.errors import NoHandsError, UsageError
from tracker.odds import holdings
from tracker.selection import caveats
from tracker.selection.population import Population
from tracker.store import annotations

if TYPE_CHECKING:
    from tracker.coach.valuing import HandInPlay

SCORES = "drill score"
_AFTER_A_MISS, _AFTER_MENDING = 3, 12  # more answers, until a spot comes back
_SPOT = re.compile(r"(\d{1,19})-(\d{1,3})-((?:[2-9TJQKA][cdhs]){2})")


class Spot(NamedTuple):
    hand_key: int
    step: int
    cards: str

    def __str__(self) -> str:
        return "-".join(map(str, self))


def read(text: str) -> Spot:
    if not (found := _SPOT.fullmatch(text.strip())) or found[3] not in holdings.NUMBER:
        raise UsageError(f"{text!r} is not a spot of the drill. Give it as the drill printed it.")
    return Spot(int(found[1]), int(found[2]), found[3])


def _answered(scores: Row) -> int:
    """The answers given so far, which is the drill's clock."""
    return sum(len(each["costs"]) for each in scores.values())


def _first_playable(decisions: reviews.Decisions, rows: list[Row]) -> tuple[Row, "HandInPlay", int]:
    for row in rows:
        with contextlib.suppress(UsageError):  # a hand that the model cannot follow
            games, hand = decisions.in_play(row["hand_key"])
            return row, hand, games.place_of(row["hand_key"], row["step"])
    raise NoHandsError("These hands do not give every stack, so they cannot be practised.")


def _is_drilled(population: Population, held: str, board: str) -> bool:
    either_way = {held, held[2:] + held[:2]}
    if any(either_way & term.combinations for term in population.filters["cards"]):
        return True
    return "made" in population.filters and classify("holdem", held, board).made in population.filters["made"]


def deal(population: Population, decisions: reviews.Decisions, scores: Row) -> Spot:
    """A missed spot that is due, or else a new one. Half of the new ones hold the kind of hand that is drilled."""
    rows = decisions.rows.filter(pl.col("why_outside").is_null()).sort("hand_key", "step")
    if rows.is_empty():
        none = "There is no decision of no-limit hold'em here to practise."
        raise NoHandsError(caveats.why_empty(population) or none)
    now = _answered(scores)
    here = set(rows.select("hand_key", "step").rows())
    waiting = [(each["due"], name) for name, each in scores.items() if each["due"] and read(name)[:2] in here]
    if waiting and min(waiting)[0] <= now:
        return read(min(waiting)[1])
    dealer = random.Random(now)
    sample = rows[dealer.sample(range(len(rows)), min(len(rows), 50))]
    row, hand, nth = _first_playable(decisions, sample.to_dicts())
    # Hands that would have come this far, and seldom those that everyone folds.
    weights = hand.range_of(int(hand.seats[nth]), nth) * (1.05 - hand.strong_play(nth)[:, 0] ** 2)
    weights[holdings.NUMBER[row["cards"]]] = 0
    if now % 2 == 0:
        dealt = zip(holdings.HOLDINGS, weights, strict=True)
        is_kind = np.array(
            [weight > 0 and _is_drilled(population, held, row["board"]) for held, weight in dealt]
        )
        weights = weights * is_kind if is_kind.any() else weights
    return Spot(row["hand_key"], row["step"], dealer.choices(holdings.HOLDINGS, weights.tolist())[0])


def options(decisions: reviews.Decisions, spot: Spot) -> tuple[Row, list[Row]]:
    """The decision that was really met, and each answer to it with the spot's cards."""
    from tracker.coach import verdicts

    held = holdings.NUMBER[spot.cards]
    rows = decisions.rows.filter(hand_key=spot.hand_key, step=spot.step).to_dicts()
    if not rows or not holdings.possible(rows[0]["board"])[held]:
        raise UsageError("That spot is not among these hands.")
    games, hand = decisions.in_play(spot.hand_key)
    valued, scored = verdicts.scored(hand, games.place_of(spot.hand_key, spot.step), spot.hand_key, held)
    found = []
    for number, row in enumerate(scored, 1):
        label = row["action"] + sentences.size(row, rows[0]["street"])
        found.append({"spot": str(spot), "answer": str(number), "label": label.capitalize(), **row})
    return rows[0] | {"opponent": games.players(spot.hand_key)["seat"][valued.opponent]}, found


def score(population: Population, scores: Row, spot: Spot, chosen: Row) -> None:
    before = scores.get(str(spot), {"costs": [], "right": 0, "missed": False})
    now = _answered(scores) + 1
    due = None
    if not chosen["is_right"]:
        due = now + _AFTER_A_MISS
    elif before["missed"]:
        due = now + _AFTER_MENDING
    scores[str(spot)] = {
        "costs": [*before["costs"], round(chosen["cost_bb"], 2)],
        "right": before["right"] + chosen["is_right"],
        "missed": not chosen["is_right"],
        "due": due,
        "answer": chosen["answer"],
    }
    annotations.set_record(population.snapshot.folder, SCORES, str(spot), scores[str(spot)])
