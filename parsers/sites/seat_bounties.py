"""The bounties on players' heads, which knockouts print beside the stacks."""

import re

from parsers.game.events import RawHand
from parsers.text import money

_ANY = re.compile(r", [^()\n]*\)")
_SEAT = re.compile(
    rf"^ *\w+ (\d{{1,2}}) ?: .* \([^()\n]*, [^()\d\n]*?({money.AMOUNT})[^()\d\n]*\)[^\d\n]*$", re.M
)


def note_bounties(raw: RawHand, text: str) -> None:
    """In any language: it is the amount that follows the stack. It also tells a missing currency."""
    head = text.partition("\n***")[0]
    if not raw.entry or not _ANY.search(head):
        return
    printed = {int(found[1]): found[2] for found in _SEAT.finditer(head)}
    raw.bounties = {number: money.amount(bounty) for number, bounty in printed.items()}
    if not raw.entry.currency:
        raw.entry = raw.entry._replace(currency=money.currency(" ".join(printed.values())))
