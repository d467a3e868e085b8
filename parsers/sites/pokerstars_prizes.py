"""What a PokerStars tournament hand pays that no one player's line tells."""

import re

from parsers.game.chips import CENT
from parsers.game.errors import HandError, quoted
from parsers.game.events import Event, RawHand, Verb
from parsers.text import money


def price_prizes(raw: RawHand, text: str, paid: re.Pattern[str]) -> None:
    """A freeroll takes its prizes' currency. Against a buy-in of points or chips, money has no worth."""
    entry = raw.entry
    if not entry or money.currency(entry.currency or "") or not (sign := paid.search(text)):
        return
    if not entry.currency:
        raw.entry = entry._replace(currency=money.SYMBOLS[sign[1]])
        return
    raw.events = [
        (player, Event(Verb.UNPRICED_PRIZE) if event.verb in (Verb.PRIZE, Verb.TICKET) else event)
        for player, event in raw.events
    ]


def share_bounty(raw: RawHand, winners: str, amount: str, between: str) -> None:
    """Equal shares for those named, with `between` them; odd cents go to the first."""
    index = {seat.name: player for player, seat in enumerate(raw.seats)}
    # A name may itself hold a comma, so the list is read by the names that are seated.
    names = "|".join(map(re.escape, sorted(index, key=len, reverse=True)))
    one = re.compile(f"({names})(?:{between}|$)")
    if one.sub("", winners):
        raise HandError(f"a bounty is split with someone who is not seated: {quoted(winners)}")
    players = [index[found[1]] for found in one.finditer(winners)]
    cents, odd = divmod(money.amount(amount) // CENT, len(players))
    raw.events += [(each, Event(Verb.BOUNTY, (cents + (n < odd)) * CENT)) for n, each in enumerate(players)]
