"""Cards as rooms print them, read into text such as `AhTd2c`."""

import re

from parsers.errors import HandError, quoted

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


def whole_length(game: str) -> int:
    """The fewest characters that a whole holding has."""
    return 8 if game.startswith("omaha") else 4


def each(text: str) -> list[str]:
    """
    >>> each("AhTd")
    ['Ah', 'Td']
    """
    return [text[at : at + 2] for at in range(0, len(text), 2)]
