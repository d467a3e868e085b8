"""Which format a text is in, and where each of its hands begins and ends."""

import importlib
import pkgutil
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import NoReturn

from parsers import sites
from parsers.game import limits
from parsers.game.errors import HandError
from parsers.text.formats import Block, Context, Format
from parsers.text.unknown_rooms import looks_like_a_hand

Blocks = Iterator[tuple[Format, Block]]

HEAD_CHARACTERS = 4_000
# What a malformed document can set off in a reader, beside HandError.
MALFORMED = (ValueError, LookupError, TypeError, ArithmeticError, AttributeError, RecursionError)
_HEADLESS = "the hand's first line is missing or damaged, or it is in a layout that is not read"


@cache
def formats() -> dict[str, Format]:
    """Every format by name: the `FORMATS` of each module in `parsers.sites`."""
    modules = (
        importlib.import_module(f"{sites.__name__}.{m.name}") for m in pkgutil.iter_modules(sites.__path__)
    )
    return {found.name: found for module in modules for found in getattr(module, "FORMATS", ())}


def starts(text: str, format: Format) -> Iterator[int]:
    """Where blocks of this format open."""
    for match in format.start_matches(text):
        at = match.start()
        if not at or text[at - 1] == "\n":
            yield at
            continue
        before = text[max(0, at - 40) : at].rpartition("\n")[2]
        if before.isspace() or (format.opens_mid_line and format.opens_mid_line(text[at : at + 2000])):
            yield at


def detect(text: str, among: Callable[[Format], bool] = lambda format: True) -> Format | None:
    """The format whose first block comes first."""
    for last_resort in (False, True):
        candidates = [each for each in formats().values() if each.last_resort == last_resort and among(each)]
        for sample in (text[:HEAD_CHARACTERS], text[HEAD_CHARACTERS // 2 :]):
            found = [(at, n) for n, f in enumerate(candidates) if (at := next(starts(sample, f), -1)) >= 0]
            if found:
                return candidates[min(found)[1]]
    return None


def _is_log(format: Format) -> bool:
    return not format.split


def _can_be_joined(format: Format) -> bool:
    """People join logs and summaries into one file."""
    return not format.split or format.is_summary


def split(text: str, format: Format, line: int = 1) -> Blocks:
    """Cut text into blocks. Those of other formats may lie between those of `format`."""
    if format.split:
        log = detect(text, _is_log) if format.is_summary else None
        cut = next(starts(text, log), len(text)) if log else len(text)
        try:
            for block in format.split(text[:cut]):
                yield format, block._replace(line=block.line + line - 1)
        except MALFORMED as error:
            yield (
                _refusal(replace(format, hand_id="(?!)()"), error),
                Block(text[: limits.HAND_CHARACTERS], line),
            )
        if log:
            yield from split(text[cut:], log, line + text.count("\n", 0, cut))
        return
    edges = [*starts(text, format), len(text)]
    if edges[0]:
        yield from _strays(text[: edges[0]], format, line)
    line += text.count("\n", 0, edges[0])
    for start, end in pairwise(edges):
        body = text[start:end].rstrip()
        gap = body.find("\n\n")
        other = detect(body[gap:], _can_be_joined) if gap > 0 else None
        if other and other is not format:
            cut = gap + next(starts(body[gap:], other), 0)
            yield format, Block(body[:cut].rstrip(), line)
            yield from split(text[start + cut : end], other, line + body.count("\n", 0, cut))
        else:
            yield format, Block(body, line)
        line += text.count("\n", start, end)


def split_again(block: Block, format: Format) -> list[tuple[Format, Block]]:
    """A block that cannot be read may be two hands: the start of the second is damaged, or in mid-line.

    Looking for that costs as much as reading, so it waits until reading has failed. Empty if it is one hand.
    """
    text = block.text
    if format.split or len(text) > limits.HAND_CHARACTERS:
        return []
    others = (each for each in formats().values() if _is_log(each) and not each.last_resort)
    cuts = [at for other in others for at in starts(text, other) if at > 0]
    cut = min(cuts, default=None) or (format.second_hand and format.second_hand(text))
    if not cut or not text[:cut].strip():
        return []
    rest = _strays(text[cut:], format, block.line + text.count("\n", 0, cut), True)
    return [
        (format, block._replace(text=text[:cut].rstrip())),
        *((each, half._replace(preamble=half.preamble or block.preamble)) for each, half in rest),
    ]


def _strays(text: str, format: Format, line: int, is_hand: bool = False) -> Blocks:
    """Text that no start of `format` opens: another room's hands, a hand without its head, or a title."""
    if (other := detect(text, _can_be_joined)) and (is_hand or other is not format):
        yield from split(text, other, line)
    elif is_hand or looks_like_a_hand(text):
        body = text.lstrip("\n")
        yield _refusal(format, HandError(_HEADLESS)), Block(body.rstrip(), line + len(text) - len(body))


def _refusal(format: Format, error: Exception) -> Format:
    """Stands in for a format where the text around a hand is unsound."""

    def refuse(block: Block, context: Context) -> NoReturn:
        raise error

    return replace(format, read=refuse)
