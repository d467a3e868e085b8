"""Whose turn it is. Each live player speaks once an orbit, so a decision's place follows from the seat."""

from collections import Counter
from collections.abc import Iterator

from parsers.game.errors import HandError
from parsers.game.events import RawHand, Verb

Turn = tuple[int, int, bool, int]  # street, orbit, and the seat counted on from the first to speak

_DECISIONS = frozenset({Verb.FOLD, Verb.CHECK, Verb.CALL, Verb.ADD, Verb.TOTAL})
_STREETS = frozenset({Verb.FLOP, Verb.TURN, Verb.RIVER})


def _turns(raw: RawHand) -> Iterator[tuple[int, Turn]]:
    """Each decision's index among the events, and when it was due. Nothing, if the posts leave it open."""
    seats, events = raw.seats, raw.events
    bigs = [player for player, event in events if event.verb is Verb.BIG_BLIND]  # newcomers' come later
    if not bigs or raw.button is None or any(event.verb is Verb.STRADDLE for _, event in events):
        return
    street, last, spoken = 0, seats[bigs[0]].number, Counter[int]()
    for at, (player, event) in enumerate(events):
        if event.verb in _DECISIONS:
            number = seats[player].number
            yield at, (street, spoken[player], number <= last, number)
            spoken[player] += 1
        elif event.verb in _STREETS:
            street, last, spoken = street + 1, raw.button, Counter[int]()


def refuse_skipped_turn(raw: RawHand) -> None:
    """Where rake is not printed, the lost bet of a player who goes on to fold would pass for less rake.

    Folding early is common, and harmless. Folding an orbit late means that a line is missing.
    """
    latest: Turn = (0, 0, False, 0)

    for at, turn in _turns(raw):
        player, event = raw.events[at]
        if event.verb is not Verb.FOLD:
            latest = max(latest, turn)
        elif turn < latest:
            raise HandError(f"{raw.seats[player].name} misses a turn before folding; a line may be missing")


def put_in_turn(raw: RawHand) -> None:
    """Sort each street's decisions, for files that list them in another order."""
    turns, events = dict(_turns(raw)), list(raw.events)
    for at, due in zip(turns, sorted(turns, key=turns.__getitem__), strict=True):
        raw.events[at] = events[due]
