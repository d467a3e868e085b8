"""What lines meant before. A room's lines recur but for their names and cards, and a look-up is much
quicker than a match. It holds only what the patterns have read; a test checks that it changes no result."""

import contextlib
from collections.abc import Callable
from typing import Any

from parsers.game.errors import HandError
from parsers.game.events import Event, Verb

Events = tuple[Event, ...]

_MOST_ENTRIES = 20_000  # in each table
_NAME = "\0"  # decoding leaves none in the text
_OUTLINE = str.maketrans(dict.fromkeys("23456789TJQKAcdhs", _NAME))  # cards, whichever they are
_new = tuple.__new__


def remember(table: dict[Any, Any], key: object, value: object) -> None:
    if len(table) >= _MOST_ENTRIES:
        table.clear()
    table[key] = value


class Memory:
    def __init__(self, read_cards: Callable[[str], str]) -> None:
        self.seat_numbers: dict[str, int] = {}  # by what stands before a seat's name
        self.stacks: dict[str, int] = {}  # by what stands after it
        self.after_name: dict[str, Events] = {}  # by what follows a player's name and the separator
        self.nameless: dict[str, Events] = {}  # by whole line
        self._named: dict[str, Events] = {}  # by line, with a mark for the name
        # By what stands around the cards: the events before theirs, its verb, and the events after.
        self._carded: dict[tuple[str, str, str], tuple[Events, Verb, Events]] = {}
        self._read_cards = read_cards

    def recall(self, line: str, name: str) -> Events | None:
        """The events of a line that is like an earlier one, but for this name and the cards in brackets."""
        shape = line.replace(name, _NAME) if name else line
        if "[" not in shape:
            return self._named.get(shape)
        head, _, rest = shape.partition("[")
        cards, _, tail = rest.rpartition("]")
        if not (found := self._carded.get((head, cards.translate(_OUTLINE), tail))):
            return None
        before, verb, after = found
        try:
            return (*before, _new(Event, (verb, 0, self._read_cards(cards), False)), *after)
        except HandError:
            return None

    def learn(self, line: str, name: str, events: Events) -> None:
        """`name` is the line's player; empty if it names nobody who is seated."""
        if name and line.count(name) > 1:
            return
        shape = line.replace(name, _NAME) if name else line
        if "[" not in shape:
            remember(self._named if name else self.nameless, shape, events)
            return
        head, _, rest = shape.partition("[")
        cards, _, tail = rest.rpartition("]")
        carded = [at for at, event in enumerate(events) if event.cards]
        with contextlib.suppress(HandError):  # the brackets hold more than cards
            if len(carded) == 1 and events[at := carded[0]].cards == self._read_cards(cards):
                around = events[:at], events[at].verb, events[at + 1 :]
                remember(self._carded, (head, cards.translate(_OUTLINE), tail), around)
