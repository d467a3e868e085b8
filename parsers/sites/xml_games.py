"""XML files of `<game>` elements under a header, cut as text so that a broken game spoils no other."""

import re
from collections.abc import Collection, Iterator
from xml.etree.ElementTree import Element

from parsers.game.errors import CutOffError, HandError, quoted
from parsers.text import money
from parsers.text.documents import load_xml
from parsers.text.formats import Block

_HEADER_CHARACTERS = 8_000  # it is stored with every hand
_END = "</game>"
_BARE_AMPERSAND = re.compile(r"&(?!#?\w{1,40};)")
_MONEY_WORDS = re.compile(r"amount|cash.?out|insur|jackpot|bonus", re.I)


def split_games(text: str, header_tag: str) -> Iterator[Block]:
    """Each header as a block of its own, then its games with it as their preamble."""
    edges = [found.start() for found in re.finditer(rf"<(?:game|{header_tag})(?![\w-])", text)]
    if edges and (doctype := text.find("<!DOCTYPE", 0, edges[0])) >= 0:
        load_xml(text[doctype:])  # refuses it
    header, line, counted = "", 1, 0
    for start, end in zip(edges, [*edges[1:], len(text)], strict=True):
        line, counted = line + text.count("\n", counted, start), start
        part = text[start:end].rstrip()
        if part.startswith("<game"):
            yield Block("".join(part.partition(_END)[:2]), line, header)
        else:
            header = part[:_HEADER_CHARACTERS]
            yield Block(header, line)


def is_game(block: Block) -> bool:
    return block.text.startswith("<game")


def load_fragment(text: str) -> Element:
    """These clients do not always escape an ampersand, as in `Sit & Go`."""
    try:
        return load_xml(_BARE_AMPERSAND.sub("&amp;", text))
    except CutOffError:
        raise CutOffError from None


def refuse_unknown_money(element: Element, known: Collection[str]) -> None:
    """Raise if an attribute or child that is not among the known ones holds a sum."""
    fields = list(element.items())
    for child in element:
        if child.tag not in known:
            for part in child.iter():
                fields += [(f"{part.tag} {key}", value) for key, value in part.items()]
                fields.append((part.tag, part.text or ""))
    for name, value in fields:
        if name in known or not re.search("[1-9]", value):
            continue
        if _MONEY_WORDS.search(name) or money.currency(value):
            raise HandError(f"{quoted(f'{name} {value}')} is not understood, and may be money")
