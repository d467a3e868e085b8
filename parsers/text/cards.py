"""Cards as rooms print them, read into text such as `AhTd2c`."""

import re

from parsers.game.errors import HandError, quoted

_PLAIN = re.compile(r"(?:[2-9TJQKA][cdhs])*").fullmatch
_CARD = re.compile(r"(10|[2-9TJQKA])([CDHS])")
_NO_CARD = re.compile(r"[\s,\[\]X?*_-]|OF")


def cards(text: str) -> str:
    """Read rank-first cards, leaving out those that are face down.

    >>> cards("[10H, as] [XX 2c]")
    'ThAs2c'
    """
    if _PLAIN(plain := text.replace(" ", "").replace("][", "")):
        return plain
    faces = _NO_CARD.sub("", text.upper())
    if _CARD.sub("", faces):
        raise HandError(f"{quoted(text)} is not a list of cards")
    return "".join([("T" if rank == "10" else rank) + suit.lower() for rank, suit in _CARD.findall(faces)])
