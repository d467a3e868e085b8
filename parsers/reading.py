"""From text to hands: find the format, cut the text into blocks, and read each one."""

import importlib
import pkgutil
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise

from parsers import decoding, limits, sites
from parsers.errors import CutOffError, HandError, UnsupportedGameError
from parsers.events import Draft
from parsers.formats import Block, Context, Format
from parsers.ledger import settle
from parsers.model import Hand, Rejection, TournamentSummary

Result = Hand | TournamentSummary | Rejection

_HEAD_CHARACTERS = 4_000
_AT_ONCE = 50  # hands; doing one step for many keeps its code in the processor's cache, which saves 7%
# What a malformed document can set off in a reader, beside HandError.
MALFORMED = (ValueError, LookupError, TypeError, ArithmeticError, AttributeError, RecursionError)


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
    candidates = list(filter(among, formats().values()))
    for sample in (text[:_HEAD_CHARACTERS], text[_HEAD_CHARACTERS // 2 :]):
        found = [(at, n) for n, f in enumerate(candidates) if (at := next(starts(sample, f), -1)) >= 0]
        if found:
            return candidates[min(found)[1]]
    return None


def _is_log(format: Format) -> bool:
    return not format.split


def _can_be_joined(format: Format) -> bool:
    """People join logs and summaries into one file."""
    return not format.split or format.is_summary


def split(text: str, format: Format, line: int = 1) -> Iterator[tuple[Format, Block]]:
    """Cut text into blocks. Those of other formats may lie between those of `format`."""
    if format.split:
        log = detect(text, _is_log) if format.is_summary else None
        cut = next(starts(text, log), len(text)) if log else len(text)
        try:
            for block in format.split(text[:cut]):
                yield format, block._replace(line=block.line + line - 1)
        except MALFORMED as error:
            yield _refusal(format, error), Block(text[: limits.HAND_CHARACTERS], line)
        if log:
            yield from split(text[cut:], log, line + text.count("\n", 0, cut))
        return
    edges = [*starts(text, format), len(text)]
    if edges[0] and (other := detect(text[: edges[0]], _can_be_joined)):
        yield from split(text[: edges[0]], other, line)
    line += text.count("\n", 0, edges[0])
    for start, end in pairwise(edges):
        body = text[start:end].rstrip()
        gap = body.find("\n\n")
        other = detect(body[gap:], _can_be_joined) if gap > 0 else None
        if other and other is not format:
            cut = gap + next(starts(body[gap:], other), 0)
            yield format, Block(body[:cut].rstrip(), line)
            yield from split(body[cut:], other, line + body.count("\n", 0, cut))
        else:
            yield format, Block(body, line)
        line += text.count("\n", start, end)


def _refusal(format: Format, error: Exception) -> Format:
    """Stands in for a document's format when the document itself is unsound."""

    def refuse(block: Block, context: Context) -> TournamentSummary:
        raise error

    return Format(format.name, format.site, format.start, refuse, hand_id="(?!)()")


def read_blocks(blocks: Sequence[tuple[Format, Block]], context: Context) -> Iterator[Result]:
    """For each, a checked hand, a tournament summary, or the reason that it is neither. It never raises."""
    for at in range(0, len(blocks), _AT_ONCE):
        some = blocks[at : at + _AT_ONCE]
        drafts = [_drafted(format, block, context) for format, block in some]
        yield from [_settled(draft, *pair, context) for draft, pair in zip(drafts, some, strict=True)]


def _drafted(format: Format, block: Block, context: Context) -> Draft | TournamentSummary | Rejection:
    try:
        most = limits.SUMMARY_CHARACTERS if format.is_summary else limits.HAND_CHARACTERS
        if len(block.text) > most:
            raise HandError(f"the hand is longer than {most:,} characters")
        return format.read(block, context)
    except MALFORMED as error:
        return _rejection(error, format, block)


def _settled(found: Draft | Result, format: Format, block: Block, context: Context) -> Result:
    try:
        if isinstance(found, TournamentSummary):
            limits.check_fields(found)
        return settle(found, context) if isinstance(found, Draft) else found
    except MALFORMED as error:
        return _rejection(error, format, block)


def _rejection(error: Exception, format: Format, block: Block) -> Rejection:
    hand_id = re.search(format.hand_id, block.text[:_HEAD_CHARACTERS])
    unforeseen = f"a field is missing or malformed ({type(error).__name__}: {error})"[:200]
    return Rejection(
        str(error) if isinstance(error, HandError) else unforeseen,
        hand_id[1][: limits.FIELD_CHARACTERS] if hand_id else None,
        unsupported=isinstance(error, UnsupportedGameError),
        cut_off=isinstance(error, CutOffError),
    )


def read_bytes(data: bytes, context: Context | None = None) -> list[tuple[Block, Result]]:
    """Everything in one small file; nothing if it is in no known format."""
    encoding = decoding.sniff(data[: decoding.SNIFF_BYTES])
    text = encoding.decode(data) if encoding else ""
    format = detect(text)
    blocks = list(split(text, format)) if format else []
    return list(zip((block for _, block in blocks), read_blocks(blocks, context or Context()), strict=True))
