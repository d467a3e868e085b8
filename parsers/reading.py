"""From text to hands: each block becomes a checked hand, a tournament summary, or a reason for neither."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from parsers.game import limits
from parsers.game.errors import CutOffError, HandError, UnsupportedGameError
from parsers.game.events import RawHand
from parsers.game.hand import Hand, Rejection, TournamentSummary
from parsers.game.ledger import settle
from parsers.splitting import HEAD_CHARACTERS, MALFORMED, Blocks, detect, split, split_again
from parsers.text import clocks, decoding
from parsers.text.formats import Block, Context, Format

Result = Hand | TournamentSummary | Rejection

_AT_ONCE = 50  # hands; doing one step for many keeps its code in the processor's cache, which saves 7%
_HEADER_LINES = 3
_SHORTEST_ID = 5  # the numbers of seats and events are shorter
_AFTER_AN_ID = re.compile(r"""[\s:,"')]""")
_NO_HAND = re.compile(r"(?:table|tournament|tourney|torneo|tbl|poker id)\W{0,2}$", re.I)


class Reading(NamedTuple):
    format: Format
    block: Block
    result: Result


def zoned(text: str, format: Format, line: int, path: str) -> Blocks:
    """A file's blocks. Those of a log have for a preamble the zone that the file's name gives away."""
    zone = clocks.zone_by_name(path, [text])
    for each, block in split(text, format, line):
        yield each, block._replace(preamble=zone) if zone and not each.split else block


def read_blocks(blocks: Iterable[tuple[Format, Block]], context: Context) -> Iterator[Reading]:
    """It never raises. A block that turns out to hold two hands gives a reading for each."""
    blocks = iter(blocks)
    while some := list(islice(blocks, _AT_ONCE)):
        raws = [_read(format, block, context) for format, block in some]
        results = [_settled(raw, *pair, context) for raw, pair in zip(raws, some, strict=True)]
        for (format, block), result in zip(some, results, strict=True):
            if isinstance(result, Rejection):
                yield from _rescued(Reading(format, block, result), context)
            else:
                yield Reading(format, block, result)


def _rescued(failed: Reading, context: Context) -> Iterator[Reading]:
    """One damaged hand costs only itself."""
    waiting = [failed]
    while waiting:
        reading = waiting.pop()
        halves = split_again(reading.block, reading.format) if isinstance(reading.result, Rejection) else []
        if len(halves) < 2:
            yield reading
        else:
            waiting += [
                Reading(*half, _settled(_read(*half, context), *half, context)) for half in halves[::-1]
            ]


def _read(format: Format, block: Block, context: Context) -> RawHand | TournamentSummary | Rejection:
    try:
        most = limits.SUMMARY_CHARACTERS if format.is_summary else limits.HAND_CHARACTERS
        if len(block.text) > most:
            raise HandError(f"the hand is longer than {most:,} characters")
        return format.read(block, context)
    except MALFORMED as error:
        return _rejection(error, format, block)


def _settled(found: RawHand | Result, format: Format, block: Block, context: Context) -> Result:
    try:
        if isinstance(found, TournamentSummary):
            limits.check_fields(found)
        if not isinstance(found, RawHand):
            return found
        played_at = context.timestamp(found.time, found.site, found.conventions.time_zone)
        return settle(found, played_at, context.heroes.get(found.site, ()))
    except MALFORMED as error:
        return _rejection(error, format, block)


def _rejection(error: Exception, format: Format, block: Block) -> Rejection:
    unforeseen = f"a field is missing or malformed ({type(error).__name__}: {error})"[:200]
    return Rejection(
        str(error) if isinstance(error, HandError) else unforeseen,
        _printed_id(format, block.text[:HEAD_CHARACTERS]),
        unsupported=isinstance(error, UnsupportedGameError),
        cut_off=isinstance(error, CutOffError),
    )


def _printed_id(format: Format, head: str) -> str | None:
    """None rather than another number: a seat's, a table's, or what is left of an id that is cut or garbled."""
    found = re.search(format.hand_id, head)
    if not found or not _AFTER_AN_ID.match(head, found.end(1)):
        return None
    number = found[1][: limits.FIELD_CHARACTERS]
    if format.split and not format.is_summary:  # a document names its fields
        return number
    is_in_header = head.count("\n", 0, found.start()) < _HEADER_LINES and len(number) >= _SHORTEST_ID
    if not is_in_header or not number.isascii():
        return None
    if format.is_summary:
        return f"summary {number}"
    return None if _NO_HAND.search(head, 0, found.start()) else number


def read_bytes(data: bytes, context: Context | None = None) -> list[tuple[Block, Result]]:
    """Everything in one small file; nothing if it is in no known format."""
    encoding = decoding.detect(data)
    text = encoding.decode(data) if encoding else ""
    format = detect(text)
    context = context or Context()
    readings = read_blocks(zoned(text, format, 1, context.file_name), context) if format else ()
    return [(block, result) for _, block, result in readings]
