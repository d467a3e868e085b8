"""Cut each line into its shape, and the name, digits and cards that fill it.

"Ada: calls $1.25" is the shape "␁: calls $␄.␄␄", a seat, and 1, 2, 5. Shapes recur: 12,700 real hands had
2,600. A zero that opens a number stays in the shape, since "0.100" is a tenth and "1.100" is not.
"""

from typing import NamedTuple

import numpy as np

from parsers.strength import RANKS
from tracker.compiling import inline, kernel
from tracker.importing.bulk.records import (
    CARD,
    DIGIT,
    MOST_SEATS,
    NAME,
    NOBODY,
    SEATED,
    Array,
    Record,
)
from tracker.odds.cards import SUITS

_LONGEST_HAND, _LONGEST_LINE, _LONGEST_NAME = 20_000, 500, 100  # bytes, all within `parsers.limits`
_NEWLINE, _SPACE, _ZERO, _NINE, _COLON, _PARENTHESIS, _OPEN, _CLOSE = b"\n 09:([]"
_RANK, _SUIT = (np.array([faces.find(chr(byte)) for byte in range(256)]) for faces in (RANKS, SUITS))
_LINES, _SHAPES, _DIGITS, _CARDS, _SEATS = range(5)


class Scan(NamedTuple):
    """Room for what the lines from each hand's first seat on come to."""

    lines: Array
    shapes: Array
    shape_edges: Array
    digits: Array
    cards: Array
    names: Array  # by seat
    name_edges: Array
    used: Array  # how many lines, bytes of shapes, digits, cards and seats


@kernel
def scan(text: Array, edges: Array, seat_word: Array, hands: Array, initials: Array, out: Scan) -> None:
    """`initials` is room to note which bytes begin a seated name."""
    for number, hand in enumerate(hands):
        hand.first_seat, hand.first_line = out.used[_SEATS], out.used[_LINES]
        at, stop, in_body = edges[number], edges[number + 1], False
        hand.plain = stop - at <= _LONGEST_HAND
        for byte in range(len(initials)):
            initials[byte] = False
        while at < stop and hand.plain:
            start = end = at
            while end < stop and text[end] >= _SPACE:
                end += 1
            hand.plain = end - start <= _LONGEST_LINE and (end == stop or text[end] == _NEWLINE)
            at, name = end + 1, NOBODY
            while start < end and text[end - 1] == _SPACE:
                end -= 1
            if not in_body and _opens_with(text, start, end, seat_word):
                name = _seat(text, start, end, hand, out)
                initials[text[name]] = True
            elif not hand.seated:
                hand.header_lines += 1
            else:
                in_body |= start < end
            hand.plain &= start == end or text[start] != _SPACE
            if hand.plain and hand.seated and start < end:
                _shape(text, start, end, name, hand, initials, out)
        hand.plain &= in_body and hand.header_lines > 0
        hand.end_line = out.used[_LINES]


@inline
def _opens_with(text: Array, start: int, end: int, word: Array) -> bool:
    """In any case."""
    at = 0
    while at < min(len(word), end - start) and text[start + at] | 32 == word[at] | 32:
        at += 1
    return at == len(word)


@inline
def _seat(text: Array, start: int, end: int, hand: Record, out: Scan) -> int:
    """Keep the name between the first ": " and the last " (", and tell where it starts."""
    while start < end - 1 and not (text[start] == _COLON and text[start + 1] == _SPACE):
        start += 1
    start, end = start + 2, end - 2
    while end > start and not (text[end] == _SPACE and text[end + 1] == _PARENTHESIS):
        end -= 1
    # A closing bracket could be taken for the end of some cards.
    if not 0 < end - start <= _LONGEST_NAME or hand.seated == MOST_SEATS or text[end - 1] == _CLOSE:
        hand.plain = False
        return NOBODY
    seat, names, edges = out.used[_SEATS], out.names, out.name_edges
    for other in range(hand.first_seat, seat):  # no name may begin another
        if _shared(text, start, end, other, out) == min(end - start, edges[other + 1] - edges[other]):
            hand.plain = False
    for at in range(end - start):
        names[edges[seat] + at] = text[start + at]
    edges[seat + 1] = edges[seat] + end - start
    out.used[_SEATS] += 1
    hand.seated += 1
    return start


@inline
def _shared(text: Array, start: int, end: int, seat: int, out: Scan) -> int:
    """How many bytes of the seat's name stand at `start`."""
    first, count = out.name_edges[seat], 0
    most = min(end - start, out.name_edges[seat + 1] - first)
    while count < most and text[start + count] == out.names[first + count]:
        count += 1
    return count


@inline
def _shape(
    text: Array, start: int, end: int, seated_at: int, hand: Record, initials: Array, out: Scan
) -> None:
    """`seated_at` is where the name stands, on a seat's line. Elsewhere any word may begin one."""
    used, edges, line = out.used, out.name_edges, out.lines[out.used[_LINES]]
    size, digits, cards = used[_SHAPES], used[_DIGITS], used[_CARDS]
    line.player, line.first_digit, line.first_card = NOBODY, digits, cards
    at, before, in_brackets = start, _SPACE, False
    while at < end:
        byte = mark = int(text[at])
        width = 1
        if at == seated_at:
            line.player, mark = hand.seated - 1, SEATED
            width = edges[used[_SEATS]] - edges[used[_SEATS] - 1]
        elif before == _SPACE and initials[byte] and seated_at == NOBODY:
            for seat in range(hand.first_seat, hand.first_seat + hand.seated):
                if _shared(text, at, end, seat, out) == edges[seat + 1] - edges[seat]:
                    line.player, mark, width = seat - hand.first_seat, NAME, edges[seat + 1] - edges[seat]
        if mark < _SPACE:
            pass
        elif in_brackets and _RANK[byte] >= 0 and at + 1 < end and _SUIT[text[at + 1]] >= 0:
            out.cards[cards] = 1 + 4 * _RANK[byte] + _SUIT[text[at + 1]]
            cards, mark, width = cards + 1, CARD, 2
        elif _ZERO < byte <= _NINE or (byte == _ZERO and before in (DIGIT, _ZERO)):
            out.digits[digits] = byte - _ZERO
            digits, mark = digits + 1, DIGIT
        elif byte in (_OPEN, _CLOSE):
            in_brackets = byte == _OPEN
        out.shapes[size] = before = mark
        size, at = size + 1, at + width
    used[_LINES] += 1
    used[_SHAPES], used[_DIGITS], used[_CARDS], out.shape_edges[used[_LINES]] = size, digits, cards, size


@kernel
def events_of(
    hands: Array, out: Scan, shape_of: Array, step_edges: Array, steps: Array, events: Array
) -> None:
    """Fill each shape's steps with each line's digits and cards."""
    count = 0
    for hand in hands:
        hand.first_event = count
        for at in range(hand.first_line, hand.end_line):
            line, shape = out.lines[at], shape_of[at]
            for which in range(step_edges[shape], step_edges[shape + 1]):
                step, event = steps[which], events[count]
                event.player, event.verb, event.all_in, event.amount = line.player, step.verb, step.all_in, 0
                event.first_card, event.cards = line.first_card + step.first_card, step.cards
                for digit in range(step.digits):
                    event.amount += step.weights[digit] * out.digits[line.first_digit + digit]
                count += 1
        hand.end_event = count
