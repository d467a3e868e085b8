"""Positions, from the blinds that were posted and, where those do not tell, from the button."""

from functools import lru_cache

from parsers.game.betting import Betting
from parsers.game.errors import HandError
from parsers.game.events import Verb

_BACK_FROM_BUTTON = ("BTN", "CO", "HJ", "LJ")


def arrange(betting: Betting, dealt_in: list[int], button: int | None) -> tuple[list[int], tuple[str, ...]]:
    """The players in their order of action after the flop, and their positions."""
    raw, posters = betting.raw, betting.posters
    numbers = [seat.number for seat in raw.seats]
    if raw.conventions.seats_listed_clockwise:
        ring = dealt_in
        before = numbers.index(button) if button in numbers else None
        past_button = [player for player in ring if before is not None and player > before]
    else:
        ring = sorted(dealt_in, key=numbers.__getitem__)
        past_button = [player for player in ring if button is not None and numbers[player] > button]
    if past_button:
        ring = _from(ring, past_button[0])

    small, bigs = posters.get(Verb.SMALL_BLIND), posters.get(Verb.BIG_BLIND)
    if Verb.BUTTON_BLIND in posters:
        ring = _from(ring, posters[Verb.BUTTON_BLIND][0])
        return ring[1:] + ring[:1], _names((), len(ring))
    if small:
        ring = _from(ring, small[0])
        if len(ring) == 2:
            return ring[::-1], usual_positions(2)
        if bigs and ring[1] not in bigs:
            big = next(player for player in ring[1:] + ring[:1] if player in bigs)
            if big == ring[-1] and numbers[ring[1]] == button:  # play runs down the seat numbers
                ring = [ring[0], *ring[:0:-1]]
            else:  # whoever sits between the blinds comes next, so that the button stays last
                ring = list(dict.fromkeys([ring[0], big, *ring]))
        return ring, usual_positions(len(ring))
    if bigs:
        big = next(player for player in ring if player in bigs) if button is not None else bigs[0]
        # The small blind's seat may be in play without a post: all-in on the ante, say.
        if len(ring) > 2 and ring[1] == big and numbers[ring[-1]] == button:
            return ring, usual_positions(len(ring))
        return _from(ring, big), _names(("BB",), len(ring))
    if button is None:
        # As in a bomb pot: whoever speaks first sits left of the button.
        first = next((action.player for action in betting.actions if action.decision), None)
        if first is None or raw.blinds_due:
            raise HandError("there are no blinds and no button, so positions cannot be told")
        ring = _from(ring, first)
    return ring, _names(("SB", "BB") if len(ring) > 2 else ("BB",), len(ring))


def usual_positions(players: int) -> tuple[str, ...]:
    """With both blinds posted, in the order of action after the flop."""
    return _names(("SB", "BB"), players) if players > 2 else ("BB", "BTN")


def _from(ring: list[int], first: int) -> list[int]:
    at = ring.index(first)
    return ring[at:] + ring[:at]


@lru_cache
def _names(blinds: tuple[str, ...], players: int) -> tuple[str, ...]:
    late = _BACK_FROM_BUTTON[: players - len(blinds)][::-1]
    early = [f"UTG+{n}" if n else "UTG" for n in range(players - len(blinds) - len(late))]
    return (*blinds, *early, *late)
