"""Patterns with placeholders, compiled into a reader of single lines.

A placeholder is a verb's name. It stands for whatever that verb carries, and a match emits the verb:

    ": calls {call}{all_in}"       an amount, then an optional "and is all-in"
    ": shows \\[{show}\\].*"         cards
    ": folds{fold}"                nothing: it only marks the line
    "Dealt to {name} \\[{dealt}\\]"  `{name}` is a seated player; `{amount}` is read past

A pattern without verbs makes a line known, and ignored. Patterns match whole lines, in any case.
"""

import re
from collections.abc import Callable, Iterable

from parsers.game.dealing import CARD_VERBS
from parsers.game.events import Event, Verb
from parsers.text import money

_MARKS = frozenset(
    {
        Verb.FOLD,
        Verb.CHECK,
        Verb.MATCH,
        Verb.CAPPED,
        Verb.LEAVE,
        Verb.END,
        Verb.CANCELLED,
        Verb.SUMMARY_CASHED_OUT,
        Verb.SUMMARY_SMALL_BLIND,
        Verb.FINISHED,
        Verb.CHAMPION,
        Verb.UNPRICED_PRIZE,
    }
)
_NUMBERS = frozenset({Verb.BUTTON, Verb.PLACE})
_PLACEHOLDER = re.compile(r"\{([a-z_]+)\}")
_CARDS = r"[^\[\]()]*(?:\] {0,2}\[[^\[\]()]*){0,2}"

Reading = tuple[str | None, tuple[Event, ...]]  # the name in the line, if any, and its events
_Slot = tuple[str, Verb | None, Callable[[str], int] | None]  # a group, its verb, and how to read its number
_new = tuple.__new__


class Patterns:
    """A set of patterns; the first that matches wins."""

    def __init__(self, patterns: Iterable[str], all_in: str, read_cards: Callable[[str], str]) -> None:
        self._all_in = all_in
        self._read_cards = read_cards
        self._slots: dict[str | None, list[_Slot]] = {}
        rules = "|".join(f"(?P<r{n}>{self._expand(f'r{n}', pattern)})" for n, pattern in enumerate(patterns))
        self._match = re.compile(rules or "(?!)", re.IGNORECASE).fullmatch

    def _expand(self, rule: str, pattern: str) -> str:
        slots = self._slots[rule] = []

        def replace(placeholder: re.Match[str]) -> str:
            word = placeholder[1]
            if word == "amount":
                return f"(?:{money.AMOUNT})"
            group = f"{word}_{rule}_{len(slots)}"
            if word in ("name", "all_in"):
                slots.append((group, None, None))
                return f"(?P<{group}>.+)" if word == "name" else f"(?P<{group}>{self._all_in})?"
            verb = Verb[word.upper()]
            if verb in _MARKS or verb in CARD_VERBS:
                slots.append((group, verb, None))
                return f"(?P<{group}>{_CARDS if verb in CARD_VERBS else ''})"
            slots.append((group, verb, int if verb in _NUMBERS else money.amount))
            return rf"(?P<{group}>\d{{1,7}})" if verb in _NUMBERS else f"(?P<{group}>{money.AMOUNT})"

        return _PLACEHOLDER.sub(replace, pattern)

    def read(self, line: str) -> Reading | None:
        """The line's meaning, or None if no pattern knows it."""
        match = self._match(line)
        if not match:
            return None
        name = None
        events: list[Event] = []
        for group, verb, read_number in self._slots[match.lastgroup]:
            text = match[group]
            if text is None:
                continue
            if read_number:
                events.append(_new(Event, (verb, read_number(text), "", False)))
            elif verb:
                events.append(_new(Event, (verb, 0, text and self._read_cards(text), False)))
            elif group.startswith("name"):
                name = text
            else:
                events[-1] = events[-1]._replace(all_in=True)
        return name, tuple(events)
