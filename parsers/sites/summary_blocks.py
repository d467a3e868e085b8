"""What the readers of text summaries share."""

import re
from collections.abc import Iterable, Iterator

from parsers.game.chips import CENT
from parsers.game.errors import CutOffError
from parsers.text.formats import Block

_LINE_CHARACTERS = 400

_MOST_PRIZES = 200
UNENDED = "unended"  # a block's preamble: the file ends within its last line, which may be cut short


def blocks(text: str, start: re.Pattern[str]) -> Iterator[tuple[re.Match[str], Block]]:
    """The text from each match of `start` up to the next."""
    found = list(start.finditer(text))
    line, counted = 1, 0
    for match, end in zip(found, [*(later.start() for later in found[1:]), len(text)], strict=False):
        line += text.count("\n", counted, match.start())
        counted = match.start()
        is_ended = end < len(text) or text.rstrip(" \t").endswith("\n")
        yield match, Block(text[counted:end].rstrip(), line, "" if is_ended else UNENDED)


def lines_of(text: str) -> list[str]:
    """Lines short enough for any pattern. Only a list of blind levels is ever longer."""
    return [line.strip()[:_LINE_CHARACTERS] for line in text.split("\n") if line.strip()]


def first(pattern: str, lines: list[str]) -> re.Match[str] | None:
    """The first line that opens with the pattern, in any case."""
    return next(filter(None, map(re.compile(pattern, re.I).match, lines)), None)


def whole_prizes(listed: Iterable[int | None], pool: int | None) -> tuple[int, ...]:
    """The prizes of a list of finishers, if they account for the pool, give or take their rounding."""
    paid = sorted(filter(None, listed), reverse=True)
    is_whole = pool and len(paid) <= _MOST_PRIZES and abs(sum(paid) - pool) <= CENT * len(paid)
    return tuple(paid) if is_whole else ()


def cut_off() -> CutOffError:
    return CutOffError("the summary is cut off before its end")


def maybe_cut_off() -> CutOffError:
    return CutOffError("the prize may be cut off: the summary's last line has no line break after it")


def start_time(pattern: str, lines: list[str]) -> re.Match[str]:
    """Results always follow this line, so a summary that ends with it may have lost digits or its zone."""
    found = first(f"Tournament started{pattern}", lines)
    if not found or found.string == lines[-1]:
        raise cut_off()
    return found
