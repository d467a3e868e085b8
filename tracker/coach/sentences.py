"""A verdict in a player's words."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from reports import wording
from tracker.odds import ranges

if TYPE_CHECKING:
    from tracker.coach.stakes import Stakes

Row = Mapping[str, Any]
_HANDS = {
    "board": "playing the board",
    "nothing": "no pair",
    "weak_pair": "a weak pair",
    "set": "a set",
    "straight": "a straight",
    "flush": "a flush",
    "full_house": "a full house",
    "straight_flush": "a straight flush",
    "overpair": "an overpair",
}
DOING = {"fold": "folding", "check": "checking", "call": "calling", "bet": "betting", "raise": "raising"}
OUTSIDE = "outside the model"
IN_CHIPS = "This is in chips only, since the prizes or other stacks are unknown."
WITHHELD = "That is not called a mistake, since your own plays of this kind have clearly made money."


def holding(decision: Row) -> str:
    if not decision["made"]:
        return ranges.starting_hand(decision["cards"])
    made = _HANDS.get(decision["made"], decision["made"].replace("_", " "))
    flush = "a flush draw" if decision["flush_draw"] else None
    straight = {"open": "a straight draw", "gutshot": "a gutshot"}.get(decision["straight_draw"])
    if not (draws := " and ".join(filter(None, [flush, straight]))):
        return made
    return draws if made == "no pair" else f"{made} with {draws}"


def size(option: Row, street: str) -> str:
    """
    >>> size({"all_in": False, "size": 0.72, "to_bb": 4.0, "action": "bet"}, "flop")
    ' 72% pot'
    """
    if option["all_in"]:
        return " all-in"
    if option["size"] is None:
        return ""
    if street == "preflop" or option["action"] == "raise":
        return f" to {wording.number(option['to_bb'], 1).removesuffix('.0')} bb"
    return f" {option['size']:.0%} pot"


def _bb(amount: float) -> str:
    return f"{abs(amount):.{1 if abs(amount) >= 0.95 else 2}f} bb"


def _is_faced(row: Row) -> bool:
    return bool(row["street"] != "preflop" or row["facing"] not in ("unopened", "limp"))


def _facts(row: Row, is_about_calling: bool) -> str:
    hand = holding(row)
    facts = (
        f"{hand} has {row['equity']:.0f}% equity"
        if _is_faced(row)
        else f"you held {hand} in the {row['position']}"
    )
    if is_about_calling and row["equity_needed"] and (row["exact"] or row["street"] != "preflop"):
        when = "" if row["ends_betting"] else " before later bets"
        facts += f" where {row['equity_needed']:.0f}% is needed{when}"
    return facts


def _how_often(row: Row, taken: Row, other: Row, strong: float) -> str:
    if row["model"] == "push_fold":
        return f"about {row['share']:.0%} of hands {'call' if _is_faced(row) else 'shove'} in equilibrium"
    verb = taken["action"]
    if taken["all_in"] and row["street"] == "preflop":
        verb = "shove"
    elif verb == other["action"]:
        verb = "use that size"
    elif verb == "bet" and row["initiative"] == "behind":
        verb = "lead into the raiser"
    often = "almost never" if strong < 0.01 else f"{strong:.0%} of the time"
    return f"strong players {verb} here {often}"


def why(row: Row, taken: Row, other: Row, strong: float, stakes: "Stakes") -> str:
    """`strong` is how often strong play takes the action that was taken."""
    did, instead = (DOING[each["action"]] + size(each, row["street"]) for each in (taken, other))
    facts = _facts(row, "call" in (taken["action"], other["action"]))
    seldom = _how_often(row, taken, other, strong)
    gap = other["ev_bb"] - taken["ev_bb"]
    margin = row["gain_high"] - row["gain_bb"]
    more = f"{_bb(gap)} more than"
    if row["verdict"] == "mistake":
        words = f"{instead} earns {more} {did}: {facts}, and {seldom}."
    elif row["reason"] == "even":
        words = f"{did} and {instead} are about even, so it turns on your read: {facts}."
    elif row["reason"] == "exploit" and row["model"] == "push_fold":
        words = f"{did} loses {_bb(gap)} in equilibrium, but works against this pool: an exploit."
    elif row["reason"] == "exploit" and row["cost_bb"] > max(0.1, margin) and strong >= 0.15:
        words = f"against this pool {instead} earns {more} {did}, an exploit worth knowing: {facts}, and {seldom}."
    elif row["reason"] == "exploit" and gap <= 0:
        words = f"{did} seems to work against this pool, but {seldom}: {facts}."
    elif row["verdict"] == "close":
        words = f"{instead} may earn {more} {did}, but that is not sure: {facts}, and {seldom}."
    elif row["has_rival"] and gap < -max(0.02, margin):
        words = f"{did} earns {more} {instead}: {facts}."
    else:
        words = f"nothing is clearly better than {did}: {facts}."
    sentences = [words[0].upper() + words[1:]]
    largest = max(each["to_bb"] or 0 for each in (taken, other))
    if largest > 5 or row["pot_bb"] > 8 or row["model"] == "push_fold":
        sentences.append("This is by ICM." if stakes.payouts else "")
        sentences.append(IN_CHIPS if stakes.counts == "guess" else "")
        sentences.append(stakes.bounty_note)
    return " ".join(filter(None, sentences))
