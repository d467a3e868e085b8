"""What any line-by-line room may say beside the betting: a player is away, or the hand is called off."""

import re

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


def was_away(text: str, name: str) -> bool:
    """Whether the player was seated as sitting out, or ran out of time just before folding."""
    own, away = re.escape(name), r"(?:is sitting out|(?:has|is) timed out|(?:did|could) not respond in time)"
    return bool(re.search(rf"(?m)^Seat \d+: {own} \(.*\),? {away}|{own}:? {away}.*\s+.*{own}:? folds", text))
