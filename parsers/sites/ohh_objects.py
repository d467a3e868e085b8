"""Where each Open Hand History lies in a file: under the key `ohh`, whatever stands around that."""

import re
from collections.abc import Sequence
from typing import Any

from parsers.game.errors import CutOffError, HandError
from parsers.text.documents import json_end, load_json
from parsers.text.formats import Block

# Where other keys come before it, a block opens at the key and not at the brace.
START = r'\{\s*"ohh"\s*:|"ohh"\s*:\s*\{'
START_ENDS = r'"ohh"\s*:\s*\{?'
_CLOSING = re.compile(r"\s*\}?")


def _span(text: str) -> tuple[int, int]:
    start = text.index(":") + 1
    try:
        return start, start + json_end(text[start:])
    except CutOffError:
        raise CutOffError from None


def _holds_a_hand(text: str) -> bool:
    return '"game_number"' in text and '"starting_stack"' in text


def load(text: str) -> Any:
    start, end = _span(text)
    if not text[start:].strip():
        raise CutOffError
    if _holds_a_hand(text[end:]):
        raise HandError("the hand's object closes too early, or another hand runs into it")
    return load_json(text[start:end])


def second_hand(text: str) -> int | None:
    try:
        _, end = _span(text)
    except HandError:
        return None
    closing = _CLOSING.match(text, end)
    if closing and _holds_a_hand(text[:end]) and _holds_a_hand(text[end:]):
        return len(text) - len(text[closing.end() :].lstrip(", \t\n"))
    return None


def join(blocks: Sequence[Block]) -> str:
    return "".join(f"{_alone(block.text)}\n\n\n" for block in blocks)


def _alone(text: str) -> str:
    """The hand in a wrapper of its own, without what its block holds of an array or of other keys."""
    try:
        _, end = _span(text)
    except ValueError:
        return text
    return "{" * (text[0] != "{") + text[:end] + "\n" * ("\n" in text[:end]) + "}"
