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

from parsers import money
from parsers.dealing import CARD_VERBS
from parsers.events import Event, Verb

_MARKS = frozenset({
    Verb.FOLD, Verb.CHECK, Verb.MATCH, Verb.CAPPED, Verb.LEAVE, Verb.END, Verb.CANCELLED,
    Verb.FINISHED, Verb.CHAMPION, Verb.UNPRICED_PRIZE,
})  # fmt: skip
_NUMBERS = frozenset({Verb.BUTTON, Verb.PLACE})
_PLACEHOLDER = re.compile(r"\{([a-z_]+)\}")
_CARDS = r"[^\[\]()]*(?:\] {0,2}\[[^\[\]()]*){0,2}"
_REMEMBERED = 40_000

Reading = tuple[str | None, tuple[Event, ...]]  # the name in the line, if any, and its events


class Rules:
    """A set of patterns; the first that matches wins. Most lines recur, so readings are remembered."""

    def __init__(self, patterns: Iterable[str], all_in: str, read_cards: Callable[[str], str]) -> None:
        self.known: dict[str, Reading] = {}
        self._all_in = all_in
        self._read_cards = read_cards
        self._groups: list[list[tuple[str, str]]] = []
        rules = "|".join(f"(?P<r{n}>{self._expand(pattern)})" for n, pattern in enumerate(patterns))
        self._pattern = re.compile(rules or "(?!)", re.IGNORECASE)

    def _expand(self, pattern: str) -> str:
        groups: list[tuple[str, str]] = []
        self._groups.append(groups)

        def replace(placeholder: re.Match[str]) -> str:
            word, group = placeholder[1], f"g{len(self._groups)}_{len(groups)}"
            if word == "amount":
                return f"(?:{money.AMOUNT})"
            groups.append((group, word))
            if word == "all_in":
                return f"(?P<{group}>{self._all_in})?"
            if word == "name":
                return f"(?P<{group}>.+)"
            verb = Verb[word.upper()]
            if verb in _MARKS or verb in _NUMBERS:
                return f"(?P<{group}>)" if verb in _MARKS else rf"(?P<{group}>\d{{1,7}})"
            return f"(?P<{group}>{_CARDS if verb in CARD_VERBS else money.AMOUNT})"

        return _PLACEHOLDER.sub(replace, pattern)

    def read(self, line: str) -> Reading | None:
        """The line's meaning, or None if no pattern knows it."""
        reading = self.known.get(line)
        if reading is None and (match := self._pattern.fullmatch(line)):
            if len(self.known) > _REMEMBERED:
                self.known.clear()
            reading = self.known[line] = self._reading(match)
        return reading

    def _reading(self, match: re.Match[str]) -> Reading:
        name = None
        events: list[Event] = []
        for group, word in self._groups[int(str(match.lastgroup)[1:])]:
            text = match[group]
            if text is None:
                continue
            if word == "name":
                name = text
            elif word == "all_in":
                events[-1] = events[-1]._replace(all_in=True)
            elif (verb := Verb[word.upper()]) in CARD_VERBS:
                events.append(Event(verb, cards=self._read_cards(text)))
            elif verb in _MARKS:
                events.append(Event(verb))
            else:
                events.append(Event(verb, int(text) if verb in _NUMBERS else money.amount(text)))
        return name, tuple(events)
