"""What a shape of line means, found by filling it in several ways and asking the room's patterns."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from parsers.errors import HandError
from parsers.lines import Layout
from tracker.importing.bulk import records
from tracker.importing.bulk.records import DECK, MOST_CARDS, MOST_DIGITS, STEP, Does

_NAME, _SEATED, _CARD, _DIGIT = map(chr, (records.NAME, records.SEATED, records.CARD, records.DIGIT))
_BLANKS = re.compile(f"[{_CARD}{_DIGIT}]")
_DECLINED = bytes(STEP.itemsize)


class _Told(NamedTuple):
    verb: Does
    amount: int
    cards: str = ""
    all_in: bool = False


class _NotPlainError(Exception):
    pass


@lru_cache(maxsize=30_000)
def steps_of(layout: Layout, shape: str) -> bytes:
    """The shape's `STEP` records. It is declined unless they give what the patterns give in every trial."""
    digits, cards = shape.count(_DIGIT), shape.count(_CARD)
    try:
        if shape.count(_NAME) > 1 or cards > MOST_CARDS:
            raise _NotPlainError
        ones, nines = [1] * digits, [9] * digits
        trials = [(nines, DECK[::-1]), (ones, DECK)]
        told = [_read(layout, shape, *trial) for trial in trials]
        if any(event.amount for event in told[0]):
            if digits > MOST_DIGITS:
                raise _NotPlainError
            trials += [([*ones[:at], 9, *ones[at + 1 :]], DECK) for at in range(digits)]
            told += [_read(layout, shape, *trial) for trial in trials[2:]]
        if len(set(map(len, told))) > 1:
            raise _NotPlainError
        return b"".join(_step(trials, events) for events in zip(*told, strict=True))
    except (_NotPlainError, HandError):
        return _DECLINED


def _step(trials: list[tuple[list[int], list[str]]], events: tuple[_Told, ...]) -> bytes:
    """From what one event of a line was in each trial."""
    verb, amount, cards, all_in = events[1]
    weights = [(raised.amount - amount) // 8 for raised in events[2:]]
    first, count = "".join(DECK).find(cards) // 2, len(cards) // 2
    for (digits, deck), event in zip(trials, events, strict=True):
        expected = sum(weight * digit for weight, digit in zip(weights, digits, strict=False))
        if event != (verb, expected, "".join(deck[first : first + count]), all_in):
            raise _NotPlainError
    padded = weights + [0] * (MOST_DIGITS - len(weights))
    return np.array([verb, all_in, first, count, len(weights), *padded], np.int64).tobytes()


def _read(layout: Layout, shape: str, digits: list[int], deck: list[str]) -> list[_Told]:
    fillings = {_DIGIT: map(str, digits), _CARD: iter(deck)}
    line = _BLANKS.sub(lambda blank: next(fillings[blank[0]]), shape).strip()
    if _SEATED in line:
        seat = layout.read_seat(line)
        if not seat or seat.name != _SEATED:
            raise _NotPlainError
        return [_Told(Does.SEAT, seat.number), _Told(Does.STACK, seat.stack)]
    named = _NAME in line
    meaning = layout.read_line(line, {_NAME: 0}, (_NAME,))
    if not meaning or (meaning[0] == 0) != named:
        raise _NotPlainError
    verbs = [Does.__members__.get(event.verb.name) for event in meaning[1]]
    if not all(verb and (verb < Does.FLOP) == named for verb in verbs):
        raise _NotPlainError
    return [_Told(verb, *event[1:]) for verb, event in zip(verbs, meaning[1], strict=True) if verb]
