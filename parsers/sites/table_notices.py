"""What any line-by-line room may say beside the betting: a player leaves, or the hand is called off."""

from parsers.game.events import TABLE, Event, RawHand, Verb

_LEAVES = r" (?:leaves|(?:has )?left) the table\.?"
LEAVES = _LEAVES + "{leave}"  # after a seated name
TABLE_NOTICES = (
    r"Hand (?:#\d+ )?(?:was |has been )?cancell?ed\.?{cancelled}",
    ".{1,40}" + _LEAVES,
)

_TAKES_PART = frozenset(
    {Verb.ANTE, Verb.SMALL_BLIND, Verb.POST, Verb.CHECK, Verb.CALL, Verb.ADD, Verb.TOTAL, Verb.FOLD}
)


def mark_if_called_off(raw: RawHand) -> None:
    """When nobody takes the big blind, rooms close the hand without a word. It is whole, and not cut off."""
    players, ended = set(), False
    for player, event in raw.events:
        if event.verb is Verb.BIG_BLIND:
            return
        if event.verb in _TAKES_PART:
            players.add(player)
        ended |= event.verb is Verb.END
    if ended and len(players) < 2:
        raw.events.append((TABLE, Event(Verb.CANCELLED)))
