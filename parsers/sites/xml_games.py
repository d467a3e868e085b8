"""XML files of `<game>` elements under a header, cut as text so that a broken game spoils no other."""

import re
from collections.abc import Collection, Iterable, Iterator
from xml.etree.ElementTree import Element

from parsers.game.errors import CutOffError, HandError, quoted
from parsers.text import money
from parsers.text.documents import load_xml
from parsers.text.formats import Block

_HEADER_CHARACTERS = 8_000  # it is stored with every hand
_COMMENT = re.compile(r"(?:^|(?<=>))[ \t]*+<!--(?:[^<-]++|<(?!!--)|-(?!->))*+-->", re.M)
# Without its end tag, a game stops where the next game or header opens.
_GAME = r"<game(?![\w-])(?:[^<]++|<(?!/game>|(?:game|session|description)(?![\w-])))*+(?:</game>)?"
_HEADERS = ("<session", "<general", "<description")
_PART_OF_A_GAME = re.compile(r"<(?:round|player)\s")
_BARE_AMPERSAND = re.compile(r"&(?!#?\w{1,40};)")
_MONEY_WORDS = re.compile(r"amount|cash.?out|insur|jackpot|bonus", re.I)


def marked_by(*tags: str) -> str:
    """A format's `start`. It claims XML from the top, so that nothing quoted in a comment comes first."""
    either = "|".join(tags)
    return rf"\A(?=\s*+<(?s:.*?)(?:{either}))|{either}"


def tag(name: str, *attributes: str) -> str:
    """A pattern for an opening tag that has these attributes, in any order and among others."""
    return f"<{name}" + "".join(rf"(?=(?:\s[^<]{{0,1000}}?)?\s{each})" for each in attributes)


def split_games(text: str, header_pattern: str) -> Iterator[Block]:
    """Each header as a block of its own, then its games with it as their preamble."""
    if "<!--" in text:
        text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    header, line, counted = "", 1, 0
    for start, part in _parts(text, header_pattern):
        line, counted = line + text.count("\n", counted, start), start
        if is_game(block := Block(part, line, header)):
            yield block
        else:
            header = part[:_HEADER_CHARACTERS]
            yield Block(header, line)


def _parts(text: str, header_pattern: str) -> Iterator[tuple[int, str]]:
    at = 0
    for found in re.finditer(f"{_GAME}|{header_pattern}", text):
        if not at and (doctype := text.find("<!DOCTYPE", 0, found.start())) >= 0:
            load_xml(text[doctype:])  # refuses it
        yield from _headless_games(text[at : found.start()], at)
        yield found.start(), found[0].rstrip()
        at = found.end()
    yield from _headless_games(text[at:], at)


def _headless_games(between: str, at: int) -> Iterator[tuple[int, str]]:
    for part in re.split("(?<=</game>)", between):
        if _PART_OF_A_GAME.search(part):
            yield at + len(part) - len(part.lstrip()), part.strip()
        at += len(part)


def is_game(block: Block) -> bool:
    return not block.text.startswith(_HEADERS) or bool(_PART_OF_A_GAME.search(block.text))


def load_game(text: str) -> Element:
    if not text.startswith("<game"):
        raise HandError("the hand's opening tag is missing or damaged")
    return load_fragment(text)


def load_fragment(text: str) -> Element:
    """These clients do not always escape an ampersand, as in `Sit & Go`."""
    try:
        return load_xml(_BARE_AMPERSAND.sub("&amp;", text))
    except CutOffError:
        raise CutOffError from None


def has_gap(numbers: Iterable[str]) -> bool:
    """Of a hand's running numbers. Where rake is not printed, a lost call would pass for less of it."""
    seen = {int(number) for number in numbers}
    return bool(seen) and max(seen) - min(seen) >= len(seen)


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
